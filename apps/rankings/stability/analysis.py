from dataclasses import dataclass

import numpy as np

from apps.corpus.models import Corpus
from apps.corpus.scope import Scope
from apps.rankings.base import OnRankedNetwork
from apps.rankings.columns import or_null, subjects
from apps.rankings.journals import rank_files
from apps.rankings.measures import MEASURES
from apps.rankings.methods import stability
from apps.rankings.methods.network import Level, Network
from apps.rankings.methods.scores import UNRANKED, Scores, available
from apps.rankings.settings import RankingSettings
from apps.rankings.stability.tables import RANGES
from apps.runs.analyses import Columns, Plan, Result, Task, in_order
from apps.runs.jobs import register
from apps.runs.models import Run, State
from apps.runs.parameters import seed_setting, setting
from apps.science.arrays import Arrays, Ints
from apps.science.errors import Refusal

PAPERS_PER_PART = 100_000
# Up to this size every measure is resampled after an upload, and beyond it only the default.
MOST_PAPERS_FOR_EVERY_MEASURE = 20_000


@dataclass(frozen=True)
class StabilitySettings(RankingSettings):
    measure: str = setting(
        "influence", "Measure", choices={key: measure.label for key, measure in MEASURES.items()}
    )
    seed: int = seed_setting()


Asked = Task[StabilitySettings]


@register
class RankStability(OnRankedNetwork[StabilitySettings]):
    """The plan ranks. Each part ranks again, on its share of the resamples and the past years."""

    name = "rank_stability"
    title = "Stability of ranks"
    description = "For one measure, each rank's interval from resampling papers, and its history."
    parameters = StabilitySettings
    tables = tuple(RANGES.values())
    filters = frozenset()
    effort = (0.05, 0.85, 0.1)
    part_message = "Resampling papers"

    def default_parameters(self, corpus: Corpus) -> list[StabilitySettings]:
        keys = available(
            cited=corpus.citation_count > 0,
            counted_worldwide=Scope(corpus).publications().filter(times_cited__gt=0).exists(),
            weighted=bool(rank_files(corpus)),
        )
        is_small = corpus.publication_count <= MOST_PAPERS_FOR_EVERY_MEASURE
        return [StabilitySettings(measure=key) for key in (keys if is_small else keys[:1])]

    def shortcomings(self, corpus: Corpus) -> list[str]:
        return []  # those of the rankings

    def prepare(self, task: Asked) -> Plan:
        shared, measure = super().prepare(task).shared, MEASURES[task.parameters.measure]
        scores = Scores(self.network(task, shared))
        if measure.key not in scores.available:
            raise Refusal(f"These papers have no ranking by {measure.in_sentence}.")
        actual = {str(level): scores.ranks(level, measure.key) for level in _levels(task)}
        years = np.array(stability.history_years(scores.network), int)
        parts = max(task.processes, task.snapshot.paper_count // PAPERS_PER_PART)
        return Plan(parts, shared | actual | {"years": years})

    def compute_part(self, task: Asked, shared: Arrays, part: int, parts: int) -> Arrays:
        network, found = self.network(task, shared), {}
        mine = _rounds(shared)[part::parts]
        for done, (kind, number) in enumerate(mine):
            task.progress(done / len(mine), self.part_message)
            for level, ranks in _ranked(task, network, shared, kind, number).items():
                found[f"{level}-{kind}-{number}"] = ranks
        return found

    def finish(self, task: Asked, shared: Arrays, parts: list[Arrays]) -> Result:
        found = {name: ranks for part in parts for name, ranks in part.items()}
        snapshot, tables = task.credited, {}
        for level in _levels(task):
            drawn, past = (
                [
                    found[f"{level}-{kind}-{number}"]
                    for kind, number in _rounds(shared)
                    if kind == of
                ]
                for of in ("resample", "year")
            )
            tables[str(level)] = _ranges(subjects(snapshot, level), shared[level], drawn, past)
        summary = {"years": shared["years"].tolist(), "resamples": stability.REPLICATES}
        return Result(tables, summary)


def stability_runs(rankings: Run) -> dict[str, Run]:
    """By measure, the finished runs that go with a run of the rankings: none of other papers."""
    runs = Run.objects.filter(
        corpus=rankings.corpus_id,
        kind=RankStability.name,
        state=State.DONE,
        method_version=RankStability.version,
        corpus_version=rankings.corpus_version,
        inputs=rankings.inputs,
        parameters__contains=rankings.parameters | {"seed": StabilitySettings.seed},
    )
    return {run.parameters["measure"]: run for run in runs}


def _levels(task: Asked) -> list[Level]:
    return sorted(MEASURES[task.parameters.measure].levels)


def _rounds(shared: Arrays) -> list[tuple[str, int]]:
    """The last year's ranks are the actual ones."""
    past = [("year", year) for year in shared["years"][:-1].tolist()]
    return past + [("resample", number) for number in range(stability.REPLICATES)]


def _ranked(
    task: Asked, network: Network, shared: Arrays, kind: str, number: int
) -> stability.Ranks:
    measure, levels = task.parameters.measure, _levels(task)
    if kind == "year":
        return stability.ranks_in(number, network, measure, levels)
    rows = stability.draw(len(network.years), task.parameters.seed, number)
    return stability.resampled_ranks(
        network, measure, {each: shared[each] for each in levels}, rows
    )


def _ranges(subject: Columns, actual: Ints, drawn: list[Ints], past: list[Ints]) -> Columns:
    best, worst = stability.interval(actual, drawn)
    earlier = past[-stability.YEARS_BACK] if len(past) >= stability.YEARS_BACK else actual * 0
    columns = {
        **subject,
        "rank": actual,
        "best": best,
        "worst": worst,
        "earlier": or_null(earlier),
        "history": np.column_stack([*past, actual]),
    }
    order = np.argsort(actual, kind="stable")
    return in_order(columns, order[actual[order] != UNRANKED])
