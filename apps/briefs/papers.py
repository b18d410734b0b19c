"""The papers behind any number."""

from urllib.parse import quote

from django.db.models import Count, Sum
from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.briefs.tables import KINDS, PUBLICATIONS, PaperFilters
from apps.corpus.models import Author, Kind, Publication
from apps.corpus.scope import Scope, ScopePart
from apps.runs.parameters import read_settings
from apps.topics.selectors import stored_fields
from apps.ui.grid import Grid, Shown
from apps.ui.links import papers_link
from apps.ui.listing import Row
from apps.ui.pages import find, scoped_page
from apps.ui.words import country_in_sentence, country_names, listed

NAMES_SHOWN = 4
COUNTRIES_SHOWN = 4
WITHOUT_GROUP = dict.fromkeys(KINDS, "Two or more countries") | {Kind.DOMESTIC: "One country alone"}


@scoped_page
def papers(request: HttpRequest, scope: Scope) -> TemplateResponse:
    filters = read_settings(PaperFilters, request.GET)
    labels = stored_fields(scope, filters.topic).labels
    field = Shown("field", link=lambda p: papers_link(scope, topic=p["field"]))
    shown = [
        Shown(
            "title", note=_byline_and_venue, link=None if scope.corpus.synthetic else _at_publisher
        ),
        *([field] if labels and not filters.topic else []),
        Shown("year"),
        Shown("countries", text=_countries),
        Shown("citations", link=lambda p: papers_link(scope, cites=p["id"], since=None)),
        Shown("times_cited"),
    ]
    context = {
        "papers": Grid.of_query(request, scope, PUBLICATIONS, shown, filters, sort="-citations"),
        **PUBLICATIONS.rows(scope, filters).aggregate(count=Count("pk"), citations=Sum("cited")),
        "description": _describe(scope, filters),
        "topics": labels,
        "topic": filters.topic,
        "filtered": filters != PaperFilters(),
        "scope_parts": set(ScopePart) - ({ScopePart.GROUP} if filters.ignore_group else set()),
    }
    return TemplateResponse(request, "briefs/papers.html", context)


def _byline_and_venue(paper: Row) -> str:
    names = paper["authors"]
    byline = ", ".join(names[:NAMES_SHOWN]) + (" and others" if len(names) > NAMES_SHOWN else "")
    return " · ".join(filter(None, ["Retracted" * paper["retracted"], byline, paper["venue"]]))


def _at_publisher(paper: Row) -> str | None:
    return f"https://doi.org/{quote(paper['doi'])}" if paper["doi"] else None


def _countries(paper: Row) -> str | None:
    codes = paper["countries"]
    more = f" and {len(codes) - COUNTRIES_SHOWN} more" if len(codes) > COUNTRIES_SHOWN else ""
    return country_names(codes[:COUNTRIES_SHOWN]) + more or None


def _describe(scope: Scope, filters: PaperFilters) -> str:
    """What follows "12 papers" in the heading."""
    parts = []
    if people := [pk for pk in (filters.author, filters.or_author) if pk]:
        parts.append("by " + " or ".join(str(find(Author, scope, pk)) for pk in people))
    if filters.coauthor:
        parts.append(f"with {find(Author, scope, filters.coauthor)}")
    if filters.cites:
        parts.append(f"citing “{find(Publication, scope, filters.cites)}”")
    if filters.cites_author:
        parts.append(f"citing {find(Author, scope, filters.cites_author)}")
    if filters.topic:
        parts.append(f"in the field “{filters.topic}”")
    if filters.keyword:
        parts.append(f"with the keyword “{filters.keyword}”")
    if codes := [code for code in (filters.country, filters.partner) if code]:
        parts.append(f"from {listed(map(country_in_sentence, codes))}")
    in_group = scope.group and not filters.ignore_group and not {*codes} & {*scope.members}
    if in_group:
        parts.append(f"with an author {scope.where}")
    if filters.year:
        parts.append(f"in {filters.year}")
    description = " ".join(parts) or f"in {scope.whole}"
    if filters.retracted:
        description += ", since retracted"
    if filters.kind:
        kinds = KINDS if scope.group else WITHOUT_GROUP
        description += f": {kinds[filters.kind].lower()}"
    return description
