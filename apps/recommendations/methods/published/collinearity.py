"""Choosing features by variance inflation factor."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from apps.science.arrays import Floats

LIMIT = 5
CEILING = 1e6  # stands for the infinite factor of a feature that the others determine


@dataclass(frozen=True)
class Inflation:
    """A feature that never varies has no factor, and is dropped."""

    feature: str
    first: float | None  # among all the features
    last: float | None  # among those kept, or at the moment it was dropped
    kept: bool


def inflation_factors(table: Floats) -> Floats:
    """1 / (1 - R²) of each column, regressed on the others and a constant."""
    standard = (table - table.mean(axis=0)) / table.std(axis=0)
    unexplained = []
    for place, column in enumerate(standard.T):
        others = np.delete(standard, place, axis=1)
        unexplained.append(np.var(column - others @ np.linalg.lstsq(others, column)[0]))
    # Rounded, so that the last digits of the solver cannot decide between equal factors.
    return np.round(1 / np.maximum(unexplained, 1 / CEILING), 6)


def select_features(table: Floats, names: Sequence[str]) -> list[Inflation]:
    """Drop the column with the highest factor until all are under the limit."""
    kept = np.flatnonzero(np.ptp(table, axis=0)).tolist()
    first: dict[int, float] = {}
    last: dict[int, float] = {}
    while kept:
        factors = inflation_factors(table[:, kept])
        last.update(zip(kept, factors.tolist(), strict=True))
        first = first or dict(last)
        if factors.max() < LIMIT:
            break
        del kept[factors.argmax()]
    return [
        Inflation(name, first.get(at), last.get(at), at in kept) for at, name in enumerate(names)
    ]
