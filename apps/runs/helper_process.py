"""The entry point of a process that helps a command with a run's parts.

It is imported before Django is set up, so the models are imported late.
"""

import multiprocessing
import os
import signal
import threading

import django
from django.db import connections


def help_with(run_id: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides what Ctrl-C means
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    # A forked process must neither use nor close its parent's connection.
    connections["default"] = connections.create_connection("default")
    from apps.runs.engine import advance
    from apps.runs.models import Stage

    advance(run_id, fan_out=lambda parts: None, only=Stage.PART)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
