from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.scope import Scope
from apps.rankings import wording
from apps.rankings.bridges.analysis import Bridges
from apps.rankings.bridges.tables import BridgeFilters
from apps.rankings.charts import intervals_chart
from apps.rankings.filters import STAGES
from apps.rankings.findings import clear_leaders
from apps.rankings.methods.network import Level
from apps.rankings.views import CHARTED, rank_columns, where_in_words
from apps.rankings.wording import Wording
from apps.runs.parameters import read_settings
from apps.ui.charts import Chart, hover, ranked_bars
from apps.ui.grid import Grid, Shown
from apps.ui.links import papers_link
from apps.ui.listing import Row
from apps.ui.pages import Results, scoped_page
from apps.ui.words import counted, country_names, listed

COUNTRIES_NAMED = 5
FEW_PAPERS = 3


@scoped_page
def bridge_builders(request: HttpRequest, scope: Scope) -> TemplateResponse:
    results = Results(request, scope, Bridges(), request.GET)
    filters = read_settings(BridgeFilters, request.GET)
    context: dict[str, Any] = {"results": results, "filters": filters, "stages": STAGES}
    if results.run:
        words = Wording(scope, Level.AUTHORS, results.summary)
        joint = {"joins": "true", "retracted": "false"}
        shown = [
            Shown("name", note=words.note, link=words.profile),
            Shown("share", text=lambda row: wording.share(row["share"])),
            *rank_columns(with_earlier=True),
            Shown(
                "joint_papers",
                link=lambda row: papers_link(scope, author=row["author_id"], **joint),
            ),
            Shown("joined", text=_joined),
        ]
        grid = Grid.of_results(results, "builders", shown, filters, sort="rank")
        leaders = grid.leading(CHARTED)
        context |= {
            "answer": _answer(scope, filters, leaders, results.summary["joint_papers"]),
            "joint_papers": papers_link(scope, **joint),
            "filter_names": ["country", "stage", "outsiders"],
            "grid": grid,
            "chart": leaders and _chart(words, leaders),
            "intervals": leaders and intervals_chart(words, leaders, "Rank"),
        }
    return TemplateResponse(request, "rankings/bridges.html", context)


def _joined(row: Row) -> str:
    codes = row["joined"]
    return country_names(codes) if len(codes) <= COUNTRIES_NAMED else f"{len(codes)} countries"


def _answer(scope: Scope, filters: BridgeFilters, rows: list[Row], joint_papers: int) -> str:
    what = f"the members of {scope.group.in_sentence}" if scope.group else "countries"
    if not joint_papers:
        return f"No paper in {scope.whole} joins two of {what if scope.group else 'its countries'}."
    among = replace(scope, group=None) if filters.outsiders else scope
    where = where_in_words(among, filters)
    if not rows:
        return f"No researcher {where} is on the {counted(joint_papers, 'paper')} joining {what}."
    if among.group and not filters.country:
        what = "its members"
    leaders = clear_leaders(rows)
    if not leaders:
        return f"No researcher {where} stands out in connecting {what}: several are level."
    caution = ", but on very few papers" * any(row["joint_papers"] < FEW_PAPERS for row in leaders)
    names, verb = listed(row["name"] for row in leaders), "does" if len(leaders) == 1 else "do"
    return f"Of the researchers {where}, {names} {verb} most to connect {what}{caution}."


def _chart(words: Wording, rows: list[Row]) -> Chart:
    bars = ranked_bars(
        [words.label(row) for row in rows],
        [row["share"] for row in rows],
        [wording.share(row["share"]) for row in rows],
        hovers=[
            hover(
                row["name"],
                words.note(row),
                counted(row["joint_papers"], "joint paper"),
                _joined(row),
            )
            for row in rows
        ],
        links=[words.profile(row) for row in rows],
    )
    caption = (
        "Each joint paper is shared among its authors, and counts for more where its two "
        "countries have few."
    )
    return Chart("bridge-builders", "Each person's part of all ties", caption, bars, "bars")
