"""Requesting, cancelling and retrying runs."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import transaction

from apps.accounts.models import User
from apps.corpus.models import Corpus
from apps.runs import engine, tasks
from apps.runs.jobs import Job
from apps.runs.models import Run, Stage, State


@dataclass(frozen=True)
class RunRequest:
    """Everything that decides a run's result."""

    job: Job
    corpus: Corpus
    inputs: dict[str, Any]
    parameters: dict[str, Any] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    # Inputs that follow from the corpus. Like its version, they make a result stale, not other.
    derived: dict[str, Any] = field(default_factory=dict)

    @property
    def changed_parameters(self) -> dict[str, Any]:
        return {n: v for n, v in self.parameters.items() if (n, v) not in self.defaults.items()}

    @property
    def series(self) -> str:
        # Without the defaults, so that a release that adds a setting hides no earlier result.
        return _digest(self.job.name, self.corpus.pk, self.inputs, self.changed_parameters)

    @property
    def key(self) -> str:
        return _digest(
            self.series, self.parameters, self.derived, self.corpus.version, self.job.version
        )

    def existing(self) -> Run | None:
        return Run.objects.filter(key=self.key).first()

    def latest_result(self) -> Run | None:
        """The run that answers this request, or else the newest stale one."""
        done = Run.objects.filter(series=self.series, state=State.DONE)
        return done.filter(key=self.key).first() or done.order_by("-corpus_version", "-pk").first()


def _digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


@transaction.atomic
def start(request: RunRequest, *, by: User | None, on_workers: bool = True) -> Run:
    """The run for this request: new, shared with an equal request, or restarted if it failed."""
    run, created = Run.objects.select_for_update(no_key=True).get_or_create(
        key=request.key,
        defaults={
            "series": request.series,
            "corpus": request.corpus,
            "kind": request.job.name,
            "inputs": request.inputs | request.derived,
            "parameters": request.parameters,
            "corpus_version": request.corpus.version,
            "method_version": request.job.version,
            "on_workers": on_workers,
            "created_by": by,
        },
    )
    if created or run.state in (State.FAILED, State.CANCELLED):
        _begin(run, on_workers=on_workers)
    elif run.is_active and on_workers and not run.on_workers:
        run.on_workers = True
        run.save(update_fields=["on_workers"])
        _send(run)
    return run


@transaction.atomic
def retry(run: Run) -> Run:
    run = Run.objects.select_for_update(no_key=True).get(pk=run.pk)
    if run.state in (State.FAILED, State.CANCELLED):
        _begin(run, on_workers=True)
    return run


def cancel(run: Run) -> Run:
    engine.end(run, State.CANCELLED, message="It was cancelled.")
    run.refresh_from_db()
    return run


def _begin(run: Run, *, on_workers: bool) -> None:
    run.state, run.progress, run.message, run.refused = State.QUEUED, 0, "", False
    run.on_workers, run.finished_at = on_workers, None
    run.save()
    run.steps.create(stage=Stage.PLAN)
    if on_workers:
        _send(run)


def _send(run: Run) -> None:
    transaction.on_commit(partial(tasks.send, run.pk))
