"""What the workers do for harvests between runs' steps. The times are rows, so none is lost."""

from datetime import timedelta
from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.utils import timezone

from apps.harvest.models import Harvest
from apps.harvest.waits import wake_due
from apps.runs.tasks import SECONDS_BETWEEN_SWEEPS

UNCONFIRMED_FOR = timedelta(days=1)


@shared_task
def tend() -> None:
    """Wake the harvests whose wait is over, and drop unconfirmed ones with their keys."""
    wake_due()
    Harvest.objects.filter(run=None, created_at__lt=timezone.now() - UNCONFIRMED_FOR).delete()


@worker_ready.connect
def tend_regularly(sender: Any, **signal: Any) -> None:
    sender.timer.call_repeatedly(
        SECONDS_BETWEEN_SWEEPS, lambda: tend.apply_async(expires=SECONDS_BETWEEN_SWEEPS)
    )
