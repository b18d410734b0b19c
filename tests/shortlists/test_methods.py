"""The solver, the sieve and the conflicts, against trying every set."""

import random
from dataclasses import fields, replace
from itertools import combinations, compress
from math import inf

import pytest

from apps.science.errors import Refusal
from apps.shortlists.methods import Candidate, Demands, Kind, Sieve, Solver, find_conflict
from apps.shortlists.methods import solver as solving
from apps.shortlists.methods.programme import solve

PLAIN = Kind(frozenset(), False)


def instance(seed, people, pairs, most_grants):
    """Candidates, best first, and demands. The first people are hubs on the best pairs."""
    draw = random.Random(seed)
    homes = [
        set(draw.choices("ABCD", [6, 3, 2, 1], k=draw.choice([1, 1, 2]))) for _ in range(people)
    ]
    young = [draw.random() < 0.2 for _ in range(people)]
    required = frozenset(draw.sample("ABCD", draw.randint(0, 4)))
    candidates = [
        Candidate(
            a,
            b,
            draw.randint(1, 20) * 1e-9 * (5 if a < 2 else 1),
            Kind(required & (homes[a] | homes[b]), young[a] or young[b]),
        )
        for a, b in draw.sample(list(combinations(range(people), 2)), pairs)
    ]
    grants = draw.randint(1, most_grants)
    pinned = frozenset(draw.sample(candidates, draw.choice([0, 0, 1, 2])))
    demands = Demands(
        grants, grants, required, draw.random() < 0.8, draw.randint(0, grants), pinned
    )
    return sorted(candidates, key=lambda each: -each.score), demands


def meets(chosen, demands):
    people = [person for each in chosen for person in (each.a, each.b)]
    return (
        demands.at_least <= len(chosen) <= (demands.at_most or len(chosen))
        and demands.pinned <= set(chosen)
        and demands.countries <= {code for each in chosen for code in each.kind.countries}
        and not (demands.each_person_once and len(set(people)) < len(people))
        and sum(each.kind.early_career for each in chosen) >= demands.early_career
    )


def total(chosen):
    return sum(each.score for each in chosen)


def sifted(candidates, demands):
    sieve = Sieve(demands)
    return [each for each in candidates if each in demands.pinned or sieve.keeps(each)]


def test_the_set_is_the_best_of_all_sets():
    solved = shortened = 0
    for seed in range(140):
        candidates, demands = instance(seed, *((14, 36, 3) if seed % 2 else (22, 130, 2)))
        kept = sifted(candidates, demands)
        chosen = Solver(kept, demands).best(demands)
        sets = [s for s in combinations(candidates, demands.at_most) if meets(s, demands)]
        assert (chosen is not None) == bool(sets), seed
        if sets:
            assert meets(chosen, demands), seed
            assert total(chosen) == pytest.approx(max(map(total, sets)), rel=1e-9, abs=0), seed
            solved += 1
            shortened += len(kept) < len(candidates)
    assert solved > 60
    assert shortened > 20


def test_stand_ins_change_no_optimum():
    """Against the programme over every candidate, where there are too many sets to try."""
    solved = 0
    for seed in range(25):
        candidates, demands = instance(seed, 90, 900, 8)
        hubs_first = [each._replace(score=each.score / (1 + each.a) ** 2) for each in candidates]
        demands = replace(demands, pinned=frozenset(), each_person_once=True)
        chosen = Solver(hubs_first, demands).best(demands)
        taken = solve(demands, hubs_first, [], [each.score * 1e13 for each in hubs_first], inf)
        assert (chosen is None) == (taken is None), seed
        if chosen:
            assert meets(chosen, demands), seed
            assert total(chosen) == pytest.approx(total(compress(hubs_first, taken)), 1e-9, 0), seed
            solved += 1
    assert solved > 15


def one_fewer(demands):
    for field in fields(demands):
        value = getattr(demands, field.name)
        if field.name == "pinned":
            yield from (replace(demands, pinned=value - {pin}) for pin in value)
        elif value != field.default:
            yield replace(demands, **{field.name: field.default})


def test_a_conflict_cannot_be_met_and_has_no_rule_to_spare():
    shapes = set()
    for seed in range(150):
        candidates, demands = instance(seed, 8, 8, 4)
        solver = Solver(sifted(candidates, demands), demands)
        if solver.best(demands) is not None:
            continue
        conflict = find_conflict(solver, demands)
        found = conflict.demands
        every_set = [s for size in range(9) for s in combinations(candidates, size)]
        assert not any(meets(each, found) for each in every_set), seed
        for easier in one_fewer(found):
            assert any(meets(each, easier) for each in every_set), seed
        if found.early_career:
            others = [s for s in every_set if meets(s, replace(found, early_career=0))]
            assert conflict.nearest == max(sum(e.kind.early_career for e in s) for s in others)
        elif found.at_least:
            others = [s for s in every_set if meets(s, replace(found, at_least=0))]
            assert conflict.nearest == max(map(len, others))
        elif found.at_most:
            others = [s for s in every_set if meets(s, replace(found, at_most=None))]
            assert conflict.nearest == min(map(len, others))
        shapes.add(tuple(bool(getattr(found, field.name)) for field in fields(found)))
    assert len(shapes) > 8


def test_a_pair_far_down_the_list_is_found_when_all_above_it_share_a_person():
    star = [Candidate(0, other, 1 - other / 1000, PLAIN) for other in range(1, 500)]
    last = Candidate(600, 601, 0.001, PLAIN)
    demands = Demands(2, 2, each_person_once=True)
    assert Solver([*star, last], demands).best(demands) == [star[0], last]
    assert sifted([*star, last], demands) == [*star[:3], last]


def test_the_sieve_keeps_the_first_pair_that_the_others_cannot_block():
    apart = [Candidate(n, n + 100, 1 - n / 10, PLAIN) for n in range(5)]
    blocker = Candidate(0, 1, 9, Kind(frozenset(), True))
    demands = Demands(2, 2, each_person_once=True)
    kept = sifted([blocker, *apart], demands)
    assert kept == [blocker, *apart[:3]]
    assert Solver(kept, demands).best(demands) == [blocker, apart[2]]


def test_ids_settle_no_tie():
    candidates, _ = instance(3, 14, 60, 3)
    tied = [each._replace(score=1.0) for each in candidates]
    renumbered = [each._replace(a=900 - 7 * each.a, b=900 - 7 * each.b) for each in tied]
    demands = Demands(5, 5, each_person_once=True)
    first, second = (
        [pairs.index(each) for each in Solver(pairs, demands).best(demands)]
        for pairs in (tied, renumbered)
    )
    assert first == second


def test_a_set_that_is_not_proved_best_is_not_given(monkeypatch):
    monkeypatch.setattr(solving, "MOST_SECONDS", 0)
    candidates, _ = instance(1, 40, 300, 3)
    demands = Demands(15, 15, each_person_once=True)
    with pytest.raises(Refusal, match="could not be proved"):
        Solver(candidates, demands).best(demands)
