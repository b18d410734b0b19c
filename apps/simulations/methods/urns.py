"""Weighted draws from many groups at once."""

from typing import Self

import numpy as np
from numpy.random import Generator

from apps.science.arrays import Floats, Ints

NOTHING = -1


class Urns:
    """One urn per group. A draw gives an item of that group in proportion to its weight."""

    def __init__(self, items: Ints, groups: Ints, weights: Floats) -> None:
        kept = np.flatnonzero(weights > 0)
        order = kept[np.argsort(groups[kept], kind="stable")]
        self._items = items[order]
        self._groups, starts = np.unique(groups[order], return_index=True)
        self._bounds = np.append(starts, len(order))
        self._cumulative = np.append(0.0, np.cumsum(weights[order]))

    @classmethod
    def from_rows(cls, weights: Floats) -> Self:
        """An urn for each row of a matrix, holding its column numbers."""
        rows, columns = np.nonzero(weights)
        return cls(columns, rows, weights[rows, columns])

    def draw(self, rng: Generator, groups: Ints) -> Ints:
        """One item for each group given, with replacement; NOTHING where the urn is empty."""
        if not len(self._items):
            return np.full(len(groups), NOTHING)
        urn = np.searchsorted(self._groups, groups).clip(max=len(self._groups) - 1)
        start, stop = self._bounds[urn], self._bounds[urn + 1]
        low, high = self._cumulative[start], self._cumulative[stop]
        points = low + rng.random(len(groups)) * (high - low)
        # Rounding can push a point just over the edge of its urn.
        places = (np.searchsorted(self._cumulative, points, "right") - 1).clip(start, stop - 1)
        return np.where(self._groups[urn] == groups, self._items[places], NOTHING)


def draw_weighted(rng: Generator, weights: Floats, count: int) -> Ints:
    return rng.choice(len(weights), count, p=weights / weights.sum())
