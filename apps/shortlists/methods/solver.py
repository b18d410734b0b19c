"""The integer programme: one yes or no for each pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from time import monotonic

import numpy as np
from scipy import sparse

from apps.science.arrays import Ints
from apps.science.errors import Refusal
from apps.shortlists.methods.problem import Candidate, Demands, Kind

MOST_SECONDS = 20
# HiGHS takes totals within 1e-6 for equal, and a chance can be smaller than that.
BEST_SCORE = 1e6
# A count outweighs any number of stand-ins, which are avoided only to save rounds.
ONE_COUNTED = 1000
OPTIMAL, INFEASIBLE = 0, 2


class Solver:
    """Exact, though the programme holds only the best few candidates of each kind.

    The rest of a kind have one stand-in, which scores as the best of them, shares no person with
    anyone and can be taken many times. That only makes the problem easier. So if it has no
    solution, neither has the real one, and a best solution without stand-ins is the real best.
    Where one is taken, its kind is let in whole and the programme is solved again.
    """

    def __init__(self, candidates: Iterable[Candidate], demands: Demands) -> None:
        """The candidates include the pinned ones. Their order settles ties."""
        self.candidates = sorted(candidates, key=lambda each: -each.score)
        self._deadline = monotonic() + MOST_SECONDS
        self._admitted: list[Candidate] = []
        self._waiting: defaultdict[Kind, list[Candidate]] = defaultdict(list)
        seen: Counter[Kind] = Counter()
        leading = 3 * demands.largest_needed
        for place, each in enumerate(self.candidates):
            seen[each.kind] += 1
            is_first = place < leading or seen[each.kind] <= 2 or each in demands.pinned
            (self._admitted if is_first else self._waiting[each.kind]).append(each)

    def best(self, demands: Demands) -> list[Candidate] | None:
        """The set with the highest total score, best first. None if no set meets the demands."""
        highest = (self.candidates and self.candidates[0].score) or 1
        chosen = self._maximise(demands, lambda each: each.score / highest * BEST_SCORE, 0)
        return chosen and sorted(chosen, key=lambda each: -each.score)

    def can_meet(self, demands: Demands) -> bool:
        return self._maximise(demands, lambda each: 0, 1) is not None

    def most(self, demands: Demands, count: Callable[[Candidate], int]) -> int:
        """The highest sum of `count` over a set that meets the demands, which some set must."""
        chosen = self._maximise(demands, lambda each: ONE_COUNTED * count(each), 1)
        assert chosen is not None
        return sum(map(count, chosen))

    def _maximise(
        self, demands: Demands, gain: Callable[[Candidate], float], stand_in_cost: float
    ) -> list[Candidate] | None:
        while True:
            real, rests = self._admitted, list(self._waiting.values())
            gains = [*map(gain, real), *(gain(rest[0]) - stand_in_cost for rest in rests)]
            taken = _solve(demands, real, rests, gains, self._deadline - monotonic())
            if taken is None:
                return None
            if not taken[len(real) :].any():
                return [real[place] for place in np.flatnonzero(taken)]
            for place in np.flatnonzero(taken[len(real) :]):
                self._admitted += self._waiting.pop(rests[place][0].kind)


def _solve(
    demands: Demands,
    real: list[Candidate],
    rests: list[list[Candidate]],
    gains: list[float],
    seconds: float,
) -> Ints | None:
    """How many times each real candidate is taken, and then each stand-in."""
    from scipy.optimize import Bounds, LinearConstraint, milp

    kinds = [each.kind for each in real] + [rest[0].kind for rest in rests]
    if not kinds:
        is_met = not (demands.at_least or demands.countries or demands.early_career)
        return np.zeros(0, int) if is_met else None
    at_most = np.inf if demands.at_most is None else demands.at_most
    constraints = [
        LinearConstraint(np.ones(len(kinds)), demands.at_least, at_most),
        LinearConstraint([kind.early_career for kind in kinds], demands.early_career),
        *(
            LinearConstraint([code in kind.countries for kind in kinds], 1)
            for code in sorted(demands.countries)
        ),
    ]
    if demands.each_person_once:
        constraints.append(LinearConstraint(_seats(real, len(kinds)), ub=1))
    bounds = Bounds(
        [each in demands.pinned for each in real] + [0] * len(rests),
        [1] * len(real) + [len(rest) for rest in rests],
    )
    result = milp(
        np.negative(gains),
        integrality=1,
        bounds=bounds,
        constraints=constraints,
        options={"mip_rel_gap": 0, "time_limit": max(seconds, 0)},
    )
    if result.status not in (OPTIMAL, INFEASIBLE):
        raise Refusal(
            f"The best set could not be proved within {MOST_SECONDS} seconds. "
            "Use fewer rules or narrower filters."
        )
    return np.rint(result.x).astype(int) if result.status == OPTIMAL else None


def _seats(pairs: list[Candidate], columns: int) -> sparse.csr_array:
    """People by pairs. People are numbered as they appear, so that their ids settle no tie."""
    numbers: dict[int, int] = {}
    people = [numbers.setdefault(person, len(numbers)) for a, b, *_ in pairs for person in (a, b)]
    places = np.repeat(np.arange(len(pairs)), 2)
    return sparse.csr_array((np.ones(len(people)), (people, places)), (len(numbers), columns))
