"""Who carries the ties between a group's countries."""

import numpy as np

from apps.science.arrays import Floats, Matrix, incidence, reciprocal


class Joint:
    """Papers with addresses in two or more members: paper by member, and paper by author."""

    def __init__(self, members: Matrix, shares: Matrix) -> None:
        self.shares, self.others = shares, np.diff(members.indptr) - 1
        papers, a = members.nonzero()
        beside = members[papers].tocoo()
        place, b = beside.row, beside.col
        once = a[place] < b
        self.pairs = incidence(  # paper by two members
            papers[place][once],
            (a[place] * members.shape[1] + b)[once],
            (members.shape[0], members.shape[1] ** 2),
        )

    def bridging(self, copies: Floats) -> Floats:
        """Each person's part of the ties between members, if each paper counts `copies` times.

        A paper is worth 1/sqrt(n) for each two members on it that have n joint papers, so rare
        ties count for more. With k members that is divided by k - 1, or one consortium would
        outweigh all else. It is then shared among its authors, and scaled so that all sum to 1.
        """
        worth = reciprocal(np.sqrt(self.pairs.T @ copies))
        values = copies * (self.pairs @ worth) / self.others
        return self.shares.T @ (values * reciprocal(values.sum()))
