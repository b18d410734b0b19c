"""Keeping the database in step with the installed version."""

import hashlib
import pkgutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import ProgrammingError, connection

from apps.science.errors import Refusal
from scholarweb.local.locks import exclusively
from scholarweb.local.postgresql import PostgreSQL
from scholarweb.local.processes import CODE_ROOT

DUMPS_KEPT = 3
SHIPPED_DATA = CODE_ROOT / "apps" / "regions" / "data"

Migrations = set[tuple[str, str]]


def upgrade_private(server: PostgreSQL) -> None:
    """Migrate if there is a new migration, or new work for the `post_migrate` handlers."""
    shipped = _shipped_migrations()
    version = _fingerprint(shipped)
    stamp = server.home.cluster / "scholarweb-version"

    def is_current() -> bool:
        return stamp.exists() and stamp.read_text() == version and shipped <= _applied_migrations()

    if is_current():
        return
    with exclusively(server.home.runtime / "migrate.lock"):
        if is_current():
            return
        if stamp.exists() and shipped - _applied_migrations():
            _back_up(server, stamp)
        call_command("migrate", interactive=False, verbosity=0)
        stamp.write_text(version)


def require_migrated() -> None:
    from apps.corpus.index.writing import unindexed_corpora  # only once Django is set up

    if _shipped_migrations() - _applied_migrations() or unindexed_corpora().exists():
        raise Refusal(
            "The database at DATABASE_URL has unapplied migrations. Run `scholarweb migrate`."
        )


def _shipped_migrations() -> Migrations:
    """Told from file names, as importing every migration would slow every command."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
        if not module.ispkg and module.name[0] not in "_~"
    }


def _applied_migrations() -> Migrations:
    with connection.cursor() as cursor:
        try:
            cursor.execute("SELECT app, name FROM django_migrations")
        except ProgrammingError:
            return set()
        return set(cursor.fetchall())


def _fingerprint(migrations: Migrations) -> str:
    from apps.corpus.index.writing import INDEX_VERSION

    digest = hashlib.sha256(repr([sorted(migrations), INDEX_VERSION]).encode())
    for file in sorted(SHIPPED_DATA.glob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _back_up(server: PostgreSQL, stamp: Path) -> None:
    dumps = sorted(server.home.dumps.glob("before-upgrade-*.dump"))
    file = server.home.dumps / f"before-upgrade-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}.dump"
    print(f"Upgrading the database, after a backup to {file}", file=sys.stderr)
    server.dump(file)
    # Retries of an upgrade that fails must not push out the dump from before its first attempt.
    settled = [dump for dump in dumps if dump.stat().st_mtime <= stamp.stat().st_mtime]
    retries = [dump for dump in dumps if dump not in settled][1:]
    for outdated in settled[: 1 - DUMPS_KEPT] + retries:
        outdated.unlink()
