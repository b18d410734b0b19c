"""InventorRank, which ranks authors and papers together from the bylines alone."""

import numpy as np

from apps.science.arrays import Floats, Matrix, reciprocal

RESTART = 0.15
TOLERANCE = 1e-9
MOST_ROUNDS = 2000


def inventorrank(
    shares: Matrix, coauthors: Matrix, *, as_published: bool, weights: Floats | None
) -> tuple[Floats, Floats]:
    """The scores of authors, a, and of papers, p. Each sums to 1; without authors, p is even.

    With M the matrix `coauthors`, its rows scaled to 1, and S the transpose of `shares`, repeat

        p = 0.4 (0.5 S'a + 0.5 p)
        a = 0.4 (0.5 M'a + 0.5 a) + 0.2 S p

    scaling each to 1. This is our reading of Du, Yao and Li (2015), with their weights. It can
    give one prolific author a third of all score, so by default an author's score is divided
    among their papers in S'a, and each step ends with a restart.

    As published, each p is multiplied by the papers' `weights`. That compounds until the top
    journal holds most of the score, so by default they weigh that division and the restart.
    """
    paper_count, author_count = shares.shape
    weights = np.ones(paper_count) if weights is None else weights
    papers = weights / weights.sum()
    if not shares.nnz:
        return np.zeros(author_count), papers
    held = shares.T @ weights
    kept, per_share, per_paper = 1 - RESTART, reciprocal(held), np.ones(paper_count)
    if as_published:
        kept, per_share, per_paper = 1, np.ones(author_count), weights
    per_tie = reciprocal(coauthors.sum(axis=1))
    to_papers, to_authors = (1 - kept) * papers, (1 - kept) * held / held.sum()

    def settle(scores: Floats, restarted: Floats) -> Floats:
        scores *= kept / scores.sum()
        scores += restarted
        return scores

    # Scaling to 1 cancels the factor of 0.2 that all the terms share.
    authors: Floats = np.full(author_count, 1 / author_count)
    for _ in range(MOST_ROUNDS):
        papers = settle(weights * (shares @ (authors * per_share)) + per_paper * papers, to_papers)
        updated = settle(coauthors @ (authors * per_tie) + authors + shares.T @ papers, to_authors)
        authors, change = updated, np.abs(updated - authors).sum()
        if change < TOLERANCE:
            break
    return authors, papers
