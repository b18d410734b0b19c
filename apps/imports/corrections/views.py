from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from rest_framework.exceptions import NotFound

from apps.accounts.authentication import user_of
from apps.corpus.models import Author, Authorship, Institution, Role
from apps.corpus.scope import Scope, validated
from apps.imports.corrections.doubts import doubtful_people, institutions_like, unknown_endings
from apps.regions.models import Country
from apps.runs.analyses import analyses
from apps.runs.models import State
from apps.ui.listing import ListingSerializer
from apps.ui.pages import corpus_page

LISTED = 20
MOST_INSTITUTIONS = 50
Context = dict[str, Any]


def corrections_page(
    context_of: Callable[[HttpRequest, Scope], Context],
) -> Callable[[HttpRequest], HttpResponse]:
    """A manager's page: the template of its name, under the state of the last correction."""

    @corpus_page
    @wraps(context_of)
    def page(request: HttpRequest, scope: Scope) -> TemplateResponse:
        corpus = scope.corpus
        corpus.require(user_of(request), Role.MANAGER)
        latest = corpus.runs.filter(kind="correction").first()
        analysed = corpus.runs.filter(kind__in=analyses(), corpus_version=corpus.version).exists()
        context = {
            "run": latest if latest and latest.state != State.DONE else None,
            "outdated": bool(latest and corpus.publication_count and not analysed),
            "search": _search(request),
        }
        template = f"imports/corrections/{context_of.__name__}.html"
        return TemplateResponse(request, template, context | context_of(request, scope))

    return page


def _search(request: HttpRequest) -> str:
    return str(validated(ListingSerializer, request.GET).get("search", ""))


def _people_called(scope: Scope, search: str) -> Any:
    found = Author.objects.shown().filter(corpus=scope.corpus).select_related("institution")
    for word in search.split():
        found = found.filter(name__unaccent__icontains=word)
    return found.order_by("-paper_count", "pk")


@corrections_page
def people(request: HttpRequest, scope: Scope) -> Context:
    if search := _search(request):
        return {"found": _people_called(scope, search)[:LISTED]}
    return {"doubts": doubtful_people(scope.corpus, LISTED)}


@corrections_page
def person(request: HttpRequest, scope: Scope) -> Context:
    asked = request.GET.get("person", "")
    ours = Author.objects.filter(corpus=scope.corpus)
    found = ours.successor_of(int(asked)) if asked.isdecimal() and len(asked) <= 18 else None
    if found is None:
        raise NotFound("This corpus has no such person, or they are withheld.")
    seats = Authorship.objects.filter(author=found).select_related("publication")
    seats = seats.order_by("-publication__year", "publication")
    places = Institution.objects.in_bulk({pk for seat in seats for pk in seat.institution_ids})
    others = _people_called(scope, _search(request)).exclude(pk=found.pk)
    return {
        "person": found,
        "seats": [(seat, [places[pk].name for pk in seat.institution_ids]) for seat in seats],
        "others": (others if _search(request) else others.filter(name_key=found.name_key))[:LISTED],
    }


@corrections_page
def institutions(request: HttpRequest, scope: Scope) -> Context:
    return {"institutions": institutions_like(scope.corpus, _search(request), MOST_INSTITUTIONS)}


@corrections_page
def countries(request: HttpRequest, scope: Scope) -> Context:
    endings = unknown_endings(scope.corpus)
    return {"endings": endings[:LISTED], "total": len(endings), "countries": Country.objects.all()}


@corrections_page
def uploads(request: HttpRequest, scope: Scope) -> Context:
    imported = scope.corpus.uploads.filter(imported_at__isnull=False).select_related("created_by")
    imported = imported.annotate(records=Sum("exports__record_count")).order_by("-pk")
    return {
        "page": Paginator(imported.prefetch_related("files"), LISTED).get_page(
            request.GET.get("page")
        )
    }


@corrections_page
def log(request: HttpRequest, scope: Scope) -> Context:
    made = scope.corpus.corrections.filter(made_at__isnull=False).defer("details")
    entries = made.select_related("made_by", "undone_by").order_by("-pk")
    return {"page": Paginator(entries, LISTED).get_page(request.GET.get("page"))}
