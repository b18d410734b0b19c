"""The sets that a query stands for, with the edges that led to their members."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from apps.follow.methods.network import Network
from apps.follow.methods.queries import WEIGHT, Combined, Kind, Named, Part, Step, Top, Within
from apps.follow.methods.steps import Edges, Walker
from apps.science.arrays import Floats, Ints, Mask


def among(rows: Ints, others: Ints | list[int]) -> Mask:
    """By a table, which is quickest for such small numbers."""
    return np.isin(rows, np.asarray(others, np.int64), kind="table")


class Facts(Protocol):
    """What a query needs to know beyond the links."""

    def rows(self, part: Named | Within) -> Ints:
        """Those whom the part stands for, in rising order."""

    def scores(self, of: Part, measure: str, rows: Ints) -> Floats:
        """Their values in a ranking, and NaN where one is unknown."""


@dataclass(frozen=True, eq=False)
class Arrival:
    """The edges by which one step reached members of a set."""

    step: Step
    origin: "Selection"
    edges: Edges


@dataclass(frozen=True, eq=False)
class Selection:
    kind: Kind
    rows: Ints  # in the snapshot, rising
    arrivals: tuple[Arrival, ...] = ()
    values: Floats | None = None  # by which `top` chose them

    @cached_property
    def edges(self) -> dict[tuple[str, Kind], Edges]:
        """By step and the kind it started from. One that two steps both took counts once."""
        found: dict[tuple[str, Kind], Edges] = {}
        for arrival in self.arrivals:
            relation, edges = (arrival.step.name, arrival.origin.kind), arrival.edges
            if relation in found:
                edges = Edges(*map(np.concatenate, zip(found[relation], edges, strict=True)))
                edges = edges.where(np.unique(edges.keys, return_index=True)[1])
            found[relation] = edges
        return found

    @cached_property
    def weights(self) -> Ints:
        """For each member, the sum of the weights of the edges that reached it."""
        total = np.zeros(len(self.rows), np.int64)
        for edges in self.edges.values():
            targets = edges.targets
            firsts = _firsts(targets)
            places = np.searchsorted(self.rows, targets[firsts])
            total[places] += np.add.reduceat(edges.weights, firsts)
        return total


def _firsts(ordered: Ints) -> Ints:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.diff(ordered, prepend=-1))


def _arriving_at(rows: Ints, arrivals: tuple[Arrival, ...]) -> tuple[Arrival, ...]:
    return tuple(
        Arrival(each.step, each.origin, each.edges.where(among(each.edges.targets, rows)))
        for each in arrivals
    )


@dataclass
class Evaluation:
    """The parts of one query. A part that is written twice is worked out once."""

    network: Network
    facts: Facts
    self_citations: bool | None = None
    known: dict[Part, Selection] = field(default_factory=dict)
    tied: dict[Top, int] = field(default_factory=dict)  # left out, though equal to the last kept
    unranked: dict[Top, int] = field(default_factory=dict)

    @cached_property
    def _walker(self) -> Walker:
        return Walker(self.network, self.self_citations)

    def of(self, whole: Part) -> Selection:
        # Names first, so that a mistaken one is reported before any step is taken.
        for part in sorted(whole.parts(), key=lambda part: not isinstance(part, Named)):
            if part not in self.known:
                self.known[part] = self._select(part)
        return self.known[whole]

    def values(self, part: Part, measure: str) -> Floats:
        found = self.known[part]
        if isinstance(part, Top) and part.measure == measure and found.values is not None:
            return found.values
        if measure == WEIGHT:
            return found.weights.astype(float)
        return self.facts.scores(part, measure, found.rows)

    def order(self, found: Selection, values: Floats | None, count: int | None) -> Ints:
        """The first places in `found.rows`: by value, weight, citations or papers, and row."""
        keys: list[Any] = [-(found.weights << 32 | self.network.counts(found.kind)[found.rows])]
        if values is not None:
            keys.append(np.where(np.isnan(values), np.inf, -values))
        places = np.arange(len(found.rows))
        if count and count < len(places):  # sorting them all would take most of a request
            places = np.flatnonzero(keys[-1] <= np.partition(keys[-1], count - 1)[count - 1])
        return places[np.lexsort([key[places] for key in keys])][:count]

    def _select(self, part: Part) -> Selection:
        if isinstance(part, Step):
            origin = self.known[part.of]
            edges = self._walker.take(part, origin.rows)
            targets = edges.targets
            return Selection(part.kind, targets[_firsts(targets)], (Arrival(part, origin, edges),))
        if isinstance(part, Combined):
            left, right = self.known[part.left], self.known[part.right]
            self._walker.spend(len(left.rows) + len(right.rows), part)
            return _combine(part.sign, left, right)
        if isinstance(part, Top):
            return self._top(part)
        assert isinstance(part, Named | Within)
        return Selection(part.kind, self.facts.rows(part))

    def _top(self, part: Top) -> Selection:
        found = self.known[part.of]
        self._walker.spend(len(found.rows), part)
        values = self.values(part.of, part.measure)
        best = self.order(found, values, part.count)
        best = best[~np.isnan(values[best])]
        if unranked := int(np.isnan(values).sum()):
            self.unranked[part] = unranked
        last = values[best[-1]] if len(best) else np.nan
        if tied := int((values == last).sum() - (values[best] == last).sum()):
            self.tied[part] = tied
        best.sort()
        rows = found.rows[best]
        return Selection(part.kind, rows, _arriving_at(rows, found.arrivals), values[best])


def _combine(sign: str, left: Selection, right: Selection) -> Selection:
    if sign == "|":
        rows = np.concatenate([left.rows, right.rows[~among(right.rows, left.rows)]])
        return Selection(left.kind, np.sort(rows), left.arrivals + right.arrivals)
    rows = left.rows[among(left.rows, right.rows) == (sign == "&")]
    arrivals = left.arrivals + (right.arrivals if sign == "&" else ())
    return Selection(left.kind, rows, _arriving_at(rows, arrivals))
