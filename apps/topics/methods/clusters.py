"""Spherical k-means, kept from giving one giant group or tiny ones."""

import numpy as np

from apps.science.arrays import Floats, Ints, incidence
from apps.topics.methods.space import unit

STARTS = 8
MOST_ROUNDS = 40
SETTLED = 0.002  # the share of points that may still be moving
# A group's size, as a multiple of an even share.
SMALLEST, LARGEST = 0.25, 2


def find_centres(points: Floats, wanted: int) -> Floats:
    """About `wanted` unit vectors, each the nearest to a fair share of the unit `points`."""
    even = len(points) / wanted
    centres = _without_small(points, _k_means(points, wanted), SMALLEST * even)
    for _ in range(wanted):
        groups = nearest(points, centres)
        sizes = np.bincount(groups)
        if sizes.max() <= LARGEST * even:
            break
        halves = _k_means(points[groups == sizes.argmax()], 2)
        divided = np.vstack([np.delete(centres, sizes.argmax(), axis=0), halves])
        centres = _without_small(points, divided, SMALLEST * even)
    return centres


def nearest(points: Floats, centres: Floats) -> Ints:
    return (points @ centres.T).argmax(axis=1)


def _without_small(points: Floats, centres: Floats, fewest: float) -> Floats:
    while True:
        sizes = np.bincount(nearest(points, centres), minlength=len(centres))
        if sizes.min() >= fewest:
            return centres
        centres = np.delete(centres, sizes.argmin(), axis=0)


def _k_means(points: Floats, count: int) -> Floats:
    random = np.random.default_rng(0)
    tried = [_settle(points, random.integers(count, size=len(points))) for _ in range(STARTS)]
    return max(tried, key=lambda centres: (points @ centres.T).max(axis=1).sum())


def _settle(points: Floats, groups: Ints) -> Floats:
    for _ in range(MOST_ROUNDS):
        members = incidence(groups, np.arange(len(points)), (groups.max() + 1, len(points)))
        centres = unit(members @ points)
        before, groups = groups, nearest(points, centres)
        if (groups != before).mean() <= SETTLED:
            break
    return centres
