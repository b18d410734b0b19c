"""Logistic regression on the logarithms of features, which can start from an earlier fit."""

import json
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from apps.science.arrays import Arrays, Floats, Ints, Mask

# Evidence weighs differently with and without a go-between, and at home and abroad.
SWITCHES = ("shared_coauthors", "cross_border")
ADJUSTMENT = 0.5  # counting for half, an adjustment is four times as hard to learn
# Too weak to move a level, but it keeps one finite where nothing formed.
LEVEL_STIFFNESS = 0.01


@dataclass(frozen=True, eq=False)
class Linear:
    """To `level`, each feature x adds log-odds of slope * (log(1 + x / unit) - centre) / spread.

    A feature has a slope for all pairs, and two adjustments for each of SWITCHES: one for when
    it is off and one for when it is on.
    """

    names: list[str]
    units: Floats
    centres: Floats
    spreads: Floats
    slopes: Floats  # case by feature
    level: float

    @classmethod
    def blank(cls, names: list[str], table: Floats) -> "Linear":
        """Scales that suit a table, and nothing learnt."""
        units = 0.4 * np.array([np.median(c[c > 0]) if c.any() else 1 for c in table.T], float)
        logs = np.log1p(table / units)
        spreads, slopes = (
            np.maximum(logs.std(axis=0), 0.1),
            np.zeros((1 + 2 * len(SWITCHES), len(names))),
        )
        return cls(names, units, logs.mean(axis=0), spreads, slopes, 0)

    def logs(self, table: Floats) -> Floats:
        return np.log1p(table / self.units)

    def terms(self, table: Floats) -> Floats:
        """What each feature adds to each row's log-odds."""
        # A matrix product may round a row differently according to its place in the table.
        cases = zip(self._cases(table), self.slopes, strict=True)
        return self._standardised(table) * sum(np.outer(case, slopes) for case, slopes in cases)

    def log_odds(self, table: Floats) -> Floats:
        return self.terms(table).sum(axis=1) + self.level

    def corrected(
        self, table: Floats, formed: Mask, weights: Floats, groups: Ints, stiffness: float
    ) -> "Linear":
        """Refitted, with a ridge penalty of `stiffness` on moving each slope from where it is.

        Each group of rows has a level of its own, and the result has their mean.
        """
        count, levels = self.slopes.size, groups.max() + 1
        scores = self._standardised(table)
        design = np.hstack(
            [*(scores * case[:, None] for case in self._cases(table)), np.eye(levels)[groups]]
        )
        start = np.append(self.slopes, np.full(levels, self.level))
        penalties = np.repeat([stiffness, LEVEL_STIFFNESS], [count, levels])
        best = _most_likely(design, formed, weights, start, penalties)
        return replace(
            self, slopes=best[:count].reshape(self.slopes.shape), level=best[count:].mean()
        )

    def to_arrays(self) -> Arrays:
        return {field: np.asarray(values) for field, values in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Linear":
        numbers = {field: arrays[field] for field in ("units", "centres", "spreads", "slopes")}
        return cls(arrays["names"].tolist(), **numbers, level=arrays["level"].item())

    def to_json(self) -> str:
        """A line per feature: its unit, centre, spread and slopes."""
        rows = np.vstack([self.units, self.centres, self.spreads, self.slopes]).T
        lines = [
            f'  "{name}": {[float(f"{value:.4g}") for value in row]}'
            for name, row in zip(self.names, rows, strict=True)
        ]
        return f'{{"level": {self.level:.3f}, "features": {{\n' + ",\n".join(lines) + "\n}}\n"

    @classmethod
    def from_json(cls, text: str) -> "Linear":
        stored = json.loads(text)
        units, centres, spreads, *slopes = np.array(list(stored["features"].values())).T
        return cls(
            list(stored["features"]), units, centres, spreads, np.array(slopes), stored["level"]
        )

    def _standardised(self, table: Floats) -> Floats:
        return (self.logs(table) - self.centres) / self.spreads

    def _cases(self, table: Floats) -> list[Floats]:
        switches = (table[:, self.names.index(name)] > 0 for name in SWITCHES)
        return [np.ones(len(table)), *(ADJUSTMENT * case for on in switches for case in (~on, on))]


def _most_likely(
    design: Floats, formed: Mask, weights: Floats, start: Floats, penalties: Floats
) -> Floats:
    """scikit-learn's regression can shrink only toward zero, and by one penalty for all."""
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    def loss(values: Floats) -> tuple[float, Floats]:
        odds, pull = design @ values, penalties * (values - start)
        misfit = weights @ (np.logaddexp(0, odds) - formed * odds) + pull @ (values - start) / 2
        gradient = (weights * (expit(odds) - formed)) @ design
        return float(misfit), gradient + pull

    def curvature(values: Floats) -> Floats:
        chance = expit(design @ values)
        roots = np.sqrt(weights * chance * (1 - chance))
        rooted = np.multiply(design, roots[:, None], dtype=np.float32)
        return rooted.T @ rooted + np.diag(penalties)

    with threadpool_limits(1):
        return minimize(loss, start, jac=True, hess=curvature, method="trust-exact", tol=0.01).x
