"""Invented journals, and the place of each paper in one."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy import stats

from apps.science.arrays import Floats, Ints
from apps.simulations.synthetic import vocabulary


@dataclass(frozen=True)
class Journal:
    name: str
    abbreviation: str
    issn: str
    founded: int  # the year of volume 1


def invent_journals(rng: Generator, per_field: int) -> list[list[Journal]]:
    """For each field, journals with distinct names."""
    phrases = vocabulary.phrases()
    journals = []
    for number, field in enumerate(vocabulary.fields()):
        parts = list(
            product(phrases.imprints.split(), phrases.journal_forms, field.journal_subjects)
        )
        shelf = []
        for rank, place in enumerate(rng.choice(len(parts), per_field, replace=False)):
            imprint, form, subject = parts[place]
            name = f"{imprint} {form.format(subject)}"
            abbreviation = vocabulary.abbreviate(name).upper()
            serial = number * per_field + rank
            shelf.append(Journal(name, abbreviation, issn(serial), int(rng.integers(1950, 2000))))
        journals.append(shelf)
    return journals


def issn(serial: int) -> str:
    """An ISSN with a valid check digit, from the far end of the range."""
    digits = f"99{serial:05}"
    check = -sum(int(digit) * (8 - place) for place, digit in enumerate(digits)) % 11
    return f"{digits[:4]}-{digits[4:]}{'0123456789X'[check]}"


def choose_journals(rng: Generator, appeal: Floats, per_field: int) -> Ints:
    """Each paper's journal within its field. Appealing papers tend to reach the first ones."""
    standing = stats.rankdata(-appeal * rng.lognormal(0, 0.8, len(appeal))) - 1
    return ((standing / len(appeal)) ** 1.4 * per_field).astype(int)


def first_pages(volumes: Ints, lengths: Ints) -> Ints:
    """Papers of one volume follow each other from page 1, so no two start on the same page."""
    order = np.argsort(volumes, kind="stable")
    before = np.cumsum(lengths[order]) - lengths[order]
    pages = np.empty_like(before)
    pages[order] = 1 + before - before[np.searchsorted(volumes[order], volumes[order])]
    return pages
