"""Joins a corpus's venues to SCImago's journal ranks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from apps.imports.readers.names import fold
from apps.science.arrays import Floats, Ints

BY_ISSN, BY_TITLE, UNMATCHED = "ISSN", "title", ""
# Databases differ in these: "The Lancet" and "LANCET", "Food & Function" and "Food and Function".
SMALL_WORDS = frozenset(("the", "and"))


@dataclass(frozen=True)
class Ranked:
    """A row of a SCImago file."""

    title: str
    issns: Sequence[str]
    year: int | None
    sjr: float


class Journals:
    def __init__(self, rows: Iterable[Ranked]) -> None:
        self._by_issn: dict[str, list[Ranked]] = defaultdict(list)
        self._by_title: dict[str, list[Ranked]] = defaultdict(list)
        for row in rows:
            self._by_title[_title_key(row.title)].append(row)
            for issn in row.issns:
                self._by_issn[issn].append(row)

    def find(self, name: str, issns: Sequence[str]) -> tuple[str, list[Ranked]]:
        """How a venue was found, and its rows. A title that two journals share finds neither."""
        if rows := [row for issn in issns for row in self._by_issn.get(issn, ())]:
            return BY_ISSN, rows
        rows = self._by_title.get(_title_key(name) or "-", [])
        values = defaultdict(set)
        for row in rows:
            values[row.year].add(row.sjr)
        is_one_journal = rows and all(len(found) == 1 for found in values.values())
        return (BY_TITLE, rows) if is_one_journal else (UNMATCHED, [])


def sjr_in(years: Ints, rows: Sequence[Ranked]) -> Floats:
    """A journal's rank in the year nearest to each of these; of two, the earlier."""
    known, values = np.array(sorted({(row.year or 0, row.sjr) for row in rows})).T
    return values[np.abs(years[:, None] - known).argmin(axis=1)]


def _title_key(title: str) -> str:
    return "".join(word for word in fold(title) if word not in SMALL_WORDS)
