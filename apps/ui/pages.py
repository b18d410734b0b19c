"""What every scoped page shares: reading the scope, and the state of an analysis in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from rest_framework import serializers
from rest_framework.exceptions import APIException, NotFound, ValidationError

from apps.accounts.authentication import user_of
from apps.corpus.index.suggesting import similar_topic
from apps.corpus.models import Cluster, Corpus, Role
from apps.corpus.scope import Scope, ScopePart, read_scope
from apps.regions.models import CountryGroup
from apps.runs.analyses import Analysis
from apps.runs.models import Run
from apps.runs.parameters import names_of, read_settings, serializer_for
from apps.runs.tables import Rows
from apps.ui.conventions import explain
from apps.ui.links import here, link
from apps.ui.words import country_name

LAST_SCOPE = "scope"


def problems_shown(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Pages share their checks with the API, and this turns a failed one into a page."""

    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except APIException as error:
            context = {"problem": explain(error)}
            return render(request, "ui/problem.html", context, status=error.status_code)

    return page


def scoped_page(
    view: Callable[..., TemplateResponse], *, needs_papers: bool = True
) -> Callable[..., HttpResponse]:
    """Gives the view the scope in the URL, and its template what the scope bar needs."""

    @problems_shown
    @wraps(view)
    def page(request: HttpRequest, **route: Any) -> HttpResponse:
        corpora = list(Corpus.objects.open_to(user_of(request)))
        if not request.GET.get("corpus"):
            if not corpora:
                return render(request, "ui/no_corpus.html")
            return redirect(here(request, _usual_scope(request, corpora) | _given(request)))
        scope, instead = _read_scope(request)
        instead = instead or (_without_papers(request, scope) if needs_papers else None)
        response = instead or view(request, scope, **route)
        remembered = {name: scope.query.get(name) for name in ("corpus", "group")}
        if request.session.get(LAST_SCOPE) != remembered:
            request.session[LAST_SCOPE] = remembered
        own = response.context_data or {}
        results = own.get("results")
        response.context_data = {
            "scope": scope,
            "corpora": [c for c in corpora if c.version or c == scope.corpus],
            "groups": CountryGroup.objects.all(),
            "years": _years(scope),
            "country_choices": sorted(
                {*(scope.members or scope.corpus.papers_by_country)}, key=country_name
            ),
            "scope_parts": results.scope_parts
            if results
            else set(ScopePart)
            if needs_papers
            else set(),
            "without_topic": here(request, {"about": None, "topic": None}),
            "is_manager": partial(scope.corpus.allows, user_of(request), Role.MANAGER),
            **own,
        }
        return response

    return page


corpus_page = partial(scoped_page, needs_papers=False)  # about a corpus as a whole, even if empty


def _years(scope: Scope) -> list[int]:
    first, last = scope.corpus.first_year, scope.corpus.last_year
    years = {*(range(first, last + 1) if first and last else ()), scope.since, scope.until}
    return sorted(filter(None, years), reverse=True)


def _given(request: HttpRequest) -> dict[str, Any]:
    return {name: value for name, value in request.GET.items() if value}


def _usual_scope(request: HttpRequest, corpora: list[Corpus]) -> dict[str, Any]:
    last: dict[str, Any] = request.session.get(LAST_SCOPE, {})
    if any(corpus.slug == last.get("corpus") for corpus in corpora):
        known = CountryGroup.objects.filter(key=last["group"]).exists()
        return last if known else {"corpus": last["corpus"]}
    newest = max(corpora, key=lambda c: (c.publication_count > 0, not c.synthetic, c.pk))
    return {"corpus": newest.slug, "group": newest.opening_group and newest.opening_group.key}


def _read_scope(request: HttpRequest) -> tuple[Scope, TemplateResponse | None]:
    """With a page that says so if the topic has a mistake, where it can be put right."""
    try:
        return read_scope(request.GET, user_of(request)), None
    except ValidationError as error:
        scope = read_scope(request.GET.dict() | {"about": None}, user_of(request))
        context = {"mistake": explain(error).removeprefix("about: "), "scope_parts": set(ScopePart)}
        return scope, TemplateResponse(request, "ui/empty_topic.html", context, status=400)


def _without_papers(request: HttpRequest, scope: Scope) -> TemplateResponse | None:
    """The page that stands in for any other if the corpus or the topic is empty."""
    if not scope.corpus.publication_count:
        importing = scope.corpus.runs.active().filter(kind="import").first()
        return TemplateResponse(request, "ui/empty_corpus.html", {"importing": importing})
    if scope.about and not scope.topic_paper_ids:
        similar = similar_topic(scope.corpus, scope.about)
        context = {"suggestion": similar, "suggestion_url": here(request, {"about": similar})}
        return TemplateResponse(request, "ui/empty_topic.html", context)
    return None


def find(model: Any, scope: Scope, pk: int) -> Any:
    """What an id in a URL stands for in the corpus today."""
    rows = model.objects.filter(corpus=scope.corpus)
    found = rows.successor_of(pk) if issubclass(model, Cluster) else rows.filter(pk=pk).first()
    if found is None:
        raise NotFound(f"This corpus has no such {model._meta.verbose_name}.")
    return found


@dataclass(frozen=True)
class Control:
    """One setting, ready for a form."""

    name: str
    field: serializers.Field
    value: Any

    @property
    def choices(self) -> Mapping[Any, Any]:
        if isinstance(self.field, serializers.BooleanField):
            return {False: "No", True: "Yes"}
        return getattr(self.field, "choices", {})


class Results:
    """An analysis in a scope: its result if there is one, and the run under way if there is one."""

    def __init__(
        self,
        request: HttpRequest,
        scope: Scope,
        analysis: Analysis[Any],
        values: Mapping[str, Any] | None = None,
    ) -> None:
        self.request, self.scope, self.analysis = request, scope, analysis
        self.parameters = read_settings(analysis.parameters, values or {})
        wanted = analysis.request(scope, self.parameters)
        self.changed_settings = wanted.changed_parameters
        self.wanted: Run | None = wanted.existing()
        self.is_current = self.wanted is not None and self.wanted.is_done
        self.run = self.wanted if self.is_current else wanted.latest_result()

    def rows(self, table: str, filters: Any = None) -> Rows:
        assert self.run is not None
        return self.analysis.table(table).rows(self.run, self.scope, filters)

    @property
    def summary(self) -> dict[str, Any]:
        return self.run.summary if self.run else {}

    @property
    def scope_parts(self) -> frozenset[ScopePart]:
        return self.analysis.inputs | self.analysis.filters | {ScopePart.ABOUT}

    @property
    def setting_names(self) -> list[str]:
        return names_of(self.analysis.parameters)

    @property
    def controls(self) -> list[Control]:
        fields = serializer_for(self.analysis.parameters)().fields
        return [Control(name, f, getattr(self.parameters, name)) for name, f in fields.items()]

    @cached_property
    def may_start(self) -> bool:
        return self.scope.corpus.allows(user_of(self.request), self.analysis.role)

    @property
    def start_url(self) -> str:
        return link(
            "start-analysis", self.scope, analysis=self.analysis.name, **self.changed_settings
        )
