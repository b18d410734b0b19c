"""A private server's life: started by its first user, stopped after its last."""

import fcntl
import json
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from apps.science.errors import Refusal
from scholarweb.local.home import Home
from scholarweb.local.locks import exclusively, is_locked, try_lock
from scholarweb.local.processes import CODE_ROOT, last_words, open_log, python_module

_PATIENCE_SECONDS = 600  # recovery after a power cut, or the last checkpoint of a large import
_POLL_SECONDS = 0.005


class PrivateServer(ABC):
    """Three locks coordinate the processes that share a server.

    gate: held while joining or leaving, so that one process at a time decides to start or stop.
    users: shared by all who use the server. It is a POSIX lock, which a fork does not inherit,
        so a killed command's stray children keep nothing running.
    running: held by the keeper and the server for as long as either lives.
    """

    name: str

    def __init__(self, home: Home) -> None:
        self.home = home
        stem = self.name.lower()
        self.log = home.logs / f"{stem}.log"
        self._gate = home.runtime / f"{stem}.gate"
        self._users = home.runtime / f"{stem}.users"
        self._running = home.runtime / f"{stem}.running"
        self._keeper: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def prepare_launch(self) -> dict[str, Any]:
        """Install and initialise what is missing; return the server's `command` and its options."""

    @abstractmethod
    def answers(self) -> bool: ...

    def is_running(self) -> bool:
        return is_locked(self._running)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Have the server running for this block. Not re-entrant within one process."""
        with self._users.open("a+") as users:
            with exclusively(self._gate):
                fcntl.lockf(users, fcntl.LOCK_SH)
                self._await_start()
            try:
                yield
            finally:
                with exclusively(self._gate):
                    last = _is_only_holder(users)
                    fcntl.lockf(users, fcntl.LOCK_UN)
                    if last:
                        self.await_stop()

    def _await_start(self) -> None:
        launched = False
        for _ in _patiently():
            with self._running.open("a") as running:
                if try_lock(running):
                    if launched:
                        raise Refusal(f"{self.name} did not start: {last_words(self.log)}")
                    self._launch_keeper(running)
                    launched = True
            if self.answers():
                return
        raise Refusal(f"{self.name} does not answer: {last_words(self.log)}")

    def await_stop(self) -> None:
        """Whoever called this command may delete or copy the data folder as soon as it returns."""
        for _ in _patiently():
            if not self.is_running():
                if self._keeper:
                    self._keeper.wait()
                return
        raise Refusal(f"{self.name} does not stop: {last_words(self.log)}")

    def _launch_keeper(self, running: IO[str]) -> None:
        orders = {
            "users_file": str(self._users),
            "running_lock": running.fileno(),
            "launch": self.prepare_launch(),
        }
        # It serves later commands too, so it shares neither our signals nor our output pipes.
        with open_log(self.log) as log:
            self._keeper = subprocess.Popen(
                python_module("scholarweb.local.keeper", json.dumps(orders)),
                cwd=CODE_ROOT,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[running.fileno()],
                start_new_session=True,
            )


def _is_only_holder(users: IO[str]) -> bool:
    try:
        fcntl.lockf(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _patiently() -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(_POLL_SECONDS)
