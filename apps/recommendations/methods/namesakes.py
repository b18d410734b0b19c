"""Names that may be one person's. A doubt costs a few pairs, so the rules here are generous."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from apps.imports.readers.names import PARTICLES, fold
from apps.imports.resolve.given_names import usual_form
from apps.recommendations.methods.rows import column_counts, compact
from apps.science.arrays import Ints, Mask, Matrix, incidence

# A mark that more people bear than this says little.
FEW_BEARERS = 6
SHORTEST_RESPELT_SURNAME = 6
_DOUBLED = re.compile(r"(.)\1+")
_VOWELS = re.compile(r"(?<=.)[aeiouyh]")

# The kinds of mark. TURNED is a first name with the surname's initial, as in "P. Katja", and
# BARE the same as such a name bears it.
WHOLE, VARIANT, SURNAME, TURNED, BARE = range(5)


@dataclass(frozen=True, eq=False)
class Marks:
    """Matrices with a row per name, whose rows overlap where two names may be one person's."""

    whole: Matrix  # the same words, in any order
    variants: Matrix  # a surname and an initial in common, however they are written
    surnames: Matrix

    @classmethod
    def of(cls, names: Iterable[str]) -> "Marks":
        """From "Given Family" names. Marks are held as hashes, as there can be ten million."""
        hashes, kinds, counts = array("q"), array("b"), array("i")
        for name in names:
            own = list(_marks(name))
            counts.append(len(own))
            kinds.extend([kind for kind, _ in own])
            hashes.extend([hash(mark) for _, mark in own])
        rows = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        kind, mark = np.asarray(kinds), np.asarray(hashes)

        def matrix(chosen: Mask) -> Matrix:
            distinct, columns = np.unique(mark[chosen], return_inverse=True)
            return _borne_by(incidence(rows[chosen], columns, (len(counts), len(distinct))))

        turned = (kind >= TURNED) & np.isin(mark, mark[kind == BARE])
        return cls(
            matrix(kind == WHOLE), matrix((kind == VARIANT) | turned), matrix(kind == SURNAME)
        )

    def alike(self, people: Ints) -> Matrix:
        """For two of these people, who should not be paired with each other."""
        surnames = _borne_by(self.surnames[people], FEW_BEARERS)
        return sparse.hstack([self.whole[people], self.variants[people], surnames], "csr")

    @property
    def distinctive(self) -> Matrix:
        """For anyone's co-authors, who are so many that only a rare likeness is a doubt."""
        return sparse.hstack([self.whole, _borne_by(self.variants, FEW_BEARERS)], "csr")


def _borne_by(marks: Matrix, most: float = np.inf) -> Matrix:
    bearers = column_counts(marks)
    return compact(marks[:, np.flatnonzero((bearers > 1) & (bearers <= most))])


def _marks(name: str) -> Iterator[tuple[int, str]]:
    *given, last = fold(name) or [name]
    words = [word for place, word in enumerate(given) if not place or word not in PARTICLES]
    words.append(last)
    first = words[0]
    yield WHOLE, " ".join(sorted(words))
    yield SURNAME, last  # for a nickname, a middle name, or no given name at all
    yield (BARE, f"{last}<{first}") if len(first) == 1 else (TURNED, f"{first}<{last[:1]}")
    if len(first) > 1:
        yield VARIANT, " ".join(sorted([first, last]))  # the two parts swapped
    if after_apostrophe := "'" in name and fold(name.rpartition("'")[2]):
        words.append(after_apostrophe[0])
    initials = {first[:1], _usual_initial(first)}
    for word in words[1:]:
        if len(word) > 1:  # any of these may be the surname that another paper gives
            outline = _outline(word)
            yield from [(VARIANT, f"{outline}/{initial}") for initial in initials]
        initials.add(word[0])


@lru_cache(maxsize=100_000)
def _usual_initial(given: str) -> str:
    return usual_form(given)[:1]


@lru_cache(maxsize=100_000)
def _outline(surname: str) -> str:
    """What Mohammed and Muhamad have in common."""
    if len(surname) < SHORTEST_RESPELT_SURNAME or not surname.isalpha():
        return surname
    return _VOWELS.sub("", _DOUBLED.sub(r"\1", surname)).upper()
