from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.scope import Scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.charts import pairs_chart, record_chart
from apps.recommendations.findings import likeliest, record_of, shared_topics, ties_between
from apps.recommendations.tables import PAIRS, TIES, PairFilters
from apps.runs.parameters import read_settings
from apps.ui.grid import Grid, Shown
from apps.ui.links import papers_link
from apps.ui.listing import first_rows
from apps.ui.pages import Results, scoped_page
from apps.ui.words import place

CHARTED = 8


@scoped_page
def recommendations(request: HttpRequest, scope: Scope) -> TemplateResponse:
    results = Results(request, scope, Recommendations(), request.GET)
    filters = read_settings(PairFilters, request.GET)
    ties = filters.ties_in(scope)
    offered = {key: label for key, label in TIES.items() if scope.group or key != "outside"}
    context: dict[str, Any] = {"results": results, "filters": filters}
    if results.run:
        best = first_rows(PAIRS, results.rows("pairs", filters), CHARTED)
        record = record_of(scope, results.summary["record"], ties)
        shown = [
            _person(scope, "a"),
            _person(scope, "b"),
            Shown("shared_coauthors", "Why", text=ties_between, note=shared_topics, prose=True),
            Shown("probability"),
        ]
        context |= {
            "ties": ties,
            "offered_ties": offered,
            "answer": likeliest(scope, best, ties, filters.country),
            "chart": best and pairs_chart(scope, best),
            "record": record,
            "record_chart": record_chart(record),
            "pairs": Grid.of_results(results, "pairs", shown, filters, sort="-probability"),
        }
    return TemplateResponse(request, "recommendations/pairs.html", context)


def _person(scope: Scope, side: str) -> Shown:
    return Shown(
        f"{side}_name",
        note=lambda pair: place(pair[f"{side}_institution"], pair[f"{side}_country"]),
        link=lambda pair: papers_link(scope, author=pair[f"{side}_id"], since=None),
    )
