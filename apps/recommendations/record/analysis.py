from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from apps.corpus.scope import Scope, ScopePart
from apps.recommendations.methods import published
from apps.recommendations.methods.cohort import HORIZON, Cohort
from apps.recommendations.methods.model import drivers, probabilities
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.record import judging
from apps.recommendations.methods.record.baselines import Ranking, baselines
from apps.recommendations.methods.record.lists import Lists
from apps.recommendations.methods.record.strata import strata
from apps.recommendations.methods.scoring import Block, block_count
from apps.recommendations.methods.selection import merged, worth_listing
from apps.recommendations.methods.training import train
from apps.recommendations.record.tables import BREAKDOWN, CALIBRATION, DRIVERS, HITS
from apps.regions.catalogue import shipped_groups
from apps.runs.analyses import Analysis, Columns, Plan, Result, Task
from apps.runs.jobs import register
from apps.runs.parameters import seed_setting
from apps.science.arrays import Arrays, Floats, Ints
from apps.science.errors import Refusal

# The published stack is slow, so beyond this it ranks only the default model's best candidates.
MOST_FOR_PUBLISHED = 500_000


@dataclass(frozen=True)
class RecordSettings:
    seed: int = seed_setting()


Asked = Task[RecordSettings]


def last_complete_year(task: Task[Any]) -> int:
    if task.complete_through is None:
        raise Refusal("No paper in this corpus has a year, so there is no past to learn from.")
    return task.complete_through


@register
class RecommendationRecord(Analysis[RecordSettings]):
    """The plan trains the default model. The last part trains the published one."""

    name = "recommendation_record"
    title = "The recommenders' record"
    description = (
        "Recommendations made three years before the last complete year, and what came true of "
        "them, for both models, Adamic-Adar and chance."
    )
    parameters = RecordSettings
    tables = (HITS, CALIBRATION, BREAKDOWN, DRIVERS)
    inputs = frozenset({ScopePart.UNTIL})
    filters = frozenset({ScopePart.GROUP})
    needs_complete_years = True
    effort = (0.3, 0.35, 0.35)
    part_message = "Making the lists of three years ago"

    def inputs_for(self, scope: Scope, parameters: RecordSettings) -> frozenset[ScopePart]:
        """One run judges every group that ships. Any other needs a run of its own."""
        return (
            self.inputs if tuple(scope.members) in _usual_groups() else self.inputs | self.filters
        )

    def prepare(self, task: Asked) -> Plan:
        year = last_complete_year(task)
        try:
            model = train(task.snapshot, year - HORIZON, task.parameters.seed, task.progress)
        except Refusal as refusal:
            raise Refusal(
                f"The model cannot be checked on {year - HORIZON + 1} to {year}. {refusal}"
            ) from None
        return Plan(block_count(_cohort(task), task.processes) + 1, model)

    def compute_part(self, task: Asked, shared: Arrays, part: int, parts: int) -> Arrays:
        cohort = _cohort(task)
        if part == parts - 1:
            try:
                return published.train(cohort.past, cohort.year, [], task.parameters.seed)
            except Refusal as refusal:
                return {"refusal": np.array(str(refusal))}
        block = Block(cohort.past, cohort, part, parts - 1)
        keys = block.candidates
        chances = probabilities(block.profiles, shared, keys)
        return {"keys": keys, "probability": chances, "merit": block.merit(chances)}

    def finish(self, task: Asked, shared: Arrays, parts: list[Arrays]) -> Result:
        *blocks, stack = parts
        cohort, seed = _cohort(task), task.parameters.seed
        lists = Lists(cohort, [tuple(task.members)] if task.members else _usual_groups())
        scored = merged(blocks)

        def as_listed(keys: Ints, scores: Floats, merit: Floats) -> Ranking:
            """A model is judged by the pairs that a page would have shown, and no others."""
            kept = worth_listing(cohort, keys, scores, merit)
            return Ranking.by(scores[kept], keys[kept], seed)

        ours = as_listed(scored["keys"], scored["probability"], scored["merit"])
        rankings = {judging.DEFAULT: ours}
        if "refusal" not in stack:
            task.progress(0.1, "Ranking with the published model")
            pool = _pool(lists, scored, ours)
            scores = published.scores(cohort, stack, pool)
            rankings[judging.PUBLISHED] = as_listed(pool, scores, np.zeros(len(pool)))
        task.progress(0.5, "Counting what came true")
        rankings[judging.ADAMIC_ADAR], earlier_rates = baselines(lists, seed)
        judge = judging.Judge(lists, rankings, cohort.formed(task.snapshot, cohort.year + HORIZON))
        profiles = Profiles(cohort)
        shares = drivers(profiles, shared, ours.keys[: judging.LIST_LENGTH])
        leading = sorted(shares, key=lambda evidence: -shares[evidence])
        tables = {
            "hits": _columns(judge.hits()),
            "calibration": _columns(judge.calibration(earlier_rates)),
            "breakdown": _columns(judge.breakdown(strata(profiles))),
            "drivers": _columns({"evidence": name, "share": shares[name]} for name in leading),
        }
        summary = {
            "cut_off": cohort.year,
            "year": cohort.year + HORIZON,
            "published_refusal": str(stack.get("refusal", "")),
        }
        return Result({name: table for name, table in tables.items() if table}, summary)


def _usual_groups() -> list[tuple[str, ...]]:
    return [(), *dict.fromkeys(tuple(sorted(group.members)) for group in shipped_groups())]


def _cohort(task: Asked) -> Cohort:
    return Cohort.at(task.snapshot, last_complete_year(task) - HORIZON)


def _pool(lists: Lists, scored: Arrays, ours: Ranking) -> Ints:
    """Every list keeps its own best, so that a small group's is not emptied by the limit."""
    best = np.argsort(-scored["probability"], kind="stable")[:MOST_FOR_PUBLISHED]
    heads = np.concatenate([*lists.admitted(ours.keys, judging.DEEPEST).values()])
    return np.union1d(scored["keys"][best], ours.keys[heads])


def _columns(rows: Iterable[judging.Row]) -> Columns:
    listed = list(rows)
    return {name: [row[name] for row in listed] for name in (listed[0] if listed else ())}
