"""A table's rows, searched and sorted: what pages, the API and downloads all read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from anyascii import anyascii
from django.db.models import F, Q
from rest_framework import serializers

from apps.corpus.scope import validated
from apps.regions.catalogue import countries
from apps.runs.models import ResultRow
from apps.runs.tables import Format, Rows, Table

Row = dict[str, Any]


class ListingSerializer(serializers.Serializer):
    search = serializers.CharField(
        required=False, max_length=200, help_text="Words that a row must all contain."
    )
    sort = serializers.CharField(
        required=False, help_text="A column's name, after a minus sign for the largest first."
    )


def arrange(table: Table, rows: Rows, values: Mapping[str, Any]) -> Rows:
    """The rows as tuples of the table's columns, as the `search` and `sort` values ask."""
    return _with_columns(table, _in_order(table, rows, values))


def for_paging(table: Table, rows: Rows, values: Mapping[str, Any]) -> Any:
    """As `arrange`, for a caller that only counts the rows and takes a slice."""
    ordered = _in_order(table, rows, values)
    is_stored = issubclass(ordered.model, ResultRow) and ordered.query.group_by is None
    return _StoredRows(table, ordered) if is_stored else _with_columns(table, ordered)


@dataclass(frozen=True)
class _StoredRows:
    """Joins names to a page's rows alone. Counting or sorting millions with them takes seconds."""

    table: Table
    rows: Rows

    def count(self) -> int:
        return self.rows.count()

    def __getitem__(self, page: slice) -> list[tuple[Any, ...]]:
        numbers = list(self.rows.values_list("row", flat=True)[page])
        return list(_with_columns(self.table, self.rows.filter(row__any=numbers)))


def _with_columns(table: Table, rows: Rows) -> Rows:
    return rows.values_list(*(column.path for column in table.columns))


def _in_order(table: Table, rows: Rows, values: Mapping[str, Any]) -> Rows:
    asked = validated(ListingSerializer, values)
    for word in asked.get("search", "").split() if table.search else []:
        found: list[Any] = [
            (f"{table.column(name).path}__unaccent__icontains", word) for name in table.search
        ]
        if codes := _countries_called(word):
            places = [column for column in table.columns if column.format is Format.COUNTRIES]
            found += [(f"{column.path}__overlap", codes) for column in places]
        rows = rows.filter(Q(*found, _connector=Q.OR))
    order: list[Any] = list(table.order)
    if (sort := asked.get("sort")) and sort != table.presorted:
        if sort.removeprefix("-") not in table.names:
            raise serializers.ValidationError({"sort": [f"Choose from {', '.join(table.names)}."]})
        column = F(table.column(sort.removeprefix("-")).path)
        order.insert(0, (column.desc if sort.startswith("-") else column.asc)(nulls_last=True))
    return rows.order_by(*order)


def _countries_called(word: str) -> list[str]:
    wanted = anyascii(word).lower()
    names = {code: anyascii(entry.name).lower().split() for code, entry in countries().items()}
    return [code for code, name in names.items() if wanted in name]


def named(table: Table, rows: Any) -> list[Row]:
    return [dict(zip(table.names, row, strict=True)) for row in rows]


def first_rows(table: Table, rows: Rows, count: int | None = None, sort: str = "") -> list[Row]:
    return named(table, (for_paging if count else arrange)(table, rows, {"sort": sort})[:count])
