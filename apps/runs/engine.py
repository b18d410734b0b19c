"""Executes the steps of runs. Any number of processes may call `advance` on one run.

A step's state is its row, and a process that executes it holds its advisory lock. So a task
delivered twice finds nothing to do, and the step of a killed process is free to be taken again.
"""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from tempfile import TemporaryFile
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import InterfaceError, OperationalError, connection, connections, transaction
from django.db.models import Count, F, Q
from django.db.models.functions import Greatest
from django.utils import timezone

from apps.corpus.locks import Lock
from apps.corpus.services import delete_folder
from apps.runs.jobs import Job, Work, jobs, output_name
from apps.runs.models import Run, Stage, State, Step
from apps.science.errors import Refusal

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
SECONDS_BETWEEN_REPORTS = 0.25


class Abandoned(Exception):
    """The step's run was cancelled, restarted or deleted while it was executing."""


def advance(run_id: int, fan_out: Callable[[int], None], *, only: Stage | None = None) -> None:
    """Execute the run's steps until none is free. `fan_out` is told how many parts await."""
    while _execute_a_free_step(run_id, fan_out, only):
        pass


def ready_steps(run_id: int) -> list[Step]:
    waiting = list(Step.objects.filter(run=run_id, done=False)[:256])
    return [step for step in waiting if step.stage == waiting[0].stage]


def end(run: Run, state: State, **fields: Any) -> bool:
    """Move an active run to its final state and drop its steps. False if it had ended."""
    with transaction.atomic():
        active = Run.objects.active().filter(pk=run.pk)
        if not active.update(state=state, finished_at=timezone.now(), **fields):
            return False
        run.steps.all().delete()
        folder = run.folder
        transaction.on_commit(lambda: delete_folder(folder))
    return True


def _execute_a_free_step(run_id: int, fan_out: Callable[[int], None], only: Stage | None) -> bool:
    for step in ready_steps(run_id):
        if only is not None and step.stage != only:
            return False
        with Lock.STEP.if_free(step.pk) as taken:
            unfinished = Step.objects.filter(pk=step.pk, done=False)
            if taken and unfinished.update(attempts=F("attempts") + 1):
                _attempt(step, fan_out)
                return True
    return False


def _attempt(step: Step, fan_out: Callable[[int], None]) -> None:
    run = Run.objects.select_related("corpus").filter(pk=step.run_id).first()
    if run is None:
        return
    if step.attempts >= MOST_ATTEMPTS:
        cause = "It was cut off three times. The machine may be short of memory."
        _fail(run, step, cause, refused=False)
        return
    Run.objects.filter(pk=run.pk, state=State.QUEUED).update(state=State.RUNNING)
    try:
        parts = _execute(jobs()[run.kind], run, step)
    except Abandoned:
        return
    except Refusal as refusal:
        _fail(run, step, str(refusal), refused=True)
    except Exception as error:
        if isinstance(error, OperationalError | InterfaceError) and not connection.is_usable():
            raise  # the database went away, and the step stays free for another attempt
        if Step.objects.filter(pk=step.pk).exists():  # else its files went with a cancelled run
            logger.exception("%s crashed", run)
            cause = f"An unexpected error stopped it ({type(error).__name__}). The log has details."
            _fail(run, step, cause, refused=False)
    else:
        if parts > 1:
            fan_out(parts)


@transaction.atomic
def _fail(run: Run, step: Step, message: str, *, refused: bool) -> None:
    if _still_wanted(run, step):
        end(run, State.FAILED, message=message, refused=refused)


def _still_wanted(run: Run, step: Step) -> bool:
    """Locks the run's row, so that the answer holds until the transaction ends."""
    locked = Run.objects.select_for_update(no_key=True).filter(pk=run.pk).exists()
    return locked and Step.objects.filter(pk=step.pk).exists()


def _execute(job: Job, run: Run, step: Step) -> int:
    """Execute one step, and return how many parts it planned."""
    with TemporaryFile() as output, closing(_Reporter(job, step)) as reporter:
        work = Work(run, output, reporter)
        if step.stage == Stage.COMBINE:
            _combine(job, work, step)
            return 0
        parts = []
        if step.stage == Stage.PLAN:
            parts = job.plan(work)
        else:
            job.execute_part(work, step.part)
        default_storage.save(output_name(run, step), File(output))
    with transaction.atomic():
        if not _still_wanted(run, step):
            default_storage.delete(output_name(run, step))
            raise Abandoned
        Step.objects.filter(pk=step.pk).update(done=True)
        if step.stage == Stage.PLAN:
            following = [Step(run=run, stage=Stage.PART, part=part) for part in parts]
            Step.objects.bulk_create([*following, Step(run=run, stage=Stage.COMBINE)])
        _report_parts(job, run)
    return len(parts)


@transaction.atomic
def _combine(job: Job, work: Work, step: Step) -> None:
    summary = job.combine(work)
    if not _still_wanted(work.run, step):
        raise Abandoned
    end(work.run, State.DONE, summary=summary, progress=1, message="", software=_software())


def _report_parts(job: Job, run: Run) -> None:
    parts = run.steps.filter(stage=Stage.PART)
    counts = parts.aggregate(all=Count("pk"), done=Count("pk", filter=Q(done=True)))
    if counts["all"]:
        Run.objects.filter(pk=run.pk).update(
            progress=Greatest(
                "progress", _overall(job, Stage.PART, counts["done"] / counts["all"])
            ),
            message=f"{job.part_message}: {counts['done']} of {counts['all']}",
        )


def _overall(job: Job, stage: int, share: float) -> float:
    return sum(job.effort[:stage]) + job.effort[stage] * share


class _Reporter:
    """Writes progress over a connection of its own, so that it shows from inside a transaction."""

    def __init__(self, job: Job, step: Step) -> None:
        self.job, self.step = job, step
        self.connection = connections.create_connection("default")
        self.reported_at = time.monotonic()

    def __call__(self, share: float, message: str) -> None:
        if time.monotonic() - self.reported_at < SECONDS_BETWEEN_REPORTS:
            return
        self.reported_at = time.monotonic()
        if self.step.stage != Stage.PART:  # parts are counted as they finish
            with self.connection.cursor() as cursor:
                # It would otherwise wait for the step's own bulk writes to reach the disk.
                cursor.execute("SET synchronous_commit = off")
                cursor.execute(
                    "UPDATE runs_run SET progress = greatest(progress, %s), message = %s"
                    " WHERE id = (SELECT run_id FROM runs_step WHERE id = %s)"
                    " AND state = 'running'",
                    [_overall(self.job, self.step.stage, share), message, self.step.pk],
                )
        if not Step.objects.filter(pk=self.step.pk).exists():
            raise Abandoned

    def close(self) -> None:
        self.connection.close()


@cache
def _software() -> dict[str, str]:
    versions = {}
    for name in ("numpy", "scipy", "networkx", "scikit-learn", "xgboost", "xgboost-cpu"):
        with suppress(PackageNotFoundError):  # xgboost goes by one name or the other
            versions[name] = version(name)
    return versions
