"""How far two rankings of the same subjects agree."""

import numpy as np

from apps.rankings.methods.scores import UNRANKED
from apps.science.arrays import Floats, Ints

TOP = 20
FEWEST_TO_CORRELATE = 10


def spearman(a: Ints, b: Ints) -> float | None:
    """Over those whom both rank. None where they are too few, or all tied in one."""
    both = (a != UNRANKED) & (b != UNRANKED)
    if both.sum() < FEWEST_TO_CORRELATE or not (np.ptp(a[both]) and np.ptp(b[both])):
        return None
    return float(np.corrcoef(_middle_ranks(a[both]), _middle_ranks(b[both]))[0, 1])


def in_top(ranks: Ints) -> Floats:
    """Each one's chance of being among the first TOP, if ties are broken by lot."""
    tied = np.bincount(ranks)[ranks]
    return np.clip((TOP + 1 - ranks) / tied, 0, 1) * (ranks != UNRANKED)


def _middle_ranks(ranks: Ints) -> Floats:
    tied = np.bincount(ranks)
    return (np.cumsum(tied) - (tied - 1) / 2)[ranks]
