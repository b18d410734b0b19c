"""An answer's rows. No table stores them: they go to PostgreSQL with each statement, so that
an answer is searched, sorted and downloaded by the same code as every other table.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from django.db import models
from django.db.models.sql.datastructures import BaseTable

from apps.corpus.bulk import number_array
from apps.corpus.models import Author, Publication, bulk_link, country_codes

# The first rows of some of AnswerRow's columns, or all rows for None. Other columns are null.
Columns = Callable[[int | None], Mapping[str, Any]]

TYPES = {
    **dict.fromkeys(("person_id", "paper_id", "from_person_id", "from_paper_id"), "bigint"),
    **{"step": "text", "codes": "text", "count": "bigint", "weight": "bigint", "value": "float8"},
}


class _Arrays(BaseTable):
    def __init__(self, columns: Columns, size: int) -> None:
        super().__init__(AnswerRow._meta.db_table, AnswerRow._meta.db_table)
        self.columns, self.size = columns, size

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[str, ...]]:
        query = compiler.query
        is_page = not query.where and tuple(query.order_by) == ("row",)
        columns = self.columns(query.high_mark if is_page else None)
        arrays = ", ".join(f"%s::{kind}[]" for kind in TYPES.values())
        rows = f'unnest({arrays}) WITH ORDINALITY given({", ".join(TYPES)}, "row")'
        table = f"(SELECT *, string_to_array(codes, ' ')::varchar(2)[] countries FROM {rows})"
        values = [number_array(np.asarray(columns.get(name, ())).tolist()) for name in TYPES]
        return f"{table} {self.table_alias}", tuple(values)


class AnswerRows(models.QuerySet["AnswerRow"]):
    def count(self) -> int:
        """Without sending every row, where none is filtered out."""
        source = self.query.alias_map.get(AnswerRow._meta.db_table)
        if isinstance(source, _Arrays) and not self.query.where and not self.query.is_sliced:
            return source.size
        return super().count()


class NoRows(models.Manager["AnswerRow"]):
    def get_queryset(self) -> models.QuerySet["AnswerRow"]:
        return super().get_queryset().none()  # for `dumpdata`, which reads every model


class AnswerRow(models.Model):
    """A member of a set, or an edge that reached one."""

    row = models.BigIntegerField(primary_key=True)
    person = bulk_link(Author, null=True)
    paper = bulk_link(Publication, null=True)
    from_person = bulk_link(Author, null=True)
    from_paper = bulk_link(Publication, null=True)
    step = models.TextField()
    countries = country_codes()
    count = models.BigIntegerField()
    weight = models.BigIntegerField(null=True)
    value = models.FloatField(null=True)

    objects = NoRows()

    class Meta:
        managed = False
        default_permissions = ()

    def __str__(self) -> str:
        return f"Row {self.row} of an answer"


def answer_rows(columns: Columns, size: int) -> AnswerRows:
    rows = AnswerRows(AnswerRow)
    rows.query.join(_Arrays(columns, size))
    return rows
