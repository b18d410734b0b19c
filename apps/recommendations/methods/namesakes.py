"""Names that may be one person's. A doubt costs one pair, so the rules here are generous."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from apps.imports.readers.names import PARTICLES, fold
from apps.imports.resolve.given_names import usual_form
from apps.recommendations.methods.rows import compact
from apps.science.arrays import Matrix, labelled

# With more bearers than this, a surname alone says little.
RARE_SURNAME_BEARERS = 5
SHORTEST_RESPELT_SURNAME = 6
_DOUBLED = re.compile(r"(.)\1+")
_VOWELS = re.compile(r"(?<=.)[aeiouyh]")


def name_marks(names: Sequence[str]) -> Matrix:
    """A row per "Given Family" name. Two rows overlap where the names may be one person's."""
    split = [_words(name) for name in names]
    bearers = Counter(words[-1] for words in split)
    marks = [
        list(_marks(words, is_rare=bearers[words[-1]] <= RARE_SURNAME_BEARERS)) for words in split
    ]
    # "P. Katja" may be Katja Polman, entered the wrong way round.
    turned = {(words[-1], words[0]) for words in split if len(words[0]) == 1}
    for words, own in zip(split, marks, strict=True):
        either_way = [(words[-1], words[0]), (words[0], words[-1][:1])]
        own += [f"{word}<{initial}" for word, initial in turned.intersection(either_way)]
    matrix = labelled(marks)[1]
    return compact(matrix[:, np.flatnonzero(matrix.sum(axis=0) > 1)])


def _words(name: str) -> list[str]:
    *given, last = fold(name) or [name]
    return [word for place, word in enumerate(given) if not place or word not in PARTICLES] + [last]


def _marks(words: list[str], *, is_rare: bool) -> Iterator[str]:
    first, last = words[0], words[-1]
    if is_rare or len(words) == 1:
        yield last  # a nickname, a middle name, or no given name at all
    yield " ".join(sorted([first, last]))  # the two parts swapped
    initials = {first[:1], usual_form(first)[:1]}
    for word in words[1:]:
        if len(word) > 1:  # any of these may be the surname that another paper gives
            yield from (f"{_outline(word)}/{initial}" for initial in sorted(initials))
        initials.add(word[0])


@lru_cache(maxsize=100_000)
def _outline(surname: str) -> str:
    """What Mohammed and Muhamad have in common."""
    if len(surname) < SHORTEST_RESPELT_SURNAME or not surname.isalpha():
        return surname
    return _VOWELS.sub("", _DOUBLED.sub(r"\1", surname)).upper()
