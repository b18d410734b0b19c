from typing import Any

from django.db.models import Count, Q, Sum
from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.accounts.authentication import user_of
from apps.corpus.models import Publication, Role
from apps.corpus.scope import Scope
from apps.imports.models import Export, JournalRank
from apps.imports.quality.tables import COVERAGE, COVERED, FILES, MERGED, REJECTIONS
from apps.runs.analyses import analyses
from apps.runs.parameters import NoSettings
from apps.runs.tables import QueryTable
from apps.ui.charts import AXIS, PALETTE, Chart, figure, hover
from apps.ui.grid import Grid, Shown
from apps.ui.listing import Row, first_rows
from apps.ui.pages import corpus_page
from apps.ui.words import percentage

FEWEST_CHARTED = 10


@corpus_page
def quality(request: HttpRequest, scope: Scope) -> TemplateResponse:
    def grid(table: QueryTable, *shown: Shown, sort: str = "") -> Grid:
        return Grid.of_query(request, scope, table, shown, NoSettings(), sort=sort, size=10)

    corpus = scope.corpus
    years = first_rows(COVERAGE, COVERAGE.rows(scope, NoSettings()))
    totals = {name: sum(row[name] for row in years) for name in COVERED}
    dated = [row for row in years if row["year"] and row["papers"] >= FEWEST_CHARTED]
    context = {
        "shares": {
            name: percentage(n, corpus.publication_count or 1) for name, n in totals.items()
        },
        "counts": _counts(scope),
        "support": [(each.title, each.shortcomings(corpus)) for each in analyses().values()],
        "chart": dated and _coverage_chart(dated),
        "coverage": grid(
            COVERAGE, Shown("year"), Shown("papers"), *map(_share, COVERED), sort="-year"
        ),
        "merged": grid(MERGED, Shown("title", note=_ids), Shown("year"), Shown("records")),
    }
    if corpus.allows(user_of(request), Role.MANAGER):
        name = Shown("name", note=lambda row: " ".join(row["warnings"]))
        place = Shown("place", text=lambda row: f"{row['unit']} {row['place']:,}")
        context["files"] = grid(FILES, name, Shown("format"), Shown("records"), Shown("rejected"))
        context["rejections"] = grid(REJECTIONS, Shown("file"), place, Shown("reason"))
    return TemplateResponse(request, "imports/quality.html", context)


def _ids(paper: Row) -> str:
    return ", ".join(paper["source_ids"])


def _share(name: str) -> Shown:
    return Shown(name, text=lambda row: percentage(row[name], row["papers"]))


def _counts(scope: Scope) -> dict[str, Any]:
    exports = Export.objects.in_force().filter(upload__corpus=scope.corpus)
    ranks = JournalRank.objects.filter(export__in=exports)
    papers = Publication.objects.current().filter(corpus=scope.corpus)
    read = exports.exclude(databases=[]).aggregate(records=Sum("record_count", default=0))
    return {
        **read,
        **exports.aggregate(rejected=Sum("rejected_count", default=0)),
        **papers.aggregate(retracted=Count("pk", filter=Q(retracted=True))),
        "duplicates": read["records"] - scope.corpus.publication_count,
        "journals": ranks.values("title", "issns").distinct().count(),
    }


def _coverage_chart(years: list[Row]) -> Chart:
    lines = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": label,
            "x": [row["year"] for row in years],
            "y": [row[name] / row["papers"] for row in years],
            "line": {"color": colour, "dash": dash},  # dashed, as the lines often coincide
            "marker": {"size": 5},
            "hovertext": [
                hover(f"{r['year']}: {r[name]:,} of {r['papers']:,}", label) for r in years
            ],
            "hoverinfo": "text",
        }
        for (name, (label, _)), colour, dash in zip(
            COVERED.items(), PALETTE, ("solid", "dash", "dot", "dashdot"), strict=False
        )
    ]
    few_years = {"dtick": 1} if years[-1]["year"] - years[0]["year"] < 5 else {}
    return Chart(
        "coverage-by-year",
        "Share of each year's papers",
        "Where a line is low, counts and ranks that depend on it are too low as well. "
        f"Years with under {FEWEST_CHARTED} papers are only in the table.",
        figure(
            lines,
            showlegend=True,
            xaxis=AXIS | {"showgrid": False, "tickformat": "d"} | few_years,
            yaxis=AXIS | {"tickformat": ".0%", "range": [-0.03, 1.03]},
        ),
    )
