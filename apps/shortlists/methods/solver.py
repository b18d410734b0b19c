"""Finds the best set without giving every candidate to the integer programme."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from time import monotonic

import numpy as np

from apps.shortlists.methods.problem import Candidate, Demands, Kind
from apps.shortlists.methods.programme import solve

MOST_SECONDS = 20
# HiGHS takes totals within 1e-6 for equal, and a chance can be smaller than that.
BEST_SCORE = 1e6
# A count outweighs any number of stand-ins, which are avoided only to save rounds.
ONE_COUNTED = 1000
MOST_LEADING = 4000  # admitted for their score alone; past that, only the kinds that call for it


class Solver:
    """Exact, though the programme holds only the best few candidates of each kind.

    The rest of a kind have one stand-in, which scores as the best of them, shares no person with
    anyone and can be taken many times. That only makes the problem easier. So if it has no
    solution, neither has the real one, and a best solution without stand-ins is the real best.
    Where one is taken, more candidates are let in and the programme is solved again.
    """

    def __init__(self, candidates: Iterable[Candidate], demands: Demands) -> None:
        """The candidates include the pinned ones. Their order settles ties."""
        self.candidates = sorted(candidates, key=lambda each: -each.score)
        self._deadline = monotonic() + MOST_SECONDS
        self._leading = 3 * demands.largest_needed
        self._depth: defaultdict[Kind, int] = defaultdict(lambda: 1)

    def best(self, demands: Demands) -> list[Candidate] | None:
        """The set with the highest total score, best first. None if no set meets the demands."""
        highest = (self.candidates and self.candidates[0].score) or 1
        chosen = self._maximise(demands, lambda each: each.score / highest * BEST_SCORE, 0)
        return chosen and sorted(chosen, key=lambda each: -each.score)

    def can_meet(self, demands: Demands) -> bool:
        return self._most(demands, lambda kind: 0) is not None

    def most(self, demands: Demands, count: Callable[[Kind], int]) -> int:
        """The highest sum of `count` over a set that meets the demands, which some set must."""
        highest = self._most(demands, count)
        assert highest is not None
        return highest

    def _most(self, demands: Demands, count: Callable[[Kind], int]) -> int | None:
        if demands.each_person_once:
            chosen = self._maximise(demands, lambda each: ONE_COUNTED * count(each.kind), 1)
            return None if chosen is None else sum(count(each.kind) for each in chosen)
        # Neither people nor scores matter, so a stand-in is as good as the pairs behind it.
        real, rests = self._split(lambda place, rank, each: each in demands.pinned)
        counts = [count(each.kind) for each in (*real, *(rest[0] for rest in rests))]
        taken = solve(demands, real, rests, counts, self._deadline)
        return None if taken is None else int(taken @ counts)

    def _maximise(
        self, demands: Demands, gain: Callable[[Candidate], float], stand_in_cost: float
    ) -> list[Candidate] | None:
        def is_admitted(place: int, rank: int, each: Candidate) -> bool:
            return place < self._leading or rank < self._depth[each.kind] or each in demands.pinned

        while True:
            real, rests = self._split(is_admitted)
            gains = [*map(gain, real), *(gain(rest[0]) - stand_in_cost for rest in rests)]
            taken = solve(demands, real, rests, gains, self._deadline)
            if taken is None:
                return None
            if not taken[len(real) :].any():
                return [real[place] for place in np.flatnonzero(taken)]
            self._leading = min(2 * self._leading, MOST_LEADING)
            admitted = Counter(each.kind for each in real)
            for place in np.flatnonzero(taken[len(real) :]):
                kind = rests[place][0].kind
                self._depth[kind] = 4 * admitted[kind] + 16

    def _split(
        self, is_admitted: Callable[[int, int, Candidate], bool]
    ) -> tuple[list[Candidate], list[list[Candidate]]]:
        """Those admitted, by place in their career stage and rank in their kind; and the rests."""
        real, rests, places, ranks = [], defaultdict(list), Counter[bool](), Counter[Kind]()
        for each in self.candidates:
            if is_admitted(places[each.kind.early_career], ranks[each.kind], each):
                real.append(each)
            else:
                rests[each.kind].append(each)
            places[each.kind.early_career] += 1
            ranks[each.kind] += 1
        return real, list(rests.values())
