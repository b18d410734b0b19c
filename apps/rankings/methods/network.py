"""All that the rankings are computed from, in a form that can be resampled or cut to a year."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property

import numpy as np

from apps.science.arrays import Floats, Ints, Matrix, scale_rows
from apps.science.counting import author_shares, byline_shares, place_shares
from apps.science.networks import citation_graph
from apps.science.snapshot import LARGEST_TEAM, Snapshot
from apps.topics.methods.fields import unnamed_fields


class Level(StrEnum):
    AUTHORS = "authors"
    PAPERS = "papers"
    INSTITUTIONS = "institutions"
    COUNTRIES = "countries"


@dataclass(frozen=True)
class Choices:
    damping: float = 0.5
    self_citations: bool = False
    self_citation_weight: float = 0.2
    by_position: bool = False
    inventors_by_position: bool = True
    published_inventorrank: bool = False
    median_for_unranked: bool = True


@dataclass(frozen=True, eq=False)
class Network:
    """Every array and matrix has a row per paper."""

    choices: Choices
    now: int  # the last complete year
    years: Ints
    times_cited: Ints
    citations: Matrix
    counted: Matrix  # without self-citations, unless they are asked for
    shares: dict[Level, Matrix]  # of each person, institution and country
    credited: dict[Level, Matrix]  # 1 for each of those on the paper
    inventor_shares: Matrix
    journal_weights: Floats | None
    fields: Callable[[], Ints]  # slow, and needed by few measures

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        choices: Choices,
        complete_through: int | None = None,
        sjr: Floats | None = None,
    ) -> "Network":
        """`sjr` is the rank of each paper's journal, or NaN."""
        seats = byline_shares(snapshot, by_position=choices.by_position)
        places = {
            Level.INSTITUTIONS: (snapshot.authorship_institutions, snapshot.paper_institutions),
            Level.COUNTRIES: (snapshot.authorship_countries, snapshot.paper_countries),
        }
        return cls(
            choices,
            now=present_year(snapshot, complete_through),
            years=snapshot.years,
            times_cited=snapshot.times_cited,
            citations=snapshot.citations,
            counted=citation_graph(snapshot, self_citations=choices.self_citations),
            shares={Level.AUTHORS: author_shares(snapshot, seats)}
            | {level: place_shares(snapshot, seats, *named) for level, named in places.items()},
            credited={Level.AUTHORS: snapshot.paper_authors}
            | {level: of_papers for level, (_, of_papers) in places.items()},
            inventor_shares=author_shares(
                snapshot, byline_shares(snapshot, by_position=choices.inventors_by_position)
            ),
            journal_weights=_journal_weights(sjr, choices),
            fields=cache(lambda: unnamed_fields(snapshot)),
        )

    def take(self, rows: Ints) -> "Network":
        """These papers, each as often as it is listed. People and places keep their columns."""
        return replace(
            self,
            years=self.years[rows],
            times_cited=self.times_cited[rows],
            citations=self.citations[rows][:, rows],
            counted=self.counted[rows][:, rows],
            shares={level: matrix[rows] for level, matrix in self.shares.items()},
            credited={level: matrix[rows] for level, matrix in self.credited.items()},
            inventor_shares=self.inventor_shares[rows],
            journal_weights=None if self.journal_weights is None else self.journal_weights[rows],
            fields=lambda: self.fields()[rows],
        )

    @cached_property
    def team_sizes(self) -> Ints:
        return np.diff(self.credited[Level.AUTHORS].indptr)

    @cached_property
    def small_team_authors(self) -> Matrix:
        return scale_rows(self.credited[Level.AUTHORS], self.team_sizes <= LARGEST_TEAM)


def present_year(snapshot: Snapshot, complete_through: int | None) -> int:
    """The corpus's last complete year, or the last with a paper if a topic ended before it."""
    last_year = int(snapshot.years.max(initial=0))
    return min(complete_through or last_year, last_year)


def _journal_weights(sjr: Floats | None, choices: Choices) -> Floats | None:
    if sjr is None or np.isnan(sjr).all():
        return None
    return np.where(np.isnan(sjr), np.nanmedian(sjr) if choices.median_for_unranked else 1, sjr)
