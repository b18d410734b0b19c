from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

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
            answer = Answer(scope, asked)
            if answer.size and answer.query.form is not Form.SIZE:
                context |= {
                    "grid": answer_grid(request, answer),
                    "chart": answer_chart(answer),
                    "weight_meaning": weight_meaning(answer),
                }
            context |= _builder(answer) | {"answer": answer}
    except QueryError as error:
        context |= _mistaken(request, scope, asked, error)
    context["published"] = examples.published(scope, network_of(scope))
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


def _builder(answer: Answer) -> dict[str, Any]:
    now, form = answer.query.of, answer.query.form
    views = {"List": str(now)} | (
        {"Edges and weights": f"weights({now})"} if now.has_weights else {}
    )
    current = {Form.WEIGHTS: "Edges and weights", Form.SIZE: ""}.get(form, "List")
    rankings = {key: measure.label for key, measure in MEASURES[now.kind].items()}
    return {
        "trail": [
            (words, size, answer.link_to(query)) for words, size, query in building.trail(answer)
        ],
        "steps": [
            (label, means, answer.link_to(query))
            for label, means, query in building.next_steps(now)
        ],
        "views": [
            (label, label == current, answer.link_to(query)) for label, query in views.items()
        ],
        "rankings": rankings | ({WEIGHT: "Weight"} if now.has_weights else {}),
        "routes": {key: route for key, route in building.ROUTES.items() if route.gives is now.kind},
        "places": sorted(
            ((code, country_name(code)) for code in answer.scope.corpus.papers_by_country),
            key=lambda place: place[1],
        ),
        "signs": building.SIGNS,
        "narrowed": answer.link_to(building.changed(str(now), building.Choice(place=SCOPE))),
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
