"""The model page."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.scope import Scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.filters import TieFilter, ties_offered
from apps.recommendations.published_report import report_context
from apps.recommendations.record import charts
from apps.recommendations.record.findings import (
    LENGTHS,
    METHODS,
    Record,
    amount,
    bias,
    record_results,
    share_of,
)
from apps.recommendations.record.tables import DRIVERS
from apps.runs.parameters import read_settings
from apps.ui.grid import Grid, Shown
from apps.ui.links import link
from apps.ui.listing import first_rows
from apps.ui.pages import Results, scoped_page

FACTORS = {"country_size": "Country", "career_age": "Career age", "coauthors": "Co-authors"}
METHOD = Shown("method", text=lambda row: METHODS[row["method"]])


@scoped_page
def model(request: HttpRequest, scope: Scope) -> TemplateResponse:
    results, filters = record_results(request, scope), read_settings(TieFilter, request.GET)
    asked = Record(results, filters)
    context: dict[str, Any] = {"results": results, "answer": asked.verdict}
    context |= _published(request, scope)
    if results.run:
        # A group with too few pairs is shown the whole corpus's record, labelled as such.
        ties = filters.ties_in(scope)
        record = asked
        if scope.group and not asked.can_judge:
            whole = Results(request, replace(scope, group=None), results.analysis, request.GET)
            record = Record(whole, TieFilter("cross_border" if ties == "outside" else ties))
        context |= {"ties": ties, "offered_ties": ties_offered(scope), "asked": asked}
        context |= _figures(record) if record.can_judge else {}
        context |= {
            "drivers_chart": charts.drivers_chart(first_rows(DRIVERS, results.rows("drivers"))),
            "drivers": Grid.of_results(results, "drivers", [Shown("evidence"), Shown("share")]),
        }
    return TemplateResponse(request, "recommendations/model.html", context)


def _figures(record: Record) -> dict[str, Any]:
    def grid(table: str, *shown: Shown | str) -> Grid:
        columns = [Shown(each) if isinstance(each, str) else each for each in shown]
        return Grid.of_results(record.results, table, columns, record.filters, size=100)

    def shared(column: str) -> Shown:
        return Shown(
            column,
            text=lambda row: share_of(kinds, row, column),
            note=lambda row: f"{row[column]:,}",
        )

    kinds = record.rows("breakdown")
    return {
        "record": record,
        "hits_charts": [charts.hits_chart(record, top) for top in LENGTHS],
        "precision_chart": charts.precision_chart(record),
        "calibration_chart": charts.calibration_chart(record.rows("calibration")),
        "hits": grid("hits", METHOD, "top", "listed", "hits", "promised", "precision", "recall"),
        "calibration": grid(
            "calibration", METHOD, "predicted", "pairs", "formed", "observed", "low", "high"
        ),
        "bias": bias(kinds),
        "breakdown": grid(
            "breakdown",
            Shown(
                "stratum", text=lambda row: f"{FACTORS[row['factor']]}: {row['stratum'].lower()}"
            ),
            *map(shared, ("people", "listed", "formed")),
            Shown("promised", text=lambda row: amount(row["promised"])),
            "hits",
        ),
    }


def _published(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    results = Results(
        request, scope, Recommendations(), request.GET.dict() | {"model": "published"}
    )
    if not results.run:
        return {"report": results}
    download = link("api:recommendations-learners", scope, **results.changed_settings)
    return report_context(results.summary["report"]) | {
        "report": results,
        "learners_download": f"{download}&download=",
    }
