"""Invented people: random pairs of given and family names that suit their country."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from apps.science.arrays import Floats, Ints
from apps.simulations.methods.urns import draw_weighted
from apps.simulations.synthetic import vocabulary
from apps.simulations.synthetic.vocabulary import NamePool

PEOPLE_PER_FAMILY_NAME = 25  # beyond this, rarer names are coined
PEOPLE_PER_GIVEN_NAME = 120
MIDDLE_INITIALS = "ABCDGHJKLMNPRSTV"
MIDDLE_INITIAL_SHARE = 0.3


class Name(NamedTuple):
    family: str
    given: str

    @property
    def initials(self) -> str:
        return "".join(part[0] for part in self.given.replace("-", " ").split())


def invent_names(rng: Generator, origins: Ints, *, namesakes: bool) -> list[Name]:
    """A name for each person. Without namesakes, the pools can name about ten thousand people."""
    pools = vocabulary.name_pools()
    person_pools = np.zeros(len(origins), int)
    for number, country in enumerate(vocabulary.countries().values()):
        people = np.flatnonzero(origins == number)
        choices = np.array([list(pools).index(key) for key in country.names])
        person_pools[people] = choices[draw_weighted(rng, _zipf(len(choices), 0), len(people))]

    names: dict[int, Name] = {}
    taken: set[Name] = set()
    for number, pool in enumerate(pools.values()):
        people = np.flatnonzero(person_pools == number)
        if namesakes:
            drawn = _draw_freely(rng, pool, len(people))
        else:
            drawn = _draw_distinct(rng, pool, len(people), taken)
            taken.update(drawn)
        names.update(zip(rng.permutation(people).tolist(), drawn, strict=True))
    return [names[person] for person in range(len(origins))]


def _draw_distinct(rng: Generator, pool: NamePool, count: int, taken: set[Name]) -> list[Name]:
    families, givens = _split(pool.family), _given_names(pool)
    names = [Name(*pair) for pair in product(families, givens)]
    weights = np.outer(_zipf(len(families), 2), _zipf(len(givens), 20)).ravel()
    weights *= [name not in taken and name.family != name.given for name in names]
    chosen = rng.choice(len(names), count, replace=False, p=weights / weights.sum())
    return [names[place] for place in chosen]


def _draw_freely(rng: Generator, pool: NamePool, count: int) -> list[Name]:
    families, givens = _split(pool.family), _given_names(pool)
    if not pool.few_families:
        families = _extend(rng, families, count // PEOPLE_PER_FAMILY_NAME)
    if not pool.endings:
        givens = _extend(rng, givens, count // PEOPLE_PER_GIVEN_NAME)
    middles = ["", *(f" {letter}." for letter in MIDDLE_INITIALS)]
    has_middle = rng.random(count) < (0 if pool.endings else MIDDLE_INITIAL_SHARE)
    return [
        Name(families[family], givens[given] + middles[middle])
        for family, given, middle in zip(
            draw_weighted(rng, _zipf(len(families), 1), count).tolist(),
            draw_weighted(rng, _zipf(len(givens), 20), count).tolist(),
            (has_middle * rng.integers(1, len(middles), count)).tolist(),
            strict=True,
        )
    ]


def _extend(rng: Generator, names: list[str], wanted: int) -> list[str]:
    """Adds a tail of rare names, each the start of one name joined to the end of another."""
    if wanted <= len(names):
        return names
    words = [name for name in names if name.isalpha()]
    starts = {word[:cut] for word in words for cut in range(2, 6) if word[:cut][-1] in "aeiou"}
    ends = {word[cut:] for word in words for cut in _syllable_starts(word)}
    coined = sorted({start + end for start in starts for end in ends}.difference(names))
    return names + [coined[place] for place in rng.permutation(len(coined))[: wanted - len(names)]]


def _syllable_starts(word: str) -> list[int]:
    vowels = [letter in "aeiou" for letter in word]
    return [cut for cut in range(1, len(word) - 1) if vowels[cut + 1] and not vowels[cut]]


def _given_names(pool: NamePool) -> list[str]:
    endings = _split(pool.endings) or [""]
    return [start + ending for ending in endings for start in _split(pool.given)]


def _split(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split()]


def _zipf(count: int, flatness: int) -> Floats:
    return 1 / (np.arange(1.0, count + 1) + flatness)
