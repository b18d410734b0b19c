"""PostgreSQL advisory locks. The server frees them when their holder dies, so none goes stale."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from django.db import Error, connection


class Lock(IntEnum):
    CORPUS = 1  # held by whatever changes a corpus's papers and people
    SNAPSHOT = 2  # held while a corpus's snapshot is read and cached
    STEP = 3  # held by the process that executes a step of a run
    COMMAND = 4  # held by the command that waits for a run

    def hold_until_commit(self, row_id: int) -> None:
        self._call("pg_advisory_xact_lock", row_id)

    def try_until_commit(self, row_id: int) -> bool:
        return self._call("pg_try_advisory_xact_lock", row_id)

    @contextmanager
    def held(self, row_id: int, *, shared: bool = False) -> Iterator[None]:
        mode = "_shared" if shared else ""
        self._call(f"pg_advisory_lock{mode}", row_id)
        try:
            yield
        finally:
            self._release(f"pg_advisory_unlock{mode}", row_id)

    @contextmanager
    def if_free(self, row_id: int) -> Iterator[bool]:
        """Takes the lock without waiting, and yields whether it did."""
        taken = self._call("pg_try_advisory_lock", row_id)
        try:
            yield taken
        finally:
            if taken:
                self._release("pg_advisory_unlock", row_id)

    def _release(self, function: str, row_id: int) -> None:
        with suppress(Error):  # a lost connection has released it already
            self._call(function, row_id)

    def _call(self, function: str, row_id: int) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s::bigint)", [self << 56 | row_id])
            return bool(cursor.fetchone()[0])
