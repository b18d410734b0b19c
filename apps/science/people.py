"""How result tables describe a person: as of the run's last year, not of today."""

from typing import Any

import numpy as np

from apps.science.arrays import Ints, row_labels
from apps.science.snapshot import UNKNOWN, Snapshot

# Anyone first seen in a corpus's opening years may have started long before.
OPENING_YEARS = 3
EARLY_CAREER_YEARS = 5


def whereabouts(snapshot: Snapshot) -> tuple[list[list[str]], list[Any]]:
    """Each author's countries, and the id of their main institution or None.

    That is the one they most often list first in their latest year; of equals, the earliest.
    """
    latest = snapshot.latest_authorships(snapshot.authorship_institutions)
    listed = (
        snapshot.authorship_authors[latest],
        snapshot.authorship_first_institution_ids[latest],
    )
    pairs, first, counts = np.unique(
        np.array(listed), axis=1, return_index=True, return_counts=True
    )
    authors, institutions = pairs[:, np.lexsort((first, -counts))]
    located, best = np.unique(authors, return_index=True)
    main = np.full(snapshot.author_count, None)
    main[located] = institutions[best].tolist()
    return row_labels(snapshot.author_countries, snapshot.country_codes), main.tolist()


def last_years(snapshot: Snapshot) -> list[int | None]:
    """The year of each author's latest paper, or None."""
    latest = np.full(snapshot.author_count, UNKNOWN, snapshot.years.dtype)
    np.maximum.at(latest, snapshot.authorship_authors, snapshot.years[snapshot.authorship_papers])
    return [None if year == UNKNOWN else year for year in latest.tolist()]


def career_ages(snapshot: Snapshot, year: int) -> Ints:
    """Years from each author's first paper in this corpus to `year`, or UNKNOWN."""
    years = snapshot.years[snapshot.authorship_papers]
    dated = years != UNKNOWN
    first = np.full(snapshot.author_count, year + 1)
    np.minimum.at(first, snapshot.authorship_authors[dated], years[dated])
    known = (first >= first.min(initial=year) + OPENING_YEARS) & (first <= year)
    return np.where(known, year - first, UNKNOWN)


def is_early_career(age: int | None) -> bool:
    return age is not None and age < EARLY_CAREER_YEARS
