"""Celery's part in a run. A message only says "look at this run", so losing one loses nothing."""

import logging
from datetime import timedelta
from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.utils import timezone
from kombu.exceptions import OperationalError

from apps.corpus.locks import Lock
from apps.runs import engine
from apps.runs.models import Run, State

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 20
MOST_HELPERS = 64


def send(run_id: int, copies: int = 1) -> None:
    try:
        for _ in range(min(copies, MOST_HELPERS)):
            advance.delay(run_id)
    except OperationalError as error:
        logger.warning("Run %s waits for the next sweep, as Redis is away: %s", run_id, error)


@shared_task
def advance(run_id: int) -> None:
    engine.advance(run_id, fan_out=lambda parts: send(run_id, parts - 1))


@shared_task
def sweep() -> None:
    """Send again the runs that nobody is executing, and fail those whose command has died."""
    # A command takes its lock just after it has created its run.
    settled = timezone.now() - timedelta(seconds=SECONDS_BETWEEN_SWEEPS)
    for run in Run.objects.active().select_related("corpus").order_by("pk"):
        if run.on_workers:
            send(run.pk, sum(_is_free(Lock.STEP, s.pk) for s in engine.ready_steps(run.pk)))
        elif run.created_at < settled and _is_free(Lock.COMMAND, run.pk):
            engine.end(run, State.FAILED, message="The command that ran it was stopped.")


def _is_free(lock: Lock, row_id: int) -> bool:
    with lock.if_free(row_id) as free:
        return free


@worker_ready.connect
def sweep_regularly(sender: Any, **signal: Any) -> None:
    def request_sweep() -> None:
        sweep.apply_async(expires=SECONDS_BETWEEN_SWEEPS)

    request_sweep()
    sender.timer.call_repeatedly(SECONDS_BETWEEN_SWEEPS, request_sweep)
