"""How result tables describe a person: as of the run's last year, not of today."""

from typing import Any

import numpy as np

from apps.science.arrays import Ints, Matrix, incidence, row_labels
from apps.science.snapshot import UNKNOWN, Snapshot

# Anyone first seen in a corpus's opening years may have started long before.
OPENING_YEARS = 3
EARLY_CAREER_YEARS = 5


def whereabouts(snapshot: Snapshot) -> tuple[list[list[str]], list[Any]]:
    """Each author's countries, and the id of their main institution or None.

    That is the one they most often list first in their latest year; of equals, the earliest.
    """
    latest = snapshot.latest_authorships(snapshot.authorship_institutions)
    listed = snapshot.authorship_authors[latest], snapshot.authorship_first_institution_ids[latest]
    keys = listed[0].astype(np.int64) * (listed[1].max(initial=0) + 1) + listed[1]
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    commonest_first = first[np.lexsort((first, -counts))]
    authors, institutions = (values[commonest_first] for values in listed)
    located, best = np.unique(authors, return_index=True)
    main = np.full(snapshot.author_count, None)
    main[located] = institutions[best].tolist()
    return row_labels(snapshot.author_countries, snapshot.country_codes), main.tolist()


def former_countries(snapshot: Snapshot) -> Matrix:
    """Author by country: those of their earlier addresses that are not among their latest."""
    seats = snapshot.authorship_authors
    of_each = incidence(seats, np.arange(len(seats)), (snapshot.author_count, len(seats)))
    return (of_each @ snapshot.authorship_countries).sign() - snapshot.author_countries


def career_ages(snapshot: Snapshot, year: int) -> Ints:
    """Years from each author's first paper in this corpus to `year`, or UNKNOWN."""
    years, authors = snapshot.years[snapshot.authorship_papers], snapshot.authorship_authors
    if snapshot.elsewhere:
        papers, others = snapshot.elsewhere.authors.nonzero()
        years, authors = np.r_[years, snapshot.elsewhere.years[papers]], np.r_[authors, others]
    dated = years != UNKNOWN
    first = np.full(snapshot.author_count, year + 1)
    np.minimum.at(first, authors[dated], years[dated])
    known = (first >= first.min(initial=year) + OPENING_YEARS) & (first <= year)
    return np.where(known, year - first, UNKNOWN)


def is_early_career(age: int | None) -> bool:
    return age is not None and age < EARLY_CAREER_YEARS
