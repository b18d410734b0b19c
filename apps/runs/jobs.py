"""What a kind of background work must provide, and the registry of those kinds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import IO, Any, ClassVar, TypeVar

from django.core.files.storage import default_storage
from django.utils.module_loading import autodiscover_modules

from apps.corpus.models import Role
from apps.runs.models import Run, Stage, Step

Progress = Callable[[float, str], None]
J = TypeVar("J", bound="type[Job]")


def stretch(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a piece of work that spans only `start` to `end` of the whole."""
    return lambda share, message: progress(start + (end - start) * share, message)


def output_name(run: Run, step: Step) -> str:
    return f"{run.folder}/{step.pk}"


@dataclass(frozen=True)
class Work:
    """What a job is given for one step."""

    run: Run
    output: IO[bytes]  # kept for the run's later steps
    progress: Progress  # share of this step done, and what it is doing; raises once cancelled

    def outputs(self, stage: Stage) -> Iterator[IO[bytes]]:
        """What the steps of an earlier stage wrote, in the order of the plan."""
        for step in list(self.run.steps.filter(stage=stage)):
            with default_storage.open(output_name(self.run, step)) as file:
                yield file


class Job(ABC):
    """A plan, parts that may run anywhere and more than once, and a step that combines them."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int] = 1  # raise it when the same inputs would give another result
    role: ClassVar[Role] = Role.ANALYST  # needed to start, cancel or retry it
    effort: ClassVar[tuple[float, float, float]] = (0, 0, 1)  # each stage's share of the bar
    forkable: ClassVar[bool] = False  # its plan starts no thread pool, which a fork would break
    part_message: ClassVar[str] = "Working"

    def plan(self, work: Work) -> list[Any]:
        """One JSON value for each part."""
        return []

    def execute_part(self, work: Work, part: Any) -> None:
        """Write to `work.output` and change nothing else."""
        raise NotImplementedError(f"{self.name} planned parts but does not execute them")

    @abstractmethod
    def combine(self, work: Work) -> dict[str, Any]:
        """Publish the result and return its summary. Runs inside one transaction."""


_registered: dict[str, Job] = {}


def register(job: J) -> J:
    """Class decorator, for use in an app's `analysis.py` or `job.py`."""
    _registered[job.name] = job()
    return job


@cache
def jobs() -> dict[str, Job]:
    autodiscover_modules("job", "analysis")
    return _registered
