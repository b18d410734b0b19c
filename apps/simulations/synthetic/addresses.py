"""Invented institutions, and the ways in which authors write their addresses."""

from enum import IntEnum
from itertools import product

from numpy.random import Generator

from apps.science.arrays import Ints
from apps.simulations.synthetic import vocabulary
from apps.simulations.synthetic.vocabulary import abbreviate


class Spelling(IntEnum):
    FULL = 0
    ABBREVIATED = 1
    WITH_POSTCODE = 2
    WITHOUT_DEPARTMENT = 3
    DEPARTMENT_FIRST = 4
    UPPER_CASE = 5


class AddressBook:
    def __init__(self, rng: Generator, institution_country: Ints) -> None:
        countries = list(vocabulary.countries().values())
        self._countries = [countries[number] for number in institution_country]
        self._names = _invent_institutions(rng, len(institution_country))
        self._cities = [
            country.cities[number % len(country.cities)]
            for number, country in enumerate(self._countries)
        ]
        self._postcodes = rng.integers(10_000, 99_999, len(institution_country)).tolist()
        self._written: dict[tuple[int, int, int], str] = {}

    def address(self, institution: int, field: int, spelling: int) -> str:
        key = institution, field, spelling
        if key not in self._written:
            self._written[key] = self._write(*key)
        return self._written[key]

    def _write(self, institution: int, field: int, spelling: int) -> str:
        parts = [self._names[institution], f"Department of {vocabulary.fields()[field].department}"]
        if spelling != Spelling.FULL:
            parts = [abbreviate(part) for part in parts]
        if spelling == Spelling.WITHOUT_DEPARTMENT:
            parts.pop()
        if spelling == Spelling.DEPARTMENT_FIRST:
            parts.reverse()
        city, country = self._cities[institution], self._countries[institution].label
        with_postcode = f"{city} {self._postcodes[institution]}"
        if country == "USA":
            # Old US addresses end in the state and ZIP code, with no country.
            parts.append(with_postcode + ("" if spelling == Spelling.UPPER_CASE else " USA"))
        else:
            parts += [with_postcode if spelling == Spelling.WITH_POSTCODE else city, country]
        text = ", ".join(parts)
        return text.upper() if spelling == Spelling.UPPER_CASE else text


def _invent_institutions(rng: Generator, count: int) -> list[str]:
    """Distinct names. Two share their first words only after every pair of words is used."""
    phrases = vocabulary.phrases()
    stems = [" ".join(pair) for pair in product(phrases.emblems.split(), phrases.landforms.split())]
    rng.shuffle(stems)
    kinds = phrases.institution_kinds
    first_kinds = (rng.geometric(0.35, len(stems)) - 1).tolist()
    rounds_and_stems = (divmod(number, len(stems)) for number in range(count))
    return [
        f"{stems[stem]} {kinds[(first_kinds[stem] + reuse) % len(kinds)]}"
        for reuse, stem in rounds_and_stems
    ]
