from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.scope import Scope
from apps.rankings.analysis import Rankings
from apps.rankings.charts import PAGERANK, Measure, leaders_chart, papers_of, times_average
from apps.rankings.findings import best_measure, who_leads, worth_naming
from apps.rankings.tables import AUTHORS, RankingFilters
from apps.runs.parameters import read_settings
from apps.ui.grid import Grid, Shown
from apps.ui.links import papers_link
from apps.ui.listing import first_rows
from apps.ui.pages import Results, scoped_page

CHARTED = 12
MEASURES = {"pagerank": "Influence", "authorrank": "Connectedness"}


@scoped_page
def influencers(request: HttpRequest, scope: Scope) -> TemplateResponse:
    results = Results(request, scope, Rankings(), request.GET)
    filters = read_settings(RankingFilters, request.GET)
    context: dict[str, Any] = {"results": results, "filters": filters}
    if results.run:
        measure = best_measure(results, request.GET.get("measure"))
        leaders = first_rows(AUTHORS, results.rows("authors", filters), CHARTED, _sort(measure))
        charted = worth_naming(leaders, measure)
        context |= {
            "measure": measure,
            "measures": MEASURES,
            "answer": who_leads(scope, leaders, measure, filters.country),
            "chart": charted and leaders_chart(scope, charted, measure, results.summary["authors"]),
            "people": _people(results, filters, measure),
            "papers": _papers(results, filters),
        }
    return TemplateResponse(request, "rankings/influencers.html", context)


def _sort(measure: Measure) -> str:
    return f"{measure.column}_rank"


def _people(results: Results, filters: RankingFilters, measure: Measure) -> Grid:
    scope, population = results.scope, results.summary["authors"]
    shown = [
        Shown("name", note=lambda p: p["institution"], link=lambda p: papers_of(scope, p)),
        Shown("country"),
        Shown("papers", link=lambda p: papers_of(scope, p)),
        Shown("citations", link=lambda p: papers_of(scope, p)),
        Shown("followers" if measure is PAGERANK else "coauthors"),
        Shown(measure.column, text=lambda p: times_average(p[measure.column], population)),
        Shown(_sort(measure)),
    ]
    return Grid.of_results(results, "authors", shown, filters, sort=_sort(measure))


def _papers(results: Results, filters: RankingFilters) -> Grid:
    scope, population = results.scope, results.summary["papers"]
    shown = [
        Shown("title", note=lambda p: p["venue"]),
        Shown("year"),
        Shown(
            "citations", link=lambda p: papers_link(scope, cites=p["publication_id"], since=None)
        ),
        Shown("pagerank", text=lambda p: times_average(p["pagerank"], population)),
        Shown("pagerank_rank"),
    ]
    return Grid.of_results(results, "papers", shown, filters, sort="pagerank_rank", size=10)
