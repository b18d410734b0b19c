"""Random walks on sparse graphs."""

import numpy as np

from apps.science.arrays import Floats, Matrix, reciprocal

TOLERANCE = 1e-12


def pagerank(links: Matrix, damping: float, jump_to: Floats | None = None) -> Floats:
    """The share of time that a walker spends at each node; the shares sum to 1.

    With probability `damping` it follows a link, chosen in proportion to the weights in its
    node's row, or goes to any node if there is none. Otherwise it jumps: to any node, or by the
    shares `jump_to`. A graph without links gives equal shares, and one without nodes nothing.

    Brin and Page, "The anatomy of a large-scale hypertextual Web search engine", 1998.
    """
    size = links.shape[0]
    links = links.astype(float, copy=False)
    per_link = damping * reciprocal(links.sum(axis=1))
    scores = np.full(size, 1 / max(size, 1))
    jumped = (1 - damping) * (scores if jump_to is None else jump_to)
    change = float(size)
    while change > TOLERANCE:  # it shrinks by `damping` each time
        followed = links.T @ (scores * per_link)
        updated = followed + (damping - followed.sum()) / size + jumped
        scores, change = updated, np.abs(updated - scores).sum()
    return scores
