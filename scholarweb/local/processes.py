"""Child processes that cannot outlive their parent, even after `kill -9`."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

# The folder that holds `scholarweb` and `apps`. Python children start in it, because `-m`,
# gunicorn and Celery all import from the working folder first.
CODE_ROOT = Path(__file__).parents[2]

_LOG_LIMIT_BYTES = 10_000_000

# A watcher waits for the end of a pipe that only the parent holds open, then signals its process
# group. The pipe arrives as descriptor 1, since a shell takes stdin away from background jobs.
_TETHER = """
signal=$1; shift
( (read -r _ <&1; kill -s "$signal" 0) & )
exec "$@" >&2
"""


def python_module(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", module, *arguments]


@contextmanager
def tethered(
    command: Sequence[str], *, log: IO[Any], stop_signal: str = "KILL", **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a command, and signal it and its descendants when this block or this process ends."""
    watched_end, held_end = os.pipe()
    process = subprocess.Popen(
        ["/bin/sh", "-c", _TETHER, "scholarweb", stop_signal, *command],
        stdin=subprocess.DEVNULL,
        stdout=watched_end,
        stderr=log,
        start_new_session=True,
        **options,
    )
    os.close(watched_end)
    try:
        yield process
    finally:
        os.close(held_end)
        process.wait()


def succeeds(command: Sequence[str], *, log: Path, **options: Any) -> bool:
    with open_log(log) as output, tethered(command, log=output, **options) as process:
        return process.wait() == 0


def open_log(path: Path) -> IO[bytes]:
    if path.exists() and path.stat().st_size > _LOG_LIMIT_BYTES:
        path.replace(path.with_suffix(".old.log"))
    return path.open("ab")


def last_words(log: Path) -> str:
    """The end of a failure's message: the log's last line, and where to read the rest."""
    lines = log.read_text(errors="replace").strip().splitlines()
    return f"{lines[-1].strip()[:300]} (see {log})" if lines else f"see {log}"
