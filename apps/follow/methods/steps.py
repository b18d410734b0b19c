"""One step from a set. It reads that set's links and no others."""

from typing import NamedTuple

import numpy as np

from apps.follow.methods.errors import QueryError
from apps.follow.methods.network import Network
from apps.follow.methods.queries import Kind, Part, Step
from apps.science.arrays import Ints, Mask

MOST_LINKS_READ = 5_000_000
SOURCE_BITS = 32


class Edges(NamedTuple):
    """Distinct pairs of rows, from a step's input to what it reached, in order of the latter."""

    keys: Ints  # a pair in one number, which sorts several times as fast as two
    weights: Ints

    @property
    def sources(self) -> Ints:
        return self.keys & (2**SOURCE_BITS - 1)

    @property
    def targets(self) -> Ints:
        return self.keys >> SOURCE_BITS

    def where(self, kept: Mask | Ints) -> "Edges":
        return Edges(self.keys[kept], self.weights[kept])


class Walker:
    """Takes the steps of one query, and refuses one that would read too much before reading it.

    With `self_citations` None, they count between papers and not between people.
    """

    def __init__(self, network: Network, self_citations: bool | None) -> None:
        self.network, self.self_citations = network, self_citations
        self.links_read = 0

    def take(self, step: Step, rows: Ints) -> Edges:
        if step.name != "fr":
            return self._one_way(step, step.name, rows)
        inward, outward = self._one_way(step, "fin", rows), self._one_way(step, "fout", rows)
        keys, here, there = np.intersect1d(inward.keys, outward.keys, True, return_indices=True)
        return Edges(keys, inward.weights[here] + outward.weights[there])

    def _one_way(self, step: Step, name: str, rows: Ints) -> Edges:
        sources, reached = rows, rows
        for lists, allowed in self._route(name, step.of.kind):
            bounds = self.network.lists[f"{lists}.indptr"]
            starts = bounds[reached]
            lengths = bounds[reached + 1] - starts
            total = int(lengths.sum())
            self.spend(total, step)
            places = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(total)
            reached = self.network.lists[f"{lists}.indices"][places]
            kept = allowed[reached]
            sources, reached = np.repeat(sources, lengths)[kept], reached[kept]
        keys = reached.astype(np.int64) << SOURCE_BITS | sources
        if step.kind is step.of.kind:  # nobody is their own follower or co-author
            keys = keys[sources != reached]
        return Edges(*np.unique(keys, return_counts=True))

    def _route(self, name: str, kind: Kind) -> list[tuple[str, Mask]]:
        """The lists to read in turn, each with what may be reached through it."""
        network = self.network
        if name in ("authors", "papers"):
            return [(name, network.people if name == "authors" else network.papers)]
        counted = kind is Kind.PAPER if self.self_citations is None else self.self_citations
        citations = "independent_" * (not counted) + ("citers" if name == "fin" else "references")
        if kind is Kind.PAPER:
            return [(citations, network.papers)]
        between = [] if name == "coauthors" else [(citations, network.small_team_papers)]
        return [("papers", network.small_team_papers), *between, ("authors", network.people)]

    def spend(self, links: int, part: Part) -> None:
        """A member that is compared or ranked costs about as much as a link."""
        self.links_read += links
        if self.links_read > MOST_LINKS_READ:
            raise QueryError(
                f"Here the query would read over {MOST_LINKS_READ:,} links and members, which is "
                "the limit. Start from fewer, as with top(…), or narrow the scope.",
                part.span,
            )
