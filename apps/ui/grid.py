"""One page of a table, laid out for reading, with its sort, search, paging and download links."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.runs.tables import Format, QueryTable, Rows, Table
from apps.ui import words
from apps.ui.links import here, link
from apps.ui.listing import Row, first_rows, for_paging, named
from apps.ui.pages import Results

ROWS_PER_PAGE = 20
MOST_COLUMNS_ON_A_PHONE = 3
AMOUNTS = (Format.COUNT, Format.NUMBER, Format.PROBABILITY)
WORDING: dict[Format, Callable[[Any], str]] = {
    Format.TEXTS: ", ".join,
    Format.COUNT: "{:,}".format,
    Format.NUMBER: lambda number: f"{number:,.0f}" if number >= 100 else f"{number:.3g}",
    Format.PROBABILITY: words.chance,
    Format.FLAG: lambda flag: "Yes" if flag else "No",
    Format.COUNTRY: words.country_name,
    Format.COUNTRIES: words.country_names,
}


@dataclass(frozen=True)
class Shown:
    """A column as a page shows it. By default, its label and its value in its format."""

    column: str
    label: str = ""
    text: Callable[[Row], str | None] | None = None
    note: Callable[[Row], str | None] | None = None  # a second, quieter line
    link: Callable[[Row], str | None] | None = None
    onward: Callable[[Row], tuple[str, str]] | None = None  # a last line: a label and its link
    prose: bool = False  # its text is a sentence, whatever the column it sorts by
    sortable: bool = True  # not if its text comes from now one column and now another


@dataclass(frozen=True)
class Cell:
    label: str
    text: str | None  # None where the value is unknown
    note: str | None
    link: str | None
    onward: tuple[str, str] | None
    is_amount: bool


@dataclass(frozen=True)
class Heading:
    label: str
    help: str
    link: str | None
    direction: str  # as aria-sort spells it
    is_amount: bool


class Grid:
    """Its values in the URL start with the table's name, so that one page can hold several."""

    def __init__(
        self,
        request: HttpRequest,
        table: Table,
        rows: Rows,
        shown: Sequence[Shown],
        download_url: str,
        sort: str = "",
        size: int = ROWS_PER_PAGE,
        name: str = "",  # for a page that shows one table twice
    ) -> None:
        self.request, self.table, self.shown = request, table, shown
        self.name = name or table.name
        self._unarranged, self._usual_sort = rows, sort
        self.search = request.GET.get(f"{self.name}.search", "")
        self.sort = request.GET.get(f"{self.name}.sort", sort)
        asked = {"search": self.search, "sort": self.sort}
        paginator = Paginator(for_paging(table, rows, asked), size)
        self.page = paginator.get_page(request.GET.get(f"{self.name}.page"))
        self.download_url = f"{download_url}&{urlencode(asked)}&download="

    @classmethod
    def of_results(
        cls,
        results: Results,
        name: str,
        shown: Sequence[Shown],
        filters: Any = None,
        **options: Any,
    ) -> "Grid":
        values = results.changed_settings | (asdict(filters) if filters else {})
        url = link(f"api:{results.analysis.name}-{name}", results.scope, **values)
        table = results.analysis.table(name)
        return cls(results.request, table, results.rows(name, filters), shown, url, **options)

    @classmethod
    def of_query(
        cls,
        request: HttpRequest,
        scope: Scope,
        table: QueryTable,
        shown: Sequence[Shown],
        filters: Any,
        rows: Rows | None = None,  # if the caller already has them
        **options: Any,
    ) -> "Grid":
        url = link(f"api:{table.name}", scope, **asdict(filters))
        rows = table.rows(scope, filters) if rows is None else rows
        return cls(request, table, rows, shown, url, **options)

    @property
    def total(self) -> int:
        """The number of rows before any search."""
        return self._unarranged.count() if self.search else self.page.paginator.count

    @property
    def stacks(self) -> bool:
        """Whether its rows are too wide for a phone."""
        return len(self.shown) > MOST_COLUMNS_ON_A_PHONE or any(s.prose for s in self.shown)

    @property
    def headings(self) -> list[Heading]:
        return [self._heading(shown) for shown in self.shown]

    @property
    def rows(self) -> list[list[Cell]]:
        rows = named(self.table, self.page.object_list)
        return [[self._cell(shown, row) for shown in self.shown] for row in rows]

    def leading(self, count: int) -> list[Row]:
        """The first rows before any search or sort, from the page itself where it has them."""
        if self.is_in_use:
            return first_rows(self.table, self._unarranged, count, self._usual_sort)
        return named(self.table, self.page.object_list)[:count]

    @property
    def is_in_use(self) -> bool:
        return any(name.startswith(f"{self.name}.") for name in self.request.GET)

    @property
    def own_values(self) -> list[str]:
        return [f"{self.name}.search", f"{self.name}.page"]

    @property
    def previous_url(self) -> str | None:
        return self._url(page=self.page.number - 1) if self.page.has_previous() else None

    @property
    def next_url(self) -> str | None:
        return self._url(page=self.page.number + 1) if self.page.has_next() else None

    def _url(self, **values: Any) -> str:
        return here(self.request, {f"{self.name}.{name}": v for name, v in values.items()})

    def _is_amount(self, shown: Shown) -> bool:
        is_number = self.table.column(shown.column).format in (*AMOUNTS, Format.LABEL)
        return is_number and not shown.prose and shown is not self.shown[0]

    def _heading(self, shown: Shown) -> Heading:
        column = self.table.column(shown.column)
        rising, falling = column.name, f"-{column.name}"
        first, second = (falling, rising) if column.format in AMOUNTS else (rising, falling)
        resorted = self._url(sort=second if self.sort == first else first, page=None)
        return Heading(
            label=shown.label or column.label,
            help=column.help,
            link=resorted if shown.sortable else None,
            direction={rising: "ascending", falling: "descending"}.get(self.sort, ""),
            is_amount=self._is_amount(shown),
        )

    def _cell(self, shown: Shown, row: Row) -> Cell:
        column = self.table.column(shown.column)
        value = row[column.name]
        if shown.text:
            text = shown.text(row)
        else:
            text = None if value in (None, "", []) else WORDING.get(column.format, str)(value)
        return Cell(
            label=shown.label or column.label,
            text=text,
            note=shown.note(row) if shown.note else None,
            link=shown.link(row) if shown.link and value != 0 else None,
            onward=shown.onward(row) if shown.onward else None,
            is_amount=self._is_amount(shown),
        )
