"""Where the measures agree, and whom they treat differently."""

from dataclasses import replace
from math import log10
from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.scope import Scope
from apps.rankings import wording
from apps.rankings.analysis import Rankings
from apps.rankings.charts import rank_axis
from apps.rankings.filters import STAGES
from apps.rankings.levels import LEVELS
from apps.rankings.measures import MEASURES, Measure, measures_of
from apps.rankings.methods.agreement import top_of
from apps.rankings.methods.network import Level
from apps.rankings.tables import AGREEMENT, RANKINGS, AgreementFilters
from apps.rankings.views import by_family, tab_links, where_in_words
from apps.rankings.wording import Wording
from apps.runs.parameters import read_settings
from apps.ui.charts import ACCENT, AXIS, INK, NEUTRAL, Chart, figure, hover, plain
from apps.ui.grid import Grid, Shown
from apps.ui.links import here
from apps.ui.listing import Row, first_rows
from apps.ui.pages import Results, scoped_page

PLOTTED = 40


@scoped_page
def comparison(request: HttpRequest, scope: Scope) -> TemplateResponse:
    results = Results(request, scope, Rankings(), request.GET)
    asked = read_settings(AgreementFilters, request.GET)
    level = Level(asked.level)
    filters = read_settings(RANKINGS[level].filters, request.GET.dict() | {"measure": None})
    context: dict[str, Any] = {"results": results, "level": level, "filters": filters}
    pairs = first_rows(AGREEMENT, results.rows("agreement", asked)) if results.run else []
    if pairs:
        offered = measures_of(level, results.summary["measures"])
        a = next((m for m in offered if m.key == request.GET.get("measure")), offered[0])
        others = [measure for measure in offered if measure is not a]
        b = next((m for m in others if m.key == request.GET.get("against")), others[0])
        context |= _compared(results, level, filters, pairs, a, b)
        context["pairs"] = Grid.of_results(results, "agreement", AGREEMENT_SHOWN, asked, size=10)
    elif results.run:
        context["answer"] = f"These {LEVELS[level].plural} have only one ranking."
    context |= {
        "levels": {each.value: subjects.plural.title() for each, subjects in LEVELS.items()},
        "page_links": tab_links(results, None, filters.country),
    }
    return TemplateResponse(request, "rankings/comparison.html", context)


AGREEMENT_SHOWN = [
    Shown("a", text=lambda pair: MEASURES[pair["a"]].label),
    Shown("b", text=lambda pair: MEASURES[pair["b"]].label),
    Shown("shared_top", text=lambda pair: f"{pair['shared_top']:.0f}"),
    Shown("spearman", text=lambda pair: _correlation(pair)),
]


def _correlation(pair: Row) -> str | None:
    return None if pair["spearman"] is None else f"{pair['spearman']:.2f}"


def _compared(
    results: Results, level: Level, filters: Any, pairs: list[Row], a: Measure, b: Measure
) -> dict[str, Any]:
    words, subjects = Wording.of(results, level, a), LEVELS[level]
    offered = measures_of(level, results.summary["measures"])
    by_keys = {frozenset((pair["a"], pair["b"])): pair for pair in pairs}
    leaders = {
        row[subjects.key]: row
        for measure in (a, b)
        for row in first_rows(
            RANKINGS[level], results.rows(level, replace(filters, measure=measure.key)), PLOTTED
        )
        if row[a.rank] and row[b.rank]
    }
    ranks = [_rank_by(measure) for measure in dict.fromkeys([a, b, *offered])]
    name = Shown(subjects.name, text=words.name, link=words.profile)
    shared, top = by_keys[frozenset((a.key, b.key))]["shared_top"], top_of(results.summary[level])
    where = where_in_words(results.scope, filters)
    levels = min(len({row[measure.rank] for row in leaders.values()}) for measure in (a, b))
    caution = ", but most are tied" * (3 * levels < len(leaders))
    return {
        "answer": f"{a.label} and {b.in_sentence} agree on {shared:.0f} of the top {top} "
        f"{subjects.plural} in {results.scope.whole}{caution}.",
        "differences": _differences(words, list(leaders.values()), a, b, where),
        "a": a,
        "b": b,
        "families": by_family(level, results.summary["measures"]),
        "filter_names": ["measure", "against", "country", "stage", "formerly"],
        "stages": STAGES,
        "matrix": _matrix(results.request, offered, by_keys, top),
        "scatter": leaders and _scatter(words, list(leaders.values()), a, b, where),
        "grid": Grid.of_results(
            results, level, [name, *ranks], replace(filters, measure=a.key), sort="rank"
        ),
    }


def _rank_by(measure: Measure) -> Shown:
    return Shown(measure.rank, measure.label, lambda row: wording.rank({"rank": row[measure.rank]}))


def _gap(row: Row, a: Measure, b: Measure) -> float:
    return log10(row[b.rank] / row[a.rank])


def _differences(words: Wording, rows: list[Row], a: Measure, b: Measure, where: str) -> str:
    sentences = []
    for high, low in ((a, b), (b, a)):
        row = max(rows, key=lambda row: _gap(row, high, low), default=None)
        if row and row[low.rank] > 2 * row[high.rank]:
            sentences.append(
                f"{words.name(row)} is number {row[high.rank]:,} by {high.in_sentence} and "
                f"{row[low.rank]:,} by {low.in_sentence}."
            )
    return (
        " ".join([f"The widest gaps among the leaders {where}:", *sentences]) if sentences else ""
    )


def _matrix(
    request: HttpRequest, measures: list[Measure], pairs: dict[frozenset[str], Row], top: int
) -> Chart:
    def cells(of: Any) -> list[list[Any]]:
        return [
            [
                of(a, b, pairs[frozenset((a.key, b.key))]) if x <= y else None
                for x, b in enumerate(measures[:-1])
            ]
            for y, a in enumerate(measures[1:])
        ]

    def about(a: Measure, b: Measure, pair: Row) -> str:
        return hover(
            f"{a.label} and {b.in_sentence}",
            f"{pair['shared_top']:.0f} of the top {top} in both",
            f"Rank correlation {_correlation(pair) or 'unknown'}",
        )

    heat = {
        "type": "heatmap",
        "x": [measure.label for measure in measures[:-1]],
        "y": [measure.label for measure in measures[1:]],
        "z": cells(lambda a, b, pair: round(pair["shared_top"])),
        "zmin": 0,
        "zmax": top,
        "colorscale": [[0, "#f5f7f9"], [1, "#5fa8d3"]],
        "showscale": False,
        "texttemplate": "%{z}",
        "textfont": {"color": INK},
        "xgap": 2,
        "ygap": 2,
        "hovertext": cells(about),
        "hoverinfo": "text",
        "hoverongaps": False,
        "customdata": cells(lambda a, b, _: here(request, {"measure": b.key, "against": a.key})),
    }
    bare = AXIS | {"showgrid": False, "ticks": "", "dtick": 1, "tickfont": {"size": 11}}
    return Chart(
        "agreement",
        f"How many of the top {top} two measures share",
        "On the whole network. Click a square to compare those two.",
        figure([heat], xaxis=bare | {"tickangle": -60}, yaxis=bare | {"autorange": "reversed"}),
        "square",
    )


def _scatter(words: Wording, rows: list[Row], a: Measure, b: Measure, where: str) -> Chart:
    rows = sorted(rows, key=lambda row: min(row[a.rank], row[b.rank]))
    points = {"x": [row[a.rank] for row in rows], "y": [row[b.rank] for row in rows]}
    ends = [min(points["x"] + points["y"]), max(points["x"] + points["y"])]
    level = {"type": "scatter", "mode": "lines", "x": ends, "y": ends, "hoverinfo": "skip"}
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "meta": "labels",
        "cliponaxis": False,
        **points,
        "marker": {"color": ACCENT, "size": [9] * len(rows), "opacity": 0.7},
        "text": [plain(words.label(row)) for row in rows],
        "textfont": {"size": 11, "color": INK},
        "hovertext": [
            hover(words.name(row), *(f"{m.label}: rank {row[m.rank]:,}" for m in (a, b)))
            for row in rows
        ],
        "hoverinfo": "text",
        "customdata": [words.profile(row) for row in rows],
    }
    reach = {"range": [log10(ends[1]) + 0.2, log10(ends[0]) - 0.45]}
    return Chart(
        "two-rankings",
        f"The leaders by either measure {where}",
        f"On the line the two agree. Above it, {b.in_sentence} is the more favourable.",
        figure(
            [level | {"line": {"color": NEUTRAL, "width": 1, "dash": "dot"}}, dots],
            xaxis=rank_axis(f"Rank by {a.in_sentence}") | reach,
            yaxis=rank_axis(f"Rank by {b.in_sentence}") | reach,
        ),
        "square",
    )
