"""The integer programme: one yes or no for each pair, and a count for each stand-in."""

from collections.abc import Sequence
from time import monotonic

import numpy as np
from scipy import sparse

from apps.science.arrays import Ints
from apps.science.errors import Refusal
from apps.shortlists.methods.problem import Candidate, Demands

OPTIMAL, INFEASIBLE = 0, 2


def solve(
    demands: Demands,
    real: list[Candidate],
    rests: list[list[Candidate]],
    gains: Sequence[float],
    deadline: float,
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
        -np.array(gains, float),
        integrality=1,
        bounds=bounds,
        constraints=constraints,
        # Presolving takes longer than it saves on these programmes.
        options={"mip_rel_gap": 0, "presolve": False, "time_limit": max(deadline - monotonic(), 0)},
    )
    if result.status not in (OPTIMAL, INFEASIBLE):
        raise Refusal(
            "The best set could not be proved in time. Add grants, or use fewer rules or narrower "
            "filters."
        )
    return np.rint(result.x).astype(int) if result.status == OPTIMAL else None


def _seats(pairs: list[Candidate], columns: int) -> sparse.csr_array:
    """People by pairs. People are numbered as they appear, so that their ids settle no tie."""
    numbers: dict[int, int] = {}
    people = [numbers.setdefault(person, len(numbers)) for a, b, *_ in pairs for person in (a, b)]
    places = np.repeat(np.arange(len(pairs)), 2)
    return sparse.csr_array((np.ones(len(people)), (people, places)), (len(numbers), columns))
