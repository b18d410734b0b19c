"""A table, declared once. Its page, API endpoint, downloads and command output derive from it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.db.models import QuerySet

from apps.corpus.models import Author, Role
from apps.corpus.scope import Scope
from apps.runs.models import ResultRow, Run
from apps.runs.parameters import NoSettings

Rows = QuerySet[Any]


class Format(Enum):
    TEXT = auto()
    TEXTS = auto()
    LABEL = auto()  # a whole number that is not an amount: an id or a year
    LABELS = auto()
    COUNT = auto()
    NUMBER = auto()
    PROBABILITY = auto()
    FLAG = auto()
    COUNTRY = auto()
    COUNTRIES = auto()


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    format: Format = Format.TEXT
    source: str = ""  # the ORM path, where it is not the name
    help: str = ""

    @property
    def path(self) -> str:
        return self.source or self.name


@dataclass(frozen=True, kw_only=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    order: tuple[str, ...] = ("row",)  # ORM paths; it must leave no ties, or pages would overlap
    presorted: str = ""  # a `sort` that `order` already satisfies, and so needs no sorting
    search: tuple[str, ...] = ()  # names of columns
    filters: Any = NoSettings
    role: Role = Role.VIEWER

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)


@dataclass(frozen=True, kw_only=True)
class QueryTable(Table):
    """A table read straight from the corpus."""

    rows: Callable[[Scope, Any], Rows]


@dataclass(frozen=True, kw_only=True)
class ResultTable(Table):
    """A table that a run stores. `narrow` applies the filters, and the scope's filtering parts."""

    model: type[ResultRow]
    narrow: Callable[[Rows, Scope, Any], Rows] = lambda rows, scope, filters: rows

    def rows(self, run: Run, scope: Scope, filters: Any = None) -> Rows:
        stored = self.model._default_manager.filter(run=run)
        # As a list, which is nearly always empty: a join would be made for millions of rows.
        people = Author.objects.filter(corpus=run.corpus_id, withheld=True)
        withheld = list(people.values_list("pk", flat=True))
        for field in self.model._meta.concrete_fields:
            if field.related_model is Author and not field.null:  # the row is about this person
                stored = stored.exclude(**{f"{field.name}__in": withheld})
        return self.narrow(stored, scope, filters or self.filters())
