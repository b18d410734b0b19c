from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from rest_framework.exceptions import ValidationError

from apps.accounts.authentication import user_of
from apps.corpus.scope import Scope, read_scope
from apps.follow import building, examples
from apps.follow.answers import Answer, FollowSettings, question_link
from apps.follow.charts import answer_chart
from apps.follow.grids import answer_grid, weight_meaning
from apps.follow.methods.checking import DEEPEST
from apps.follow.methods.errors import QueryError
from apps.follow.methods.queries import SCOPE, WEIGHT, Form, Kind
from apps.follow.methods.steps import MOST_LINKS_READ
from apps.follow.networks import network_of
from apps.follow.scores import MEASURES, RankingsNeeded
from apps.rankings.analysis import Rankings
from apps.runs.parameters import read_settings
from apps.science.errors import Refusal
from apps.ui.pages import Results, problems_shown, scoped_page
from apps.ui.words import country_name


@scoped_page
def follow(request: HttpRequest, scope: Scope) -> TemplateResponse:
    asked = read_settings(FollowSettings, request.GET)
    context: dict[str, Any] = {
        "asked": asked,
        "starts": {str(kind): building.ROUTES[kind] for kind in (Kind.PERSON, Kind.PAPER)},
        "limits": {"depth": DEEPEST, "links": MOST_LINKS_READ},
    }
    try:
        if asked.query:
            context |= _answered(request, Answer(scope, asked))
        context["published"] = examples.published(scope, network_of(scope))
    except QueryError as error:
        context |= _mistaken(request, scope, asked, error)
    except Refusal as refusal:  # an import overtook this request
        raise ValidationError(str(refusal)) from None
    status = 400 if "mistake" in context else 200
    return TemplateResponse(request, "follow/follow.html", context, status=status)


@problems_shown
def build(request: HttpRequest) -> HttpResponse:
    """Turns a choice in the builder into the address of the next query."""
    scope = read_scope(request.GET, user_of(request))
    asked = read_settings(FollowSettings, request.GET)
    try:
        query = building.changed(asked.query, read_settings(building.Choice, request.GET))
    except QueryError:
        query = asked.query  # its page explains
    return redirect(question_link(scope, query, asked.self_citations))


def _answered(request: HttpRequest, answer: Answer) -> dict[str, Any]:
    context = _builder(answer) | {"answer": answer}
    if not answer.size or answer.query.form is Form.SIZE:
        return context
    now, of_edges = answer.query.of, answer.query.form is Form.WEIGHTS
    forms = [("List", not of_edges, str(now)), ("Edges and weights", of_edges, f"weights({now})")]
    return context | {
        "grid": answer_grid(request, answer),
        "chart": answer_chart(answer),
        "weight_meaning": weight_meaning(answer),
        "views": _linked(answer, forms) if now.has_weights else [],
    }


def _linked(answer: Answer, choices: Iterable[tuple[str, Any, str]]) -> list[tuple[str, Any, str]]:
    return [(label, detail, answer.link_to(query)) for label, detail, query in choices]


def _builder(answer: Answer) -> dict[str, Any]:
    now = answer.query.of
    rankings = {key: measure.label for key, measure in MEASURES[now.kind].items()}
    return {
        "trail": _linked(answer, building.trail(answer)),
        "steps": _linked(answer, building.next_steps(now)),
        "rankings": rankings | ({WEIGHT: "Weight"} if now.has_weights else {}),
        "routes": {key: route for key, route in building.ROUTES.items() if route.gives is now.kind},
        "places": sorted(answer.scope.corpus.papers_by_country, key=country_name),
        "signs": building.SIGNS,
        "narrowed": answer.link_to(building.combined(now, "&", f"{now.kind.plural}_in({SCOPE})")),
    }


def _mistaken(
    request: HttpRequest, scope: Scope, asked: FollowSettings, error: QueryError
) -> dict[str, Any]:
    offers = [
        (each, question_link(scope, error.corrected(asked.query, each), asked.self_citations))
        for each in error.suggestions
    ]
    context = {"mistake": error, "pieces": error.pieces(asked.query), "offers": offers}
    if isinstance(error, RankingsNeeded):
        context["rankings_run"] = Results(request, scope, Rankings())
    return context
