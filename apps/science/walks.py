"""Random walks on sparse graphs."""

import numpy as np

from apps.science.arrays import Floats, Matrix, reciprocal

TOLERANCE = 1e-12


def pagerank(links: Matrix, damping: float) -> Floats:
    """The share of time that a walker spends at each node; the shares sum to 1.

    From a node it follows a link with probability `damping`, chosen in proportion to the
    weights in that node's row, and otherwise jumps to any node. From a node without links it
    always jumps. A graph without links gives equal shares, and one without nodes nothing.

    Brin and Page, "The anatomy of a large-scale hypertextual Web search engine", 1998.
    """
    size = links.shape[0]
    links = links.astype(float)
    per_link = reciprocal(links.sum(axis=1))
    arriving = links.T.tocsr()
    scores = np.full(size, 1 / max(size, 1))
    change = float(size)
    while change > TOLERANCE:  # it shrinks by `damping` each time
        followed = damping * (arriving @ (scores * per_link))
        updated = followed + (1 - followed.sum()) / size
        scores, change = updated, np.abs(updated - scores).sum()
    return scores
