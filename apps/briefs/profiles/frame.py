"""What the three profiles share: finding their subject, their tabs and their kinds of list."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from rest_framework.exceptions import NotFound

from apps.accounts.authentication import user_of
from apps.briefs.filters import PaperFilters
from apps.briefs.overview import Tile
from apps.briefs.papers import paper_columns
from apps.briefs.profiles.charts import yearly_chart
from apps.briefs.profiles.tables import SUBJECTS
from apps.briefs.tables import PUBLICATIONS
from apps.corpus.models import Corpus
from apps.corpus.scope import Scope, ScopePart
from apps.runs.tables import QueryTable
from apps.search.results import LONGEST_SEARCH
from apps.ui.grid import Grid, Shown
from apps.ui.links import here, papers_link, person_link, profile_link
from apps.ui.listing import Row, first_rows
from apps.ui.pages import find, scoped_page
from apps.ui.sections import render_sections
from apps.ui.words import place

Subject = TypeVar("Subject")
Context = dict[str, Any]

SHORT_LIST = 10
FROM_SCOPE_BAR = "rescoped"


@dataclass(frozen=True)
class Card:
    title: str
    grid: Grid
    note: str = ""


class Profile(Generic[Subject]):
    """Each tab is the method of its name, so a request pays only for the tab that it shows."""

    page: ClassVar[str]
    tabs: ClassVar[dict[str, str]]

    def __init__(self, request: HttpRequest, scope: Scope, pk: int) -> None:
        self.request, self.scope = request, replace(scope, since=None)
        self.subject: Subject = find(SUBJECTS[self.page][0], scope, pk)
        self.pk, self.tab = pk, request.GET.get("tab") or "overview"

    def response(self) -> TemplateResponse:
        tab = self.tab
        if tab not in self.tabs:
            raise NotFound(f"This page has no such tab. Choose from {', '.join(self.tabs)}.")
        context = {
            "profile": self,
            "subject": self.subject,
            "scope": self.scope,
            "scope_parts": set(ScopePart) - {ScopePart.SINCE},
            "tab": tab,
            "tabs": [(name, label, self.tab_link(name)) for name, label in self.tabs.items()],
            "sections": render_sections(
                self.page if tab == "overview" else f"{self.page}-{tab}",
                self.request,
                self.scope,
                self.subject,
            ),
        }
        template = f"briefs/profiles/{self.page}.html"
        return TemplateResponse(self.request, template, context | getattr(self, tab)())

    def recommendations(self) -> Context:
        """All of this tab comes from sections."""
        return {}

    @property
    def within(self) -> str:
        """For sentences: "in this corpus up to 2020"."""
        return f"in {self.scope.whole}" + f" up to {self.scope.until}" * bool(self.scope.until)

    def tab_link(self, tab: str) -> str:
        return profile_link(self.page, self.scope, self.pk, tab=None if tab == "overview" else tab)

    def link(self, **filters: Any) -> str:
        """The unretracted papers behind a number."""
        return papers_link(self.scope, **{"retracted": "false"} | filters)

    def joining(self, count: int, **filters: Any) -> Tile:
        label = f"Join two or more {'members' if self.scope.group else 'countries'}"
        return Tile(label, count, self.link(joins="true", **filters))

    def grid(self, table: QueryTable, shown: list[Shown], **options: Any) -> Grid:
        largest = next((c.name for c in table.columns if f"-{c.path}" == table.order[0]), "year")
        filters = table.filters(self.pk)
        return Grid.of_query(
            self.request, self.scope, table, shown, filters, sort=f"-{largest}", **options
        )

    def papers_grid(self, filters: PaperFilters, **options: Any) -> Grid:
        shown = paper_columns(self.scope)
        return Grid.of_query(
            self.request, self.scope, PUBLICATIONS, shown, filters, sort="-citations", **options
        )

    def person_column(self) -> Shown:
        return Shown(
            "name",
            note=lambda row: place(row["institution"], row["countries"]),
            link=lambda row: person_link(self.scope, row["id"]),
        )

    def years(self, table: QueryTable, **behind: dict[str, Any]) -> Context:
        """Charts of a table's columns, given the filters that open the papers behind each."""

        def opening(column: str) -> Callable[[Row], str]:
            return lambda row: self.link(year=row["year"], **behind[column])

        rows = table.rows(self.scope, table.filters(self.pk))
        years = first_rows(table, rows)
        shown = [Shown("year"), *(Shown(column, link=opening(column)) for column in behind)]
        drawn = [column for column in behind if any(row[column] for row in years)]
        return {
            "charts": [yearly_chart(self.scope, years, name, opening(name)) for name in drawn],
            "by_year": self.grid(table, shown, rows=rows, size=SHORT_LIST),
        }


def profile_page(kind: type[Profile[Any]]) -> Callable[..., HttpResponse]:
    @scoped_page
    def shown(request: HttpRequest, scope: Scope, pk: int) -> TemplateResponse:
        return kind(request, scope, pk).response()

    def page(request: HttpRequest, pk: int) -> HttpResponse:
        address = _better_address(request, kind.page, pk)
        return redirect(address) if address else shown(request, pk=pk)

    return page


def _better_address(request: HttpRequest, page: str, pk: int) -> str | None:
    """For an id that was merged away or comes without its corpus, and after the scope bar."""
    rows: Any = SUBJECTS[page][0].objects.filter(
        corpus__in=Corpus.objects.open_to(user_of(request))
    )
    subject = rows.successor_of(pk) if hasattr(rows, "successor_of") else rows.filter(pk=pk).first()
    if subject is None:
        return None
    home, asked = subject.corpus.slug, request.GET.get("corpus")
    if asked and asked != home:
        return _in_other_corpus(request, subject) if FROM_SCOPE_BAR in request.GET else None
    if asked and subject.pk == pk and FROM_SCOPE_BAR not in request.GET:
        return None
    return here(request, {"corpus": home, FROM_SCOPE_BAR: None}, reverse(page, args=[subject.pk]))


def _in_other_corpus(request: HttpRequest, subject: Any) -> str:
    """Ids belong to one corpus, so the way on is to look for the same name in the other."""
    others = dict.fromkeys(request.GET.keys() - {"corpus", *ScopePart})
    return here(request, others | {"q": str(subject)[:LONGEST_SEARCH]}, reverse("search"))
