"""The papers behind any number."""

from typing import Any

from django.db.models import Count, Sum
from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.briefs.filters import KINDS, PaperFilters, chosen_papers, citations_of_person
from apps.briefs.tables import PUBLICATIONS
from apps.corpus.models import Author, Institution, Kind, Publication, Venue
from apps.corpus.scope import Scope, ScopePart
from apps.runs.parameters import read_settings
from apps.topics.selectors import stored_fields
from apps.ui.grid import Grid, Shown
from apps.ui.links import paper_link, papers_link
from apps.ui.listing import Row
from apps.ui.pages import find, scoped_page
from apps.ui.words import counted, country_in_sentence, country_names, listed

NAMES_SHOWN = 4
COUNTRIES_SHOWN = 4
WITHOUT_GROUP = dict.fromkeys(KINDS, "Two or more countries") | {Kind.DOMESTIC: "One country alone"}
PROFILES = {Author: "person", Publication: "paper", Institution: "institution"}
# The filters that hold an id, in the order in which a heading names them.
NAMING: dict[str, tuple[Any, str]] = {
    "author": (Author, "by {}"),
    "or_author": (Author, "or {}"),
    "author_at": (Institution, "at {}"),
    "coauthor": (Author, "with {}"),
    "institution": (Institution, "from {}"),
    "partner_institution": (Institution, "with {}"),
    "cites": (Publication, "citing “{}”"),
    "also_cites": (Publication, "and “{}”"),
    "cited_by": (Publication, "cited by “{}”"),
    "cites_author": (Author, "citing {}"),
    "follows": (Author, "citing {}"),
    "cites_institution": (Institution, "citing {}"),
    "cited_by_institution": (Institution, "cited by {}"),
    "venue": (Venue, "in {}"),
}


@scoped_page
def papers(request: HttpRequest, scope: Scope) -> TemplateResponse:
    filters = read_settings(PaperFilters, request.GET)
    labels = stored_fields(scope, filters.topic).labels
    shown = paper_columns(scope)
    if labels and not filters.topic:
        shown.insert(1, Shown("field", link=lambda p: papers_link(scope, topic=p["field"])))
    ignores_group = filters.ignore_group and filters.joins is None
    context = {
        "papers": Grid.of_query(request, scope, PUBLICATIONS, shown, filters, sort="-citations"),
        **PUBLICATIONS.rows(scope, filters).aggregate(count=Count("pk"), citations=Sum("cited")),
        "description": _describe(scope, filters),
        "citations_made": _citations_made(scope, filters),
        "subjects": _subjects(scope, filters),
        "topics": labels,
        "topic": filters.topic,
        "filtered": filters != PaperFilters(),
        "scope_parts": set(ScopePart) - ({ScopePart.GROUP} if ignores_group else set()),
    }
    return TemplateResponse(request, "briefs/papers.html", context)


def paper_columns(scope: Scope) -> list[Shown]:
    return [
        Shown(
            "title",
            text=lambda paper: paper["title"] or "Untitled",
            note=_byline_and_venue,
            link=lambda paper: paper_link(scope, paper["id"]),
        ),
        Shown("year"),
        Shown("countries", text=_countries),
        Shown("citations", link=lambda p: papers_link(scope, cites=p["id"], since=None)),
        Shown("times_cited"),
    ]


def _citations_made(scope: Scope, filters: PaperFilters) -> str:
    """A paper can cite several of one person's, so the number that led here may be this one."""
    citations = citations_of_person(scope, filters)
    if citations is None:
        return ""
    count = citations.filter(citing__in=chosen_papers(scope, filters)).count()
    cited = find(Author, scope, filters.follows or filters.cites_author or 0)
    return f"Together they make {counted(count, 'citation')} to the papers of {cited}."


def _subjects(scope: Scope, filters: PaperFilters) -> list[tuple[str, Any]]:
    """The people, papers and institutions that the filters name, each with its profile's route."""
    named = [(m, pk) for name, (m, _) in NAMING.items() if (pk := getattr(filters, name))]
    found = [(PROFILES[model], find(model, scope, pk)) for model, pk in named if model in PROFILES]
    return list(dict.fromkeys(found))


def _byline_and_venue(paper: Row) -> str:
    names = paper["authors"]
    byline = ", ".join(names[:NAMES_SHOWN]) + (" and others" if len(names) > NAMES_SHOWN else "")
    return " · ".join(filter(None, ["Retracted" * paper["retracted"], byline, paper["venue"]]))


def _countries(paper: Row) -> str | None:
    codes = paper["countries"]
    more = f" and {len(codes) - COUNTRIES_SHOWN} more" if len(codes) > COUNTRIES_SHOWN else ""
    return country_names(codes[:COUNTRIES_SHOWN]) + more or None


def _describe(scope: Scope, filters: PaperFilters) -> str:
    """What follows "12 papers" in the heading."""
    parts = [
        phrase.format(find(model, scope, pk))
        for name, (model, phrase) in NAMING.items()
        if (pk := getattr(filters, name))
    ]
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
    if filters.follows:
        description += ", self-citations and large teams aside"
    if filters.small_team is not None:
        description += f", with {'at most' if filters.small_team else 'over'} 25 authors"
    if filters.joins is not None:
        places = f"members of {scope.group.in_sentence}" if scope.group else "countries"
        description += f", {'joining' if filters.joins else 'not joining'} two or more {places}"
    if filters.retracted:
        description += ", since retracted"
    if filters.kind:
        kinds = KINDS if scope.group and not filters.ignore_group else WITHOUT_GROUP
        description += f": {kinds[filters.kind].lower()}"
    return description
