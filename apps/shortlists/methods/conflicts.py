"""Which demands cannot hold together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from apps.shortlists.methods.problem import Demands
from apps.shortlists.methods.solver import Solver

Part = tuple[str, Any]  # a field of Demands and its value, or a share of that if it is a set


@dataclass(frozen=True)
class Conflict:
    """Demands that no set meets, though one does once any rule or pin among them is dropped."""

    demands: Demands
    # How near the others let one count come: the most early-career pairs, or else the most
    # pairs, or else the fewest pairs. None if no count is in the conflict.
    nearest: int | None = None
    # The number of pairs to ask for instead. It heeds rules that would be the next to conflict.
    advised: int | None = None


def find_conflict(solver: Solver, demands: Demands) -> Conflict:
    """Call it only with demands that cannot be met."""
    present = {code for each in solver.candidates for code in each.kind.countries}
    if solver.candidates and (absent := demands.countries - present):
        return Conflict(Demands(countries=absent))

    def holds(parts: list[Part]) -> bool:
        return solver.can_meet(_joined(parts))

    pins = [("pinned", frozenset([each])) for each in solver.candidates if each in demands.pinned]
    # Of several conflicts, the one found is the one that ends earliest in this list.
    rules = ("at_least", "each_person_once", "at_most", "countries", "early_career")
    parts = _minimal([], [*((name, getattr(demands, name)) for name in rules), *pins], holds)
    found = _joined(parts)
    if found.countries and found.at_most is None:  # particular members are at fault, not how many
        others = [part for part in parts if part[0] != "countries"]
        members: list[Part] = [("countries", frozenset([code])) for code in sorted(found.countries)]
        found = _joined(others + _minimal(others, members, holds))
    nearest = _nearest(solver, found)
    wider = found
    if found.at_least and not (found.pinned or found.countries or found.early_career):
        wider = replace(found, each_person_once=demands.each_person_once)
    elif found.at_most is not None and not (found.each_person_once or found.early_career):
        wider = replace(found, countries=demands.countries, pinned=demands.pinned)
    return Conflict(found, nearest, nearest if wider == found else _nearest(solver, wider))


def _joined(parts: list[Part]) -> Demands:
    values: dict[str, Any] = {}
    for name, value in parts:
        values[name] = values[name] | value if name in values else value
    return Demands(**values)


def _minimal(
    given: list[Part], parts: list[Part], holds: Callable[[list[Part]], bool]
) -> list[Part]:
    """A minimal list of `parts` that fails with `given`, by halving. `given` alone must hold."""
    if len(parts) == 1:
        return parts
    first, second = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    if not holds(given + first):
        return _minimal(given, first, holds)
    needed = _minimal(given + first, second, holds)
    return _minimal(given + needed, first, holds) + needed if holds(given + needed) else needed


def _nearest(solver: Solver, found: Demands) -> int | None:
    if found.early_career:
        limit = found.at_most or found.largest_needed
        others = replace(found, early_career=0, at_most=limit)
        return solver.most(others, lambda kind: kind.early_career)
    if found.at_least:
        return solver.most(replace(found, at_least=0, at_most=found.at_least), lambda kind: 1)
    if found.at_most is not None:
        return -solver.most(replace(found, at_most=None), lambda kind: -1)
    return None
