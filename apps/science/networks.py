"""The graphs of a micro scholar network, from a snapshot.

Weigang, Dantas, Saleh and Li, "Influential Analysis in Micro Scholar Social Networks", 2015.
Papers of over LARGEST_TEAM authors link no people.
"""

from typing import Protocol

import numpy as np

from apps.science.arrays import Ints, Matrix, incidence, reciprocal, scale_rows, without_diagonal
from apps.science.snapshot import Snapshot

LINKS_AT_A_TIME = 200_000


class Bylines(Protocol):
    """Who wrote what: a snapshot, or a resample of one."""

    @property
    def team_sizes(self) -> Ints: ...

    @property
    def small_team_authors(self) -> Matrix: ...


def citation_graph(snapshot: Snapshot, *, self_citations: bool) -> Matrix:
    """Citing paper by cited paper. A self-citation links two papers that share an author."""
    if self_citations:
        return snapshot.citations
    citing, cited = snapshot.citations.nonzero()
    authors = snapshot.paper_authors
    independent = np.empty(len(citing), bool)
    for start in range(0, len(citing), LINKS_AT_A_TIME):
        some = slice(start, start + LINKS_AT_A_TIME)
        independent[some] = (authors[citing[some]] * authors[cited[some]]).sum(axis=1) == 0
    return incidence(citing[independent], cited[independent], snapshot.citations.shape)


def follow_graph(papers: Bylines, citations: Matrix) -> Matrix:
    """Citing author by cited author: how often the one's papers cite the other's."""
    authors = papers.small_team_authors
    return authors.T.tocsr() @ (citations @ authors)


def coauthor_graph(papers: Bylines, *, by_team_size: bool) -> Matrix:
    """Author by author: their joint papers, each counted as 1, or as 1/(f - 1) for f authors."""
    authors, sizes = papers.small_team_authors, papers.team_sizes
    weights = reciprocal(sizes - 1) if by_team_size else np.ones(len(sizes))
    return without_diagonal(authors.T.tocsr() @ scale_rows(authors, weights))
