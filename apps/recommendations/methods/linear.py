"""Logistic regression on the logarithms of features, which can start from an earlier fit."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from apps.science.arrays import Floats, Ints, Mask

PRIOR_FILE = Path(__file__).with_name("prior.json")
PER_FEATURE = ("units", "centres", "spreads", "slopes")


@dataclass(frozen=True, eq=False)
class Linear:
    """To `level`, each feature x adds log-odds of slope * (log(1 + x / unit) - centre) / spread."""

    units: Floats
    centres: Floats
    spreads: Floats
    slopes: Floats
    level: float

    @classmethod
    def blank(cls, table: Floats) -> "Linear":
        """Scales that suit a table, and nothing learnt."""
        units = 0.4 * np.array([np.median(c[c > 0]) if c.any() else 1 for c in table.T], float)
        logs = np.log1p(table / units)
        spreads = np.maximum(logs.std(axis=0), 0.1)
        return cls(units, logs.mean(axis=0), spreads, np.zeros(len(units)), 0)

    def standardised(self, table: Floats) -> Floats:
        return (np.log1p(table / self.units) - self.centres) / self.spreads

    def terms(self, table: Floats) -> Floats:
        return self.standardised(table) * self.slopes

    def log_odds(self, table: Floats) -> Floats:
        # A matrix product may round a row differently according to its place in the table.
        return self.terms(table).sum(axis=1) + self.level

    def corrected(
        self, table: Floats, formed: Mask, weights: Floats, groups: Ints, stiffness: float
    ) -> "Linear":
        """Refitted, with a ridge penalty of `stiffness` on moving each slope from where it is.

        Each group of rows has a level of its own, and the result has their mean.
        """
        from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

        count, levels = len(self.slopes), groups.max() + 1
        design = np.hstack([self.standardised(table), np.eye(levels)[groups]])
        start = np.append(self.slopes, np.full(levels, self.level))
        penalties = np.append(np.full(count, stiffness), np.full(levels, 0.01))

        def loss(values: Floats) -> tuple[float, Floats]:
            odds, pull = design @ values, penalties * (values - start)
            misfit = weights @ (np.logaddexp(0, odds) - formed * odds)
            return misfit + pull @ (values - start) / 2, (
                weights * (expit(odds) - formed)
            ) @ design + pull

        def curvature(values: Floats) -> Floats:
            chance = expit(design @ values)
            rooted = design * np.sqrt(weights * chance * (1 - chance))[:, None]
            return rooted.T @ rooted + np.diag(penalties)

        with threadpool_limits(1):
            best = minimize(loss, start, jac=True, hess=curvature, method="trust-exact", tol=0.01).x
        return replace(self, slopes=best[:count], level=best[count:].mean())

    def as_json(self, names: list[str]) -> str:
        """A line per feature, with its PER_FEATURE values."""
        rows = np.column_stack([getattr(self, field) for field in PER_FEATURE])
        lines = [
            f'  "{name}": {[float(f"{value:.4g}") for value in row]}'
            for name, row in zip(names, rows, strict=True)
        ]
        return f'{{"level": {self.level:.3f}, "features": {{\n' + ",\n".join(lines) + "\n}}\n"

    @classmethod
    def from_json(cls, text: str, names: list[str]) -> "Linear":
        stored = json.loads(text)
        units, centres, spreads, slopes = np.array([stored["features"][name] for name in names]).T
        return cls(units, centres, spreads, slopes, stored["level"])
