"""The running site: a worker and a web server on loopback, watched over by `up`."""

import http.client
import os
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from apps.science.errors import Refusal
from scholarweb.local import services
from scholarweb.local.home import Home
from scholarweb.local.locks import try_lock
from scholarweb.local.postgresql import PostgreSQL
from scholarweb.local.processes import CODE_ROOT, open_log, python_module, tethered
from scholarweb.local.redis import Redis

HOST = "127.0.0.1"
MAX_WORKER_PROCESSES = 8
_CHECK_SECONDS = 0.5


@dataclass(frozen=True)
class Part:
    name: str
    log: Path
    is_running: Callable[[], bool]


@dataclass(frozen=True)
class Site:
    port: int
    parts: list[Part]

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.port}"

    def await_answer(self, log: Path) -> None:
        while (status := self._front_page_status()) is None:
            self._check()
        if status >= 500:
            raise Refusal(f"The web server answers with an error. See {log}")

    def watch(self) -> NoReturn:
        """Block until a part dies: half a site would look healthy and do nothing."""
        while True:
            self._check()
            time.sleep(_CHECK_SECONDS)

    def _check(self) -> None:
        for part in self.parts:
            if not part.is_running():
                raise Refusal(f"{part.name} stopped unexpectedly. See {part.log}")

    def _front_page_status(self) -> int | None:
        connection = http.client.HTTPConnection(HOST, self.port, timeout=2)
        try:
            connection.request("GET", "/")
            return connection.getresponse().status
        except OSError:
            time.sleep(0.05)
            return None
        finally:
            connection.close()


@contextmanager
def running_site(home: Home, port: int) -> Iterator[Site]:
    with ExitStack() as stack:
        listener = stack.enter_context(_sole_listener(home, port))
        stack.enter_context(services.database(home))
        stack.enter_context(services.broker(home))
        servers = [
            *([] if home.external_database_url else [PostgreSQL(home)]),
            *([] if home.external_redis_url else [Redis(home)]),
        ]
        parts = [Part(server.name, server.log, server.is_running) for server in servers]

        def start(name: str, log: Path, command: list[str], **options: Any) -> None:
            # They are killed outright at the end: a warm shutdown would wait for long tasks,
            # and work that was cut short is picked up at the next start.
            with open_log(log) as output:
                child = stack.enter_context(tethered(command, log=output, cwd=CODE_ROOT, **options))
            parts.append(Part(name, log, lambda: child.poll() is None))

        web_log = home.logs / "web.log"
        start("The web server", web_log, _web_command(listener), pass_fds=[listener.fileno()])
        start("The worker", home.logs / "worker.log", _worker_command())
        site = Site(listener.getsockname()[1], parts)
        site.await_answer(web_log)
        yield site


@contextmanager
def _sole_listener(home: Home, port: int) -> Iterator[socket.socket]:
    """Claim the data folder and the port, before anything slow happens."""
    claim = home.runtime / "up.lock"
    with claim.open("a") as file:
        if not try_lock(file):
            address = claim.read_text() or "an address it has yet to choose"
            raise Refusal(f"Scholarweb is already up for {home.path}, at {address}")
        file.truncate(0)
        try:
            listener = socket.create_server((HOST, port))
        except OSError as error:
            reason = os.strerror(error.errno or 0).lower()
            raise Refusal(
                f"Cannot listen on port {port}: {reason}. Choose another with --port."
            ) from error
        with listener:
            file.write(f"http://{HOST}:{listener.getsockname()[1]}")
            file.flush()
            yield listener


def _web_command(listener: socket.socket) -> list[str]:
    return python_module(
        "gunicorn",
        "--config=python:scholarweb.local.gunicorn_settings",
        f"--bind=fd://{listener.fileno()}",
        "scholarweb.wsgi:application",
    )


def _worker_command() -> list[str]:
    return python_module(
        "celery",
        "--app=scholarweb.celery:app",
        "worker",
        "--pool=prefork",
        f"--concurrency={min(os.cpu_count() or 1, MAX_WORKER_PROCESSES)}",
        "--loglevel=INFO",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    )
