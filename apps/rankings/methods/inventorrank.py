"""InventorRank, which ranks authors and papers together from the bylines alone."""

import numpy as np
from scipy import sparse

from apps.science.arrays import Floats, Matrix, reciprocal, scale_rows
from apps.science.networks import coauthor_graph
from apps.science.snapshot import Snapshot

RESTART = 0.15
TOLERANCE = 1e-10
MOST_ROUNDS = 2000


def author_shares(snapshot: Snapshot) -> Matrix:
    """Author by paper. Position r of n gets (1/r) / (1 + 1/2 + ... + 1/n)."""
    papers = snapshot.authorship_papers
    weights = 1 / (1 + np.arange(len(papers)) - np.searchsorted(papers, papers))
    shares = weights / np.bincount(papers, weights)[papers]
    shape = (snapshot.author_count, snapshot.paper_count)
    return sparse.csr_array((shares, (snapshot.authorship_authors, papers)), shape)


def inventorrank(snapshot: Snapshot, *, as_published: bool = False) -> tuple[Floats, Floats]:
    """The scores of authors, a, and of papers, p. Each sums to 1; without authors, p is even.

    With M the co-author matrix, its rows scaled to 1, and S the author shares, repeat

        p = 0.4 (0.5 S'a + 0.5 p)
        a = 0.4 (0.5 M'a + 0.5 a) + 0.2 S p

    scaling each to 1. This is our reading of Du, Yao and Li (2015), with their weights. It can
    give one prolific author a third of all score, so by default M has AuthorRank's weights,
    an author's score is divided among their papers in S'a, and each step ends with a restart.
    """
    papers = np.full(snapshot.paper_count, 1 / max(snapshot.paper_count, 1))
    if not snapshot.author_count:
        return np.empty(0), papers
    shares = author_shares(snapshot)
    from_coauthors = _rows_to_one(coauthor_graph(snapshot, by_team_size=not as_published)).T.tocsr()
    from_authors = (shares if as_published else _rows_to_one(shares)).T.tocsr()
    restart = 0 if as_published else RESTART
    any_paper, any_author = papers, shares.sum(axis=1) / shares.sum()

    def settle(scores: Floats, restart_at: Floats) -> Floats:
        return (1 - restart) * scores / scores.sum() + restart * restart_at

    authors: Floats = np.full(snapshot.author_count, 1 / snapshot.author_count)
    for _ in range(MOST_ROUNDS):
        papers = settle(0.2 * (from_authors @ authors + papers), any_paper)
        updated = settle(0.2 * (from_coauthors @ authors + authors + shares @ papers), any_author)
        authors, change = updated, np.abs(updated - authors).sum()
        if change < TOLERANCE:
            break
    return authors, papers


def _rows_to_one(matrix: Matrix) -> Matrix:
    return scale_rows(matrix, reciprocal(matrix.sum(axis=1)))
