"""Titles, keywords and abstracts, put together from the phrases of a paper's field."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from apps.simulations.synthetic import vocabulary

PLACE_SHARE = 0.45  # of settings that name the country
COINED_SHARE = 0.4
COINED_WORDS_PER_TOPIC = 150


class Text(NamedTuple):
    title: str
    keywords: list[str]
    abstract: str


class Scribe:
    """Never gives the same title twice."""

    def __init__(self, seed: int, topics: int) -> None:
        # The standard generator is several times faster than NumPy's for one value at a time.
        self._random = Random(seed).random
        self._phrases, self._fields = vocabulary.phrases(), vocabulary.fields()
        self._syllables = self._phrases.syllables.split()
        self._countries = list(vocabulary.countries().items())
        self._coined_share = COINED_SHARE if topics > len(self._fields) else 0
        self._titles: set[str] = set()

    def write(self, topic: int, country: int) -> Text:
        while True:
            slots = self._fill_slots(topic, country)
            title = self._pick(self._phrases.titles).format_map(slots)
            title = title[0].upper() + title[1:]
            keywords = [slots["field"], slots["outcome"], slots["driver"], slots["method"]]
            if self._random() < self._coined_share and ":" not in title and "?" not in title:
                coined = self._coin(topic)
                title = self._pick(self._phrases.coined_titles).format(title=title, coined=coined)
                keywords.append(coined)
            if title not in self._titles:
                break
        self._titles.add(title)
        sentences = " ".join([self._pick(choices) for choices in self._phrases.abstract])
        return Text(title, keywords, sentences.format_map(slots))

    def _fill_slots(self, topic: int, country_number: int) -> dict[str, str]:
        niche, field_number = divmod(topic, len(self._fields))
        field = self._fields[field_number]
        code, country = self._countries[country_number]
        where = self._pick(field.settings)
        if self._random() < PLACE_SHARE and not (country.city_state or code in field.absent_from):
            where = f"{where} across {country.name or country.label}"
        outcome, other_outcome = self._pick_two(field.outcomes, niche)
        driver, other_driver = self._pick_two(field.drivers, niche // len(field.outcomes))
        return {
            "field": field.name,
            "outcome": outcome,
            "other_outcome": other_outcome,
            "driver": driver,
            "other_driver": other_driver,
            "method": self._pick(field.methods),
            "where": where,
            "number": str(12 + int(self._random() * 180)),
            "percent": str(8 + int(self._random() * 60)),
        }

    def _pick(self, choices: Sequence[str]) -> str:
        return choices[int(self._random() * len(choices))]

    def _pick_two(self, choices: Sequence[str], favourite: int) -> tuple[str, str]:
        """Two different phrases. The first leans to the topic's favourite and those after it."""
        count = len(choices)
        first = favourite + int(self._random() ** 1.5 * count)
        second = first + 1 + int(self._random() * (count - 1))
        return choices[first % count], choices[second % count]

    def _coin(self, topic: int) -> str:
        """One of the topic's own words, some of which are much more common than others."""
        number = topic * COINED_WORDS_PER_TOPIC + int(self._random() ** 2 * COINED_WORDS_PER_TOPIC)
        base = len(self._syllables)
        number += base**2  # three syllables or more
        word = ""
        while number:
            number, syllable = divmod(number, base)
            word += self._syllables[syllable]
        return word.capitalize()
