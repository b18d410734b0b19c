"""How result tables describe a person: as of the run's last year, not of today."""

from typing import Any

import numpy as np

from apps.science.arrays import row_labels
from apps.science.snapshot import UNKNOWN, Snapshot


def whereabouts(snapshot: Snapshot) -> tuple[list[list[str]], list[Any]]:
    """Each author's countries, and the id of their main institution or None."""
    counts = snapshot.author_institutions.tocoo()
    main = np.full(snapshot.author_count, None)
    last_wins = np.lexsort((-counts.col, counts.data))
    main[counts.row[last_wins]] = snapshot.institution_ids[counts.col[last_wins]].tolist()
    return row_labels(snapshot.author_countries, snapshot.country_codes), main.tolist()


def last_years(snapshot: Snapshot) -> list[int | None]:
    """The year of each author's latest paper, or None."""
    latest = np.full(snapshot.author_count, UNKNOWN, snapshot.years.dtype)
    np.maximum.at(latest, snapshot.authorship_authors, snapshot.years[snapshot.authorship_papers])
    return [None if year == UNKNOWN else year for year in latest.tolist()]
