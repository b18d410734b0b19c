"""The data folder: where everything is, and how to reach the servers."""

import hashlib
import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import platformdirs

from apps.science.errors import Refusal

POSTGRESQL_MAJOR = 18
DATABASE_NAME = "postgres"  # initdb makes it, which saves a step on the first start
DATABASE_USER = "scholarweb"

# A socket's whole path must fit in about 100 bytes, and pass through URL and libpq parsers.
_FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9_./-]{1,70}")


@dataclass(frozen=True)
class Home:
    """One data folder. Only `prepare` and `secret_key` write anything."""

    path: Path
    external_database_url: str = field(default="", repr=False)
    external_redis_url: str = field(default="", repr=False)
    given_secret_key: str = field(default="", repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        default = (
            "/var/lib/scholarweb" if os.geteuid() == 0 else platformdirs.user_data_dir("scholarweb")
        )
        return cls(
            path=Path(os.environ.get("SCHOLARWEB_HOME") or default).expanduser().resolve(),
            external_database_url=os.environ.get("DATABASE_URL", ""),
            external_redis_url=os.environ.get("REDIS_URL", ""),
            given_secret_key=os.environ.get("SCHOLARWEB_SECRET_KEY", ""),
        )

    @property
    def storage(self) -> Path:
        return self.path / "storage"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def dumps(self) -> Path:
        return self.path / "dumps"

    @property
    def runtime(self) -> Path:
        """Locks, and Redis's socket."""
        return self.path / "run"

    @property
    def cluster(self) -> Path:
        """PostgreSQL's files, and its socket."""
        return self.path / "postgresql" / str(POSTGRESQL_MAJOR)

    @property
    def redis_socket(self) -> Path:
        return self._short(self.runtime / "redis.sock")

    @property
    def database_host(self) -> Path:
        return self._short(self.cluster)

    @property
    def private_database_url(self) -> str:
        return f"postgresql://{DATABASE_USER}@:5432/{DATABASE_NAME}?host={self.database_host}"

    @property
    def database_url(self) -> str:
        return self.external_database_url or self.private_database_url

    @property
    def redis_url(self) -> str:
        return self.external_redis_url or f"redis+socket://{self.redis_socket}"

    @property
    def shortcut(self) -> Path | None:
        """The link through which clients reach the sockets when `path` is too long or odd."""
        if _FIT_FOR_SOCKETS.fullmatch(str(self.path)):
            return None
        digest = hashlib.sha256(bytes(self.path)).hexdigest()[:16]
        # Not TMPDIR: that may be just as long, and differ between two terminals.
        return Path(f"/tmp/scholarweb-{os.geteuid()}") / digest

    def prepare(self) -> None:
        """Create the folders. Each is private itself, as `path` may be one the user made."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            for folder in (self.runtime, self.logs, self.dumps, self.storage, self.cluster.parent):
                folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise Refusal(
                f"Cannot use {self.path} as the data folder: {error.strerror}. "
                "Set SCHOLARWEB_HOME to another."
            ) from error
        if self.runtime.stat().st_uid != os.geteuid():
            raise Refusal(f"The data folder {self.path} belongs to another user. Run as that user.")
        if self.shortcut:
            _link_privately(self.shortcut, self.path)

    def secret_key(self) -> str:
        if self.given_secret_key:
            return self.given_secret_key
        file = self.path / "secret-key"
        if not file.exists():
            self.prepare()
            with tempfile.NamedTemporaryFile("w", dir=self.runtime) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # Unlike a rename, a link lets the first of several processes win.
                with suppress(FileExistsError):
                    file.hardlink_to(draft.name)
        return file.read_text().strip()

    def _short(self, inside: Path) -> Path:
        return (self.shortcut or self.path) / inside.relative_to(self.path)


def _link_privately(link: Path, target: Path) -> None:
    link.parent.mkdir(mode=0o700, exist_ok=True)
    folder = link.parent.lstat()
    if folder.st_uid != os.geteuid() or folder.st_mode & 0o077:
        raise Refusal(f"{link.parent} is not private to you. Remove it and try again.")
    with suppress(FileExistsError):
        link.symlink_to(target)
