"""Fractional counting: how a paper is divided among its authors and their places."""

import numpy as np
from scipy import sparse

from apps.science.arrays import Floats, Matrix, rows_to_one, scale_rows
from apps.science.snapshot import Snapshot


def byline_shares(snapshot: Snapshot, *, by_position: bool) -> Floats:
    """Each authorship's share: 1/n, or at position r of n, (1/r) / (1 + 1/2 + ... + 1/n)."""
    papers = snapshot.authorship_papers
    weights = np.ones(len(papers))
    if by_position:
        weights /= 1 + np.arange(len(papers)) - np.searchsorted(papers, papers)
    return weights / np.bincount(papers, weights)[papers]


def author_shares(snapshot: Snapshot, shares: Floats) -> Matrix:
    """Paper by author."""
    cells = (snapshot.authorship_papers, snapshot.authorship_authors)
    return sparse.csr_array((shares, cells), (snapshot.paper_count, snapshot.author_count))


def place_shares(
    snapshot: Snapshot, shares: Floats, of_authorships: Matrix, of_papers: Matrix
) -> Matrix:
    """Paper by country or institution. Each row sums to 1, unless the paper names no place.

    An author's share is divided evenly among their places, or among the paper's where the export
    ties none to them.
    """
    papers, count = snapshot.authorship_papers, snapshot.paper_count
    seats = sparse.csr_array((shares, (papers, np.arange(len(papers)))), (count, len(papers)))
    unplaced = np.bincount(papers, shares * (np.diff(of_authorships.indptr) == 0), count)
    unplaced[snapshot.team_sizes == 0] = 1
    return seats @ rows_to_one(of_authorships) + scale_rows(rows_to_one(of_papers), unplaced)
