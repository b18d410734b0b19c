"""A pytest plugin: private servers for the test session, and the real program as a subprocess."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import environ
import psycopg
import pytest
from django.conf import settings

from scholarweb.local.home import Home
from scholarweb.local.postgresql import PostgreSQL
from scholarweb.local.processes import CODE_ROOT
from scholarweb.local.redis import Redis

SESSION_HOME = pytest.StashKey[Home]()
USERS_OWN_SETTINGS = (
    "CELERY_BROKER_URL",
    "DATABASE_URL",
    "REDIS_URL",
    "SCHOLARWEB_ALLOWED_HOSTS",
    "SCHOLARWEB_HTTPS",
    "SCHOLARWEB_OPENALEX_KEY",
    "SCHOLARWEB_SECRET_KEY",
)


def pytest_configure(config):
    """Turn everything away from the user's own data. The settings are loaded, but still unused."""
    for name in USERS_OWN_SETTINGS:
        os.environ.pop(name, None)
    os.environ["SCHOLARWEB_HOME"] = tempfile.mkdtemp(prefix="scholarweb-test-")
    # No test may reach the real OpenAlex, here or in a subprocess.
    os.environ["SCHOLARWEB_OPENALEX_URL"] = settings.OPENALEX_URL = ""
    home = config.stash[SESSION_HOME] = Home.from_environment()
    home.prepare()
    config.add_cleanup(lambda: remove(home))

    settings.DATABASES["default"].update(environ.Env.db_url_config(home.database_url))
    settings.CELERY_BROKER_URL = home.redis_url
    settings.MEDIA_ROOT = home.storage
    settings.SECRET_KEY = home.secret_key()
    settings.HOME = home


def remove(home):
    if home.path.exists():
        shutil.rmtree(home.path)
    if home.shortcut:
        home.shortcut.unlink(missing_ok=True)


@pytest.fixture(scope="session")
def private_servers(pytestconfig):
    """The session's data folder, with PostgreSQL and Redis running in it."""
    home = pytestconfig.stash[SESSION_HOME]
    with PostgreSQL(home).in_use(), Redis(home).in_use():
        with psycopg.connect(home.database_url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        yield home


@pytest.fixture(scope="session")
def django_db_modify_db_settings(private_servers):
    """pytest-django asks for this before it first touches the database."""


@dataclass
class RunningSite:
    address: str
    setup_link: str | None
    process: subprocess.Popen


@dataclass
class Program:
    """The real `scholarweb`, with a data folder of its own."""

    home: Path
    command: tuple = (sys.executable, str(CODE_ROOT / "manage.py"))
    started: list = field(default_factory=list)

    def start(self, *arguments, env=None, **options):
        """Start a command in a process group of its own, with all three streams as text pipes."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [*self.command, *map(str, arguments)],
            env=os.environ | {"SCHOLARWEB_HOME": str(self.home)} | (env or {}),
            text=True,
            start_new_session=True,
            **pipes | options,
        )
        self.started.append(process)
        return process

    def run(self, *arguments, check=True, timeout=300, **options):
        process = self.start(*arguments, **options)
        stdout, stderr = process.communicate(timeout=timeout)
        assert not check or process.returncode == 0, stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    @contextmanager
    def up(self, *arguments, **options):
        """Run `up` on a free port until the block ends."""
        process = self.start("up", "--port", 0, *arguments, **options)
        try:
            links = []
            for line in process.stdout:
                links += re.findall(r"http://\S+", line)
                if "is up at" in line:
                    break
            else:
                pytest.fail(f"`up` ended: {process.stderr.read()}\n{self.logs()}")
            yield RunningSite(links[-1], links[0] if len(links) > 1 else None, process)
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(timeout=60)

    def logs(self):
        files = sorted(self.home.glob("logs/*.log"))
        return "\n".join(f"--- {file.name}\n{file.read_text()[-5000:]}" for file in files)

    def stop(self):
        """Kill the commands that are still running, and wait for their servers to follow."""
        while self.started:
            with self.started.pop() as process:
                process.kill()
        home = Home(self.home)
        if home.runtime.exists():
            for server in (PostgreSQL(home), Redis(home)):
                server.await_stop()


@contextmanager
def fresh_program(folder, **options):
    """For fixtures that outlive one test."""
    program = Program(Path(folder).resolve() / "home", **options)
    try:
        yield program
    finally:
        program.stop()
        remove(Home(program.home))


@pytest.fixture
def program(tmp_path):
    with fresh_program(tmp_path) as program:
        yield program
