"""The plain measures that people check a ranking against. NaN stands for unknown."""

import numpy as np

from apps.science.arrays import Floats, Ints, Matrix
from apps.science.snapshot import UNKNOWN

TOP_SHARE = 0.1


def h_index(credited: Matrix, citations: Ints) -> Ints:
    """For each column of a matrix with a row per paper, the most h papers with h citations each."""
    cited = np.flatnonzero(citations)
    most_cited_first = cited[np.argsort(-citations[cited])]
    held = credited[most_cited_first].tocsc()
    owners = np.repeat(np.arange(held.shape[1]), np.diff(held.indptr))
    places = 1 + np.arange(held.nnz) - held.indptr[owners]
    enough = citations[most_cited_first][held.indices] >= places
    return np.bincount(owners[enough], minlength=held.shape[1])


def peer_groups(years: Ints, fields: Ints, now: int) -> Ints:
    """A number for each year and field. Papers after `now`, or with no year, have no peers."""
    cells = years.astype(np.int64) * (fields.max(initial=0) + 2) + fields - UNKNOWN
    groups = np.unique(cells, return_inverse=True)[1]
    return np.where((years != UNKNOWN) & (years <= now), groups, UNKNOWN)


def normalised_impact(citations: Ints, peers: Ints) -> Floats:
    """Citations over the mean of a paper's peers; unknown where none of them is cited."""
    groups = peers - UNKNOWN
    expected = np.bincount(groups, citations)[groups] / np.bincount(groups)[groups]
    known = (peers != UNKNOWN) & (expected > 0)
    return np.divide(citations, expected, out=np.full(len(peers), np.nan), where=known)


def top_shares(citations: Ints, peers: Ints) -> Floats:
    """How far each paper is in the most cited tenth of its peers: 1, 0, or a part where tied.

    Waltman and Schreiber, "On the calculation of percentile-based bibliometric indicators", 2013.
    """
    groups, span = peers.astype(np.int64) - UNKNOWN, citations.max(initial=0) + 1
    keys = groups * span + citations
    distinct, level, tied = np.unique(keys, return_inverse=True, return_counts=True)
    sizes, group = np.bincount(groups), distinct // span
    above = np.cumsum(sizes)[group] - np.cumsum(tied)
    shares = np.clip((TOP_SHARE * sizes[group] - above) / tied, 0, 1)
    return np.where(peers == UNKNOWN, np.nan, shares[level])


def known_sum(credited: Matrix, values: Floats) -> tuple[Floats, Floats]:
    """For each column, the sum of its papers' known values, and how many those are."""
    known = ~np.isnan(values)
    counts = credited.T @ known.astype(float)
    return np.where(counts > 0, credited.T @ np.where(known, values, 0), np.nan), counts
