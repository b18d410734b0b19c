"""Seeing a run through from a command: the same steps, in local processes or on the workers."""

import multiprocessing
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any

from django.conf import settings
from django.db import Error, connection

from apps.corpus.locks import Lock
from apps.runs import engine, services
from apps.runs.helper_process import help_with
from apps.runs.jobs import jobs
from apps.runs.models import Run
from apps.science.errors import Refusal

SECONDS_BETWEEN_LOOKS = 0.03
SECONDS_BETWEEN_LINES = 0.5


def see_through(run: Run, *, execute: bool, say: Callable[[str], None]) -> Run:
    """Return the run once it is done, executing its steps here unless told not to."""
    try:
        with Lock.COMMAND.held(run.pk, shared=True), _narrated(run.pk, say), _helpers(run) as add:
            while True:
                if execute:
                    engine.advance(run.pk, add)
                if not Run.objects.active().filter(pk=run.pk).exists():
                    break
                time.sleep(SECONDS_BETWEEN_LOOKS)
    except KeyboardInterrupt:
        _cancel_unless_shared(run)
        raise
    finished = Run.objects.filter(pk=run.pk).first()
    if finished is None:
        raise Refusal("The corpus was deleted meanwhile.")
    if not finished.is_done:
        raise Refusal(finished.message)
    return finished


def _cancel_unless_shared(run: Run) -> None:
    connection.close()  # it may have been interrupted in the middle of a statement
    with suppress(Error), Lock.COMMAND.if_free(run.pk) as alone:
        if alone and Run.objects.filter(pk=run.pk, on_workers=False).exists():
            services.cancel(run)


@contextmanager
def _helpers(run: Run) -> Iterator[Callable[[int], None]]:
    processes: list[BaseProcess] = []

    # A fork starts at once, where a new process takes a second. On macOS it is never safe.
    fork = jobs()[run.kind].forkable and sys.platform == "linux"
    context: Any = multiprocessing.get_context("fork" if fork else "spawn")

    def add(parts: int) -> None:
        for _ in range(min(parts, settings.LOCAL_PROCESSES) - 1):
            processes.append(context.Process(target=help_with, args=(run.pk,), daemon=True))
            processes[-1].start()

    try:
        yield add
    finally:
        for process in processes:
            process.kill()
            process.join()


@contextmanager
def _narrated(run_id: int, say: Callable[[str], None]) -> Iterator[None]:
    finished = threading.Event()

    def narrate() -> None:
        said = None
        with suppress(Error):  # the main thread meets the same error and reports it
            while not finished.wait(SECONDS_BETWEEN_LINES):
                run = Run.objects.active().filter(pk=run_id).first()
                if run is not None and (activity := run.activity) != said:
                    say(f"{run.percent:3}% {activity}")
                    said = activity
        connection.close()

    narrator = threading.Thread(target=narrate, daemon=True)
    narrator.start()
    try:
        yield
    finally:
        finished.set()
        narrator.join()
