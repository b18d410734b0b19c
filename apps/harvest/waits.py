"""Waiting for OpenAlex. A long wait parks the run: it stays active, but has no step to execute."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.harvest.models import Harvest
from apps.runs import tasks
from apps.runs.jobs import jobs
from apps.runs.models import Run, Stage

LONGEST_WAIT_ON_A_WORKER = 60
SECONDS_BETWEEN_LOOKS = 0.3


def notice(seconds: float, reason: str) -> str:
    end = timezone.now() + timedelta(seconds=seconds)
    return f"{reason}. Waiting until {end:%H:%M:%S} UTC"


def sleep(seconds: float, look: Callable[[], None]) -> None:
    # By the wall clock, which goes on while a laptop sleeps.
    end = time.time() + seconds
    while (left := end - time.time()) > 0:
        time.sleep(min(left, SECONDS_BETWEEN_LOOKS))
        look()


def park(harvest: Harvest, run: Run, seconds: float, share: float, message: str) -> None:
    # Written here, since a step's own reports are dropped when they come close together.
    progress = share * jobs()[run.kind].effort[Stage.PLAN]
    Run.objects.filter(pk=run.pk).update(progress=progress, message=message)
    run.steps.all().delete()
    harvest.wakes_at = timezone.now() + timedelta(seconds=seconds)
    harvest.save(update_fields=["wakes_at"])


def wake_due() -> None:
    due = Run.objects.active().filter(harvest__wakes_at__lte=timezone.now())
    for pk in due.values_list("pk", flat=True):
        wake(pk)
        tasks.send(pk)


@transaction.atomic
def wake(run_id: int) -> None:
    run = Run.objects.active().select_for_update(no_key=True).filter(pk=run_id).first()
    if run is not None and not run.steps.exists():
        run.steps.create(stage=Stage.PLAN)
    Harvest.objects.filter(run=run_id).update(wakes_at=None)
