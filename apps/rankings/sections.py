from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from apps.corpus.models import Author, Institution, Publication
from apps.corpus.scope import Scope
from apps.rankings.analysis import Rankings
from apps.rankings.filters import AuthorFilters
from apps.rankings.findings import who_leads, worth_naming
from apps.rankings.methods.network import Level
from apps.rankings.models import PaperScore
from apps.rankings.profiles import sources
from apps.rankings.profiles.standing import Standing, ranks_in_full
from apps.rankings.stability.analysis import stability_runs
from apps.rankings.tables import AUTHORS, measure_in
from apps.rankings.views import shown_columns
from apps.rankings.wording import Wording
from apps.ui.grid import Grid
from apps.ui.listing import first_rows
from apps.ui.pages import Results
from apps.ui.sections import section

LISTED = 5


@section("overview", 30, "rankings/section.html")
def top_influencers(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    results = Results(request, scope, Rankings())
    if not results.run:
        return {"results": results}
    measure, words = (
        measure_in(results.run, Level.AUTHORS),
        Wording(scope, Level.AUTHORS, results.summary),
    )
    people = first_rows(AUTHORS, results.rows("authors"), LISTED)
    return {
        "results": results,
        "answer": who_leads(words, people, measure, scope.where),
        "unit": words.unit(measure),
        "people": [
            {
                "name": person["name"],
                "score": words.score(person, measure),
                "place": words.note(person),
                "link": words.profile(person),
            }
            for person in worth_naming(people, measure)
        ],
    }


@section("person", 10, "rankings/standing.html")
def ranks_of_person(request: HttpRequest, scope: Scope, person: Author) -> dict[str, Any]:
    standing = Standing.of(request, scope, Level.AUTHORS, person.pk)
    return ranks_in_full(standing) | {"explains": True, "sources": sources.of_person(standing)}


@section("paper", 10, "rankings/standing.html")
def ranks_of_paper(request: HttpRequest, scope: Scope, paper: Publication) -> dict[str, Any]:
    standing = Standing.of(request, scope, Level.PAPERS, paper.pk)
    context, row = ranks_in_full(standing), standing.row
    if row and standing.measure and standing.measure.key == "influence":
        parts = PaperScore.objects.filter(
            run=standing.results.run, publication=row["publication_id"]
        )
        context["parts"] = sources.in_three_parts(
            *parts.values_list("influence", "attention", "recency")[0]
        )
    return context


@section("institution", 10, "rankings/standing.html")
def ranks_of_institution(request: HttpRequest, scope: Scope, place: Institution) -> dict[str, Any]:
    standing = Standing.of(request, scope, Level.INSTITUTIONS, place.pk)
    context = ranks_in_full(standing)
    results = Results(request, replace(scope, group=None, since=None), Rankings(), request.GET)
    if results.run and standing.measure:
        measure = measure_in(results.run, Level.AUTHORS, standing.measure.key)
        words = Wording.of(results, Level.AUTHORS, measure)
        shown = shown_columns(words, measure, measure.key in stability_runs(results.run))
        filters = AuthorFilters(measure=measure.key, institution=place.pk)
        context["people"] = Grid.of_results(
            results, "authors", shown, filters, sort="rank", size=LISTED
        )
    return context
