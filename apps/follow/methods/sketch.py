"""A few of an answer's members, traced back step by step to where the query started."""

from collections import defaultdict
from statistics import mean
from typing import NamedTuple

import numpy as np

from apps.follow.methods.evaluation import Arrival, Selection, among
from apps.follow.methods.network import Network
from apps.follow.methods.queries import Kind

ENOUGH_IN_A_COLUMN = 6
MOST_STEPS_BACK = 4


class Dot(NamedTuple):
    kind: Kind
    row: int
    column: int  # how many steps before the answer


class Line(NamedTuple):
    source: Dot
    target: Dot
    step: str
    weight: int


class Sketch(NamedTuple):
    heights: dict[Dot, float]  # from 0, at the top, to 1
    lines: list[Line]


def sketch(network: Network, answer: Selection, rows: list[int]) -> Sketch:
    """Every dot that a step reached has a line by each such step, within MOST_STEPS_BACK."""
    last = [Dot(answer.kind, row, 0) for row in rows]
    lines: dict[Line, None] = {}
    reached = {answer: set(rows)}
    for column in range(MOST_STEPS_BACK):
        origins: dict[Selection, set[int]] = defaultdict(set)
        for found, shown in reached.items():
            for arrival in found.arrivals:
                for source, target, weight in _edges_to(network, arrival, sorted(shown)):
                    origins[arrival.origin].add(source)
                    start = Dot(arrival.origin.kind, source, column + 1)
                    end = Dot(found.kind, target, column)
                    lines[Line(start, end, arrival.step.name, weight)] = None
        reached = origins
    drawn = _starts_in_first_column(list(lines))
    return Sketch(_heights(last, drawn), drawn)


def _edges_to(network: Network, arrival: Arrival, rows: list[int]) -> list[tuple[int, int, int]]:
    """From few sources: those that carry the most weight, and enough to reach every row."""
    edges = arrival.edges.where(among(arrival.edges.targets, rows))
    sources, place = np.unique(edges.sources, return_inverse=True)
    counts = network.counts(arrival.origin.kind)[sources]
    by_merit = np.lexsort((-counts, -np.bincount(place, edges.weights, len(sources))))
    best_first = edges.where(np.argsort(np.argsort(by_merit)[place], kind="stable"))
    needed = best_first.sources[np.unique(best_first.targets, return_index=True)[1]]
    chosen = np.union1d(needed, sources[by_merit[:ENOUGH_IN_A_COLUMN]])
    kept = edges.where(np.isin(edges.sources, chosen))
    columns = (kept.sources.tolist(), kept.targets.tolist(), kept.weights.tolist())
    return list(zip(*columns, strict=True))


def _starts_in_first_column(lines: list[Line]) -> list[Line]:
    """A start that paths of different lengths leave from is still one dot."""
    first = max((line.source.column for line in lines), default=0)
    reached = {line.target for line in lines}
    moved = (
        line if line.source in reached else line._replace(source=line.source._replace(column=first))
        for line in lines
    )
    return list(dict.fromkeys(moved))


def _heights(last: list[Dot], lines: list[Line]) -> dict[Dot, float]:
    """Evenly spaced, each column in the order of the dots that it leads to."""
    heights = {dot: (place + 0.5) / len(last) for place, dot in enumerate(last)}
    for column in sorted({line.source.column for line in lines}):
        pulls = defaultdict(list)
        for line in lines:
            if line.source.column == column:
                pulls[line.source].append(heights[line.target])
        dots = sorted(pulls, key=lambda dot: (mean(pulls[dot]), dot))
        heights |= {dot: (place + 0.5) / len(dots) for place, dot in enumerate(dots)}
    return heights
