"""Titles and keywords as words, in any script."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from apps.science.arrays import Matrix, incidence
from apps.topics.methods.wordlists import GENERIC_WORDS, STOP_WORDS

# Thai, Lao, kana and Han are written without spaces.
UNSPACED = re.compile("([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+)")
LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
ENDINGS = re.compile(r"(?<=\w{3})(?:ies|y|(?<=ss|sh|ch)es|(?<=x)es|(?<![sui])s)$")
SHORT_PREFIX = re.compile(r"\b(\w|co|bi|re)[-\u2010\u2011](?=[^\W\d])")  # h-index, co-author
LONGEST_TEXT = 400


@lru_cache(maxsize=2**17)
def stems(token: str) -> tuple[str, ...]:
    """What a run of text without spaces is about: "Fish-of-the-Rivers," gives fish and river."""
    return tuple(
        singular(word)
        for word in words(token)
        if len(word) > 1 and word not in STOP_WORDS and not word.isdigit()
    )


def singular(word: str) -> str:
    """What an English noun and its plural have in common."""
    return ENDINGS.sub("", word)


def words(text: str) -> Iterator[str]:
    """Without case, punctuation or Latin accents. Unspaced scripts give pairs of characters."""
    plain = LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    plain = SHORT_PREFIX.sub(r"\1", unicodedata.normalize("NFC", plain))
    if not plain.isalnum():
        plain = "".join(c if is_letter(c) else " " for c in plain)
    for word in UNSPACED.sub(r" \1 ", plain).split():
        yield from map("".join, pairwise(word)) if UNSPACED.match(word) else [word]


def is_letter(character: str) -> bool:
    """Digits count, and so do the vowel marks of Indic scripts, which `\\w` leaves out."""
    return unicodedata.category(character)[0] in "LMN"


def stems_of(text: str) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(stems, text[:LONGEST_TEXT].split())))


GENERIC_STEMS = frozenset(chain.from_iterable(map(stems, GENERIC_WORDS)))


def stem_matrix(texts: Sequence[str], columns: dict[str, int]) -> Matrix:
    """Text by stem, for the stems that have a column."""
    found = [[columns[s] for s in stems_of(text) if s in columns] for text in texts]
    rows = np.repeat(np.arange(len(texts)), [len(each) for each in found])
    return incidence(rows, list(chain.from_iterable(found)), (len(texts), len(columns)))
