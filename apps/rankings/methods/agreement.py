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


def top_of(subjects: int) -> int:
    """Two tops that hold most of the subjects would agree whatever the measures."""
    return max(1, min(TOP, subjects // 2))


def shared_top(a: Floats, b: Floats) -> float:
    """From each one's `in_top`. Equal rankings share the whole top, however many ties they have."""
    return float(np.minimum(a, b).sum())


def in_top(ranks: Ints) -> Floats:
    """How far each one is among the first: 1, 0, or a part where tied at the edge."""
    tied = np.bincount(ranks)[ranks]
    return np.clip((top_of(len(ranks)) + 1 - ranks) / tied, 0, 1) * (ranks != UNRANKED)


def _middle_ranks(ranks: Ints) -> Floats:
    tied = np.bincount(ranks)
    return (np.cumsum(tied) - (tied - 1) / 2)[ranks]
