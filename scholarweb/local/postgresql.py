"""The private PostgreSQL."""

import os
import pwd
import shutil
import sys
from pathlib import Path
from typing import Any

from psycopg import pq

from apps.science.errors import Refusal
from scholarweb.local import programs
from scholarweb.local.home import DATABASE_USER, POSTGRESQL_MAJOR
from scholarweb.local.processes import last_words, succeeds
from scholarweb.local.server import PrivateServer

# The character classes of a UTF-8 locale let trigram search see non-Latin names.
_CHARACTER_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


class PostgreSQL(PrivateServer):
    name = "PostgreSQL"

    def program(self, name: str) -> str:
        return str(programs.installed("postgresql", POSTGRESQL_MAJOR) / name)

    def prepare_launch(self) -> dict[str, Any]:
        if not self.home.cluster.exists():
            self._initialise()
        settings = [f"--{name}={value}" for name, value in _settings().items()]
        return _launch([self.program("postgres"), *settings], self.home.cluster)

    def answers(self) -> bool:
        return pq.PGconn.ping(self.home.private_database_url.encode()) == pq.Ping.OK

    def dump(self, file: Path) -> None:
        draft = file.with_name("unfinished")
        command = [self.program("pg_dump"), "--format=custom", "--compress=zstd:1"]
        command += [f"--file={draft}", self.home.private_database_url]
        if not succeeds(command, log=self.log):
            draft.unlink(missing_ok=True)
            raise Refusal(f"Could not back up the database to upgrade it: {last_words(self.log)}")
        draft.rename(file)

    def _initialise(self) -> None:
        # An empty database beside one of another major version would look like lost data.
        for other in self.home.cluster.parent.iterdir():
            if other.name.isdigit():
                raise Refusal(
                    f"{other} was made by PostgreSQL {other.name}, and this version of Scholarweb "
                    f"runs {POSTGRESQL_MAJOR}. Convert it with pg_upgrade."
                )
        draft = self.home.cluster.with_name("unfinished")
        command = [
            self.program("initdb"),
            f"--username={DATABASE_USER}",
            "--auth-local=trust",  # only the folder's owner can reach the socket
            "--auth-host=reject",
            "--encoding=UTF8",
            "--locale=C",
            f"--lc-ctype={_CHARACTER_LOCALE}",
            "--locale-provider=builtin",  # an upgrade of the system cannot reorder indexes
            "--builtin-locale=C.UTF-8",
            "--no-instructions",
        ]
        launch = _launch(command, draft)
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        os.chown(draft, launch.get("user", -1), launch.get("group", -1))
        if not succeeds(log=self.log, **launch):
            raise Refusal(f"Could not create the database: {last_words(self.log)}")
        draft.rename(self.home.cluster)


def _launch(command: list[str], cluster: Path) -> dict[str, Any]:
    # A bare environment, as PG* and LC_* variables meant for another server would apply here.
    environment = {"PGDATA": str(cluster), "LC_ALL": "C", "TZ": "UTC"}
    launch = {"command": command, "cwd": str(cluster), "env": environment}
    if os.geteuid() != 0:
        return launch
    if sys.platform != "linux":
        raise Refusal("PostgreSQL does not run as root. Run Scholarweb as an ordinary user.")
    # PostgreSQL refuses root. `nobody` is started inside the cluster and names it by this link,
    # so the folders above it can stay closed to everyone but root.
    environment["PGDATA"] = "/proc/self/cwd"
    nobody = pwd.getpwnam("nobody")
    return launch | {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _settings() -> dict[str, str]:
    memory_mb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2**20
    return {
        "listen_addresses": "",
        "unix_socket_directories": ".",
        "unix_socket_permissions": "0700",
        "shared_buffers": f"{min(memory_mb // 8, 1024)}MB",
        "effective_cache_size": f"{memory_mb // 2}MB",
        "work_mem": "64MB",
        "maintenance_work_mem": f"{min(memory_mb // 16, 512)}MB",
        # Parallel joins would otherwise need a large /dev/shm, which containers lack.
        "dynamic_shared_memory_type": "mmap",
        "max_wal_size": "4GB",
        "wal_level": "minimal",
        "max_wal_senders": "0",
        "wal_compression": "lz4",
        "default_toast_compression": "lz4",
        "random_page_cost": "1.1",
        "jit": "off",
        # A killed command's query should not go on holding its locks.
        "client_connection_check_interval": "2s",
        "log_checkpoints": "off",
    }
