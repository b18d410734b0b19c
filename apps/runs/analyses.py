"""An analysis: a job whose steps are functions of the snapshot, and whose result is tables."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import IO, Any, ClassVar, Generic, TypeVar

import numpy as np
from django.conf import settings

from apps.corpus.bulk import copy_rows, refresh_statistics, without_cycle_collection
from apps.corpus.index.suggesting import selects_nothing
from apps.corpus.models import Corpus
from apps.corpus.scope import Scope, ScopePart
from apps.corpus.selection import scoped_snapshot
from apps.corpus.topic import parse_topic
from apps.runs.jobs import Job, Progress, Work, jobs
from apps.runs.models import Stage
from apps.runs.services import RunRequest
from apps.runs.tables import ResultTable
from apps.science.arrays import Arrays, Ints
from apps.science.errors import Refusal
from apps.science.snapshot import Snapshot

P = TypeVar("P")

Columns = Mapping[str, Any]  # each a list or an array, which may be masked where it is null
ROWS_AT_A_TIME = 50_000


@dataclass(frozen=True)
class Task(Generic[P]):
    """All that an analysis may look at."""

    snapshot: Snapshot  # already cut to the topic, and to the years that are inputs
    parameters: P
    members: list[str]  # the group's countries, where the group is an input
    complete_through: int | None  # where the analysis needs complete years
    progress: Progress
    processes: int = 1  # that can work at once; it may shape a plan, and never a result
    inputs: Mapping[str, Any] = field(default_factory=dict)  # with any that `request` adds

    @cached_property
    def credited(self) -> Snapshot:
        """Kept, since leaving out even one retracted paper copies the whole snapshot."""
        return self.snapshot.credited


@dataclass(frozen=True)
class Plan:
    parts: int = 0
    shared: Arrays = field(default_factory=dict)  # given to every part and to `finish`


@dataclass(frozen=True)
class Result:
    # By table, then by model field, in the table's own order. Tables that share a model are
    # views of the same rows, which are given once.
    tables: Mapping[str, Columns]
    summary: dict[str, Any] = field(default_factory=dict)


def in_order(columns: Columns, rows: Ints) -> Columns:
    """The chosen rows of every column."""
    return {
        name: values[rows] if isinstance(values, np.ndarray) else [values[r] for r in rows.tolist()]
        for name, values in columns.items()
    }


def as_arrays(value: Any) -> Arrays:
    """A JSON value in the form in which a part hands on its result."""
    return {"json": np.array(json.dumps(value))}


def from_arrays(arrays: Arrays) -> Any:
    return json.loads(arrays["json"].item())


class Analysis(Job, Generic[P]):
    """Subclasses implement `finish`, and also `prepare` and `compute_part` if they fan out."""

    description: ClassVar[str]
    parameters: type[P]
    tables: ClassVar[tuple[ResultTable, ...]]
    inputs: ClassVar[frozenset[ScopePart]]  # a change needs a new run, as one of topic always does
    filters: ClassVar[frozenset[ScopePart]] = frozenset()  # applied to stored rows
    needs_complete_years: ClassVar[bool] = False
    companions: ClassVar[tuple[str, ...]] = ()  # analyses that its page shows, and starts with it

    def prepare(self, task: Task[P]) -> Plan:
        return Plan()

    def compute_part(self, task: Task[P], shared: Arrays, part: int, parts: int) -> Arrays:
        raise NotImplementedError(f"{self.name} planned parts but does not compute them")

    @abstractmethod
    def finish(self, task: Task[P], shared: Arrays, parts: list[Arrays]) -> Result: ...

    def default_scopes(self, corpus: Corpus) -> list[Scope]:
        """What is computed after each upload, with each of the `default_parameters`."""
        return [Scope(corpus)]

    def default_parameters(self, corpus: Corpus) -> list[P]:
        return [self.parameters()]

    def shortcomings(self, corpus: Corpus) -> list[str]:
        """What this analysis lacks in a corpus, each as a sentence."""
        run = self.request(Scope(corpus)).existing()
        return [run.message] if run and run.refused else []

    def inputs_for(self, scope: Scope, parameters: P) -> frozenset[ScopePart]:
        """For an analysis in which a part of the scope is only sometimes an input."""
        return self.inputs

    def request(self, scope: Scope, parameters: P | None = None) -> RunRequest:
        usual: Any = self.parameters()
        chosen: Any = parameters or usual
        parts = {
            ScopePart.GROUP: scope.members,
            ScopePart.SINCE: scope.since,
            ScopePart.UNTIL: scope.until,
            ScopePart.ABOUT: scope.about and scope.about.key,
        }
        used = self.inputs_for(scope, chosen) | {ScopePart.ABOUT}
        inputs = {str(part): parts[part] for part in used if parts[part]}
        derived = {}
        if self.needs_complete_years and (complete := scope.corpus.complete_through):
            derived["complete_through"] = min(complete, scope.until or complete)
        return RunRequest(self, scope.corpus, inputs, asdict(chosen), asdict(usual), derived)

    def table(self, name: str) -> ResultTable:
        for table in self.tables:
            if table.name == name:
                return table
        names = ", ".join(table.name for table in self.tables)
        raise Refusal(f"{self.name} has no table {name!r}. Its tables are {names}.")

    def plan(self, work: Work) -> list[Any]:
        plan = self.prepare(self._task(work))
        _write(work.output, plan.shared)
        return [[part, plan.parts] for part in range(plan.parts)]

    def execute_part(self, work: Work, part: Any) -> None:
        (shared,) = _read(work, Stage.PLAN)
        _write(work.output, self.compute_part(self._task(work), shared, *part))

    @without_cycle_collection()
    def combine(self, work: Work) -> dict[str, Any]:
        (shared,) = _read(work, Stage.PLAN)
        result = self.finish(self._task(work), shared, _read(work, Stage.PART))
        work.progress(0.9, "Storing the result")
        for name, columns in result.tables.items():
            model = self.table(name).model
            rows = ((work.run.pk, number, *row) for number, row in enumerate(_rows(columns), 1))
            copy_rows(model, ["run", "row", *columns], rows)
            refresh_statistics(model, "run_id")
        return result.summary

    def _task(self, work: Work) -> Task[P]:
        run, inputs = work.run, work.run.inputs
        if run.method_version != self.version:
            raise Refusal("Scholarweb was upgraded after this run was requested. Start it again.")
        about = parse_topic(inputs[ScopePart.ABOUT]) if ScopePart.ABOUT in inputs else None
        since, until = inputs.get(ScopePart.SINCE), inputs.get(ScopePart.UNTIL)
        snapshot = scoped_snapshot(run.corpus, run.corpus_version, about, since, until)
        if not snapshot.paper_count:
            if about and not Scope(run.corpus, about=about).topic_paper_ids:
                raise Refusal(selects_nothing(run.corpus, about))
            topic = " in this topic" if about else ""
            years = " from these years" if since or until else ""
            raise Refusal(f"This corpus has no papers{topic}{years}.")
        return Task(
            snapshot,
            self.parameters(**run.parameters),
            inputs.get(ScopePart.GROUP, []),
            inputs.get("complete_through"),
            work.progress,
            settings.LOCAL_PROCESSES,
            inputs,
        )


def analyses() -> dict[str, Analysis[Any]]:
    return {name: job for name, job in sorted(jobs().items()) if isinstance(job, Analysis)}


def _rows(columns: Columns) -> Iterator[tuple[Any, ...]]:
    for start in range(0, max(map(len, columns.values()), default=0), ROWS_AT_A_TIME):
        some = [values[start : start + ROWS_AT_A_TIME] for values in columns.values()]
        yield from zip(*(v.tolist() if isinstance(v, np.ndarray) else v for v in some), strict=True)


def _write(file: IO[bytes], arrays: Arrays) -> None:
    np.savez(file, allow_pickle=False, **arrays)


def _read(work: Work, stage: Stage) -> list[Arrays]:
    return [dict(np.load(file)) for file in work.outputs(stage)]
