"""The co-author network that the study's filter leaves, and the six features of a pair in it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from apps.recommendations.methods.rows import compact, pair_dots, scale_columns
from apps.science.arrays import Floats, Ints, Mask, Matrix, incidence, reciprocal
from apps.science.snapshot import Snapshot

FEATURES = (
    "common_neighbours",
    "jaccard",
    "adamic_adar",
    "preferential_attachment",
    "journal_similarity",
    "keyword_similarity",
)


def kept_papers(snapshot: Snapshot, members: Collection[str]) -> Mask:
    """English articles and reviews; given members, only from two or more and nowhere else."""
    if not members:
        return snapshot.english_articles
    inside = np.isin(snapshot.country_codes, list(members))
    countries = snapshot.paper_countries
    return snapshot.english_articles & (countries @ inside >= 2) & (countries @ ~inside == 0)


def people_on(snapshot: Snapshot, papers: Mask) -> Ints:
    return np.unique(snapshot.authorship_authors[papers[snapshot.authorship_papers]])


@dataclass(frozen=True, eq=False)
class Network:
    """The authors of the kept papers, numbered from 0 in the snapshot's order."""

    paper_count: int
    people: Ints  # each one's row among the snapshot's authors
    links: Ints  # two rows: the lower and the higher number of each pair of co-authors, sorted
    venues: Matrix  # person by venue, 0 or 1
    keywords: Matrix

    @classmethod
    def of(cls, snapshot: Snapshot, members: Collection[str]) -> "Network":
        kept = kept_papers(snapshot, members)
        papers, people = np.flatnonzero(kept), people_on(snapshot, kept)
        written = compact(snapshot.paper_authors[papers][:, people].T)
        teams = compact(snapshot.small_team_authors[papers][:, people])
        return cls(
            len(papers),
            people,
            np.array(compact(sparse.triu(teams.T @ teams, 1)).nonzero()),
            compact(written @ snapshot.paper_venues[papers]).sign(),
            compact(written @ snapshot.paper_keywords[papers]).sign(),
        )

    @property
    def size(self) -> int:
        return len(self.people)

    @property
    def link_count(self) -> int:
        return self.links.shape[1]

    @cached_property
    def neighbours(self) -> Matrix:
        return incidence(self.links.ravel(), self.links[::-1].ravel(), (self.size, self.size))

    def features(self, a: Ints, b: Ints, names: Iterable[str] = FEATURES) -> Floats:
        """A row for each pair and a column for each named feature. Empty sets are 0 alike."""
        neighbours = self.neighbours
        degrees = np.diff(neighbours.indptr).astype(float)
        rarity = reciprocal(np.log(np.maximum(degrees, 1)))
        formulas = {
            "common_neighbours": lambda: pair_dots(neighbours, neighbours, a, b),
            "jaccard": lambda: _jaccard(neighbours, a, b),
            "adamic_adar": lambda: pair_dots(scale_columns(neighbours, rarity), neighbours, a, b),
            "preferential_attachment": lambda: degrees[a] * degrees[b],
            "journal_similarity": lambda: _jaccard(self.venues, a, b),
            "keyword_similarity": lambda: _jaccard(self.keywords, a, b),
        }
        return np.column_stack([formulas[name]() for name in names]).astype(float)


def _jaccard(sets: Matrix, a: Ints, b: Ints) -> Floats:
    sizes, shared = np.diff(sets.indptr), pair_dots(sets, sets, a, b).astype(float)
    return shared / np.maximum(sizes[a] + sizes[b] - shared, 1)
