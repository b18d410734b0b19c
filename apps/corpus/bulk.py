"""Moving many rows in and out of PostgreSQL."""

import gc
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from multiprocessing.connection import wait
from typing import Any, TypeVar

import psycopg
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import EmptyResultSet
from django.db import connection, models
from django.db.models import Lookup

T = TypeVar("T")
ROWS_PER_BATCH = 5000


@models.IntegerField.register_lookup
@models.ForeignObject.register_lookup
class AnyOf(Lookup):
    """`id__any=ids` is `id__in=ids` sent as one value, which stays quick for a million ids."""

    lookup_name = "any"
    prepare_rhs = False
    test = "= ANY(%s::bigint[])"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} {self.test}", (*parameters, number_array(self.rhs))


@models.IntegerField.register_lookup
@models.ForeignObject.register_lookup
class Among(AnyOf):
    """As a join, for many ids in a query that joins more: ANY may be searched anew for each row."""

    lookup_name = "among"
    test = "IN (SELECT unnest(%s::bigint[]))"


def number_array(numbers: Iterable[int | str]) -> str:
    return f"{{{','.join(map(str, numbers))}}}"


def _text_array(texts: Sequence[str]) -> str:
    if not texts:
        return "{}"
    quoted = '","'.join([text.replace("\\", "\\\\").replace('"', '\\"') for text in texts])
    return f'{{"{quoted}"}}'


def _literal_array(item: Any) -> Callable[[Any], str]:
    return number_array if isinstance(item, models.IntegerField) else _text_array


def _type(field: Any) -> str:
    return field.db_type(connection).partition("(")[0]


def _binary_array(item: Any) -> Callable[[Any], bytes]:
    oid = psycopg.adapters.types[_type(item)].oid
    dump: Any = psycopg.adapters.get_dumper_by_oid(oid, psycopg.pq.Format.BINARY)(object).dump

    @lru_cache(maxsize=ROWS_PER_BATCH)
    def packed(*items: Any) -> bytes:
        # One dimension and no nulls, counted from 1; then each item after its length.
        header = struct.pack(">5i", 1, 0, oid, len(items), 1)
        return header + b"".join([len(each).to_bytes(4) + each for each in map(dump, items)])

    return lambda items: packed(*items)


def copy_rows(
    model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Load rows by COPY. `rows` must not use the database while it is being read."""
    declared: list[Any] = [model._meta.get_field(name) for name in fields]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in declared)
    # Text would double the size of bytes, and take most of the time for floating-point numbers.
    binary = any(isinstance(field, models.BinaryField | models.FloatField) for field in declared)
    # The driver's own list adapter would take most of an import's time.
    arrays = {
        place: _binary_array(field.base_field) if binary else _literal_array(field.base_field)
        for place, field in enumerate(declared)
        if isinstance(field, ArrayField)
    }
    statement = f"COPY {model._meta.db_table} ({columns}) FROM STDIN {'(FORMAT binary)' * binary}"
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(statement) as copy,
    ):
        if binary:
            copy.set_types(["bytea" if n in arrays else _type(f) for n, f in enumerate(declared)])
        for row in rows:
            cells = list(row)
            for place, written in arrays.items():
                cells[place] = written(cells[place])
            copy.write_row(cells)


def fetch(rows: models.QuerySet[Any], *fields: Any) -> list[tuple[Any, ...]]:
    """`values_list` over the binary protocol, which is much quicker for arrays and bytes."""
    with _answered(rows, fields) as cursor:
        return cursor.fetchall()


def fetch_in_batches(rows: models.QuerySet[Any], *fields: Any) -> Iterator[list[tuple[Any, ...]]]:
    """`fetch` for rows that would take gigabytes as Python objects."""
    with _answered(rows, fields) as cursor:
        while batch := cursor.fetchmany(ROWS_PER_BATCH):
            yield batch


@contextmanager
def _answered(rows: models.QuerySet[Any], fields: Sequence[Any]) -> Iterator[psycopg.Cursor[Any]]:
    statement, parameters = rows.values_list(*fields).query.sql_with_params()
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        literal = connection.ops.compose_sql(statement, parameters)  # type: ignore[attr-defined]
        yield cursor.execute(literal, binary=True)


def csv_lines(rows: models.QuerySet[Any], cells: Sequence[str]) -> Iterator[bytes]:
    """Each row of a `values_list`, without its line end. A cell is SQL, with {0} for its value."""
    try:
        statement = connection.ops.compose_sql(*rows.query.sql_with_params())  # type: ignore[attr-defined]
    except EmptyResultSet:
        return
    names = [f"c{place}" for place in range(len(cells))]
    selected = ", ".join(cell.format(name) for cell, name in zip(cells, names, strict=True))
    query = f"SELECT {selected} FROM ({statement}) found({', '.join(names)})"
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY ({query}) TO STDOUT (FORMAT csv)"),
    ):
        # Straight from libpq: the driver's own loop would take twice as long as PostgreSQL.
        server = connection.connection.pgconn
        while (line := server.get_copy_data(1))[0] >= 0:
            if line[0]:
                yield line[1][:-1]
            else:  # libpq's own wait would hold up the process's other threads
                wait([server.socket])
                server.consume_input()
        for result in list(iter(server.get_result, None)):
            if result.status != psycopg.pq.ExecStatus.COMMAND_OK:
                raise psycopg.errors.error_from_result(result)


def reserve_ids(model: type[models.Model], count: int) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval(s) FROM CAST(pg_get_serial_sequence(%s, 'id') AS regclass) s,"
            " generate_series(1, %s)",
            [model._meta.db_table, count],
        )
        return [reserved for (reserved,) in cursor.fetchall()]


def refresh_statistics(model: type[models.Model], *columns: str) -> None:
    """Tell the planner of a bulk load now. It would plan for none until autovacuum came by."""
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {model._meta.db_table} ({', '.join(columns)})")


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Bulk work makes millions of objects and no cycles, so looking for them only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
