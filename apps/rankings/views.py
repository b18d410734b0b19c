"""A ranking of people, papers, institutions or countries."""

from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.models import Institution
from apps.corpus.scope import Scope
from apps.rankings import charts, findings, wording
from apps.rankings.analysis import Rankings
from apps.rankings.filters import STAGES
from apps.rankings.levels import LEVELS
from apps.rankings.measures import MEASURES, Measure, measures_of
from apps.rankings.methods.network import Level
from apps.rankings.stability.analysis import RankStability, stability_runs
from apps.rankings.stability.tables import RANGES
from apps.rankings.tables import RANKINGS, measure_in
from apps.rankings.wording import Wording
from apps.runs.parameters import read_settings
from apps.ui.grid import Grid, Shown
from apps.ui.links import link
from apps.ui.listing import first_rows
from apps.ui.pages import Results, find, scoped_page
from apps.ui.words import within

CHARTED, FOLLOWED = 12, 6
STAGE_IN_WORDS = {
    "early": "recent newcomers to this corpus",
    "established": "the established",
    "senior": "the senior",
}
SINGLE = {Level.AUTHORS: "author", Level.PAPERS: "paper", Level.INSTITUTIONS: "institution"}
PAGES = {
    Level.AUTHORS: "influencers",
    Level.PAPERS: "influential-papers",
    Level.INSTITUTIONS: "influential-institutions",
    Level.COUNTRIES: "influential-countries",
}


@scoped_page
def ranking(request: HttpRequest, scope: Scope, level: Level) -> TemplateResponse:
    results, table = Results(request, scope, Rankings(), request.GET), RANKINGS[level]
    # A single subject has a page of its own.
    one = {SINGLE.get(level, ""): None}
    filters = read_settings(table.filters, request.GET.dict() | one)
    context: dict[str, Any] = {"results": results, "subjects": LEVELS[level], "level": level}
    if results.run:
        # A link made for another corpus, or other years, may name a measure that these lack.
        lacking = filters.measure not in (None, *results.summary["measures"])
        context["lacking"] = lacking and MEASURES[filters.measure]
        filters = replace(filters, measure=None) if lacking else filters
        context |= _ranking(
            results, level, filters, measure_in(results.run, level, filters.measure)
        )
    context["page_links"] = tab_links(results, filters.measure, filters.country)
    return TemplateResponse(request, "rankings/ranking.html", context)


def tab_links(results: Results, measure: str | None, country: str | None) -> dict[str, str]:
    """The other tabs keep the settings, and the measure and the country where they have them."""

    def tab(page: str, level: Level) -> str:
        has_it = measure and level in MEASURES[measure].levels
        kept = {
            "measure": measure if has_it else None,
            "country": None if level is Level.COUNTRIES else country,
        }
        return link(page, results.scope, **results.changed_settings, **kept)

    pages = {page: level for level, page in PAGES.items()} | {"compare-measures": Level.AUTHORS}
    return {page: tab(page, level) for page, level in pages.items()}


def by_family(level: Level, keys: list[str]) -> dict[str, list[Measure]]:
    offered = [measure for measure in measures_of(level) if measure.key in keys]
    return {name: list(family) for name, family in groupby(offered, lambda each: each.family)}


def where_in_words(scope: Scope, filters: Any) -> str:
    """What follows "researchers"."""
    chosen, where = asdict(filters), within(scope, filters.country)
    if chosen.get("formerly"):
        where = (
            f"formerly {where}" if scope.group or filters.country else "who have changed country"
        )
    if chosen.get("institution"):
        where = f"at {find(Institution, scope, filters.institution)} {where}"
    stage = chosen.get("stage")
    return f"{where} among {STAGE_IN_WORDS[stage]}" if stage else where


def _ranking(results: Results, level: Level, filters: Any, measure: Measure) -> dict[str, Any]:
    assert results.run
    words = Wording.of(results, level, measure)
    resampled = stability_runs(results.run).get(measure.key)
    grid = Grid.of_results(
        results, level, shown_columns(words, measure, bool(resampled)), filters, sort="rank"
    )
    leaders = grid.leading(CHARTED)
    charted = findings.worth_naming(leaders, measure)
    settings = results.changed_settings | {"measure": measure.key}
    context = {
        "answer": findings.who_leads(
            words, leaders, measure, where_in_words(results.scope, filters)
        ),
        "how_sure": findings.how_sure(words, charted),
        "measure": measure,
        "families": by_family(level, results.summary["measures"]),
        "filters": filters,
        "filter_names": ["measure", "country", "stage", "formerly"],
        "stages": STAGES,
        "grid": grid,
        "chart": charted and charts.leaders_chart(words, charted, measure),
    }
    if not resampled:
        stability = Results(results.request, results.scope, RankStability(), settings)
        return context | {"stability": results.is_current and stability}
    if not charted:
        return context
    subjects = LEVELS[level]
    followed = {row[subjects.key]: words.label(row) for row in charted[:FOLLOWED]}
    ranges = RANGES[level].rows(resampled, results.scope)
    past = first_rows(RANGES[level], ranges.filter(**{f"{subjects.subject}__in": followed}))
    lines = [(followed[row[subjects.key]], row) for row in past if any(row["ranks"][:-1])]
    return context | {
        "intervals": charts.intervals_chart(words, charted),
        "lines": lines,
        "history": lines
        and charts.history_chart(
            f"The leaders' rank by {measure.in_sentence}, year by year",
            lines,
            results.summary["year"],
        ),
    }


def shown_columns(words: Wording, measure: Measure, resampled: bool) -> list[Shown]:
    def score(of: Measure) -> Shown:
        return Shown(
            of.key,
            text=lambda row: words.score(row, of),
            link=words.papers if of.key in ("papers", "citations") else words.sources(of),
        )

    plain = ("papers", "citations", "h_index", "impact", "top_papers")
    beside = [key for key in plain if key in words.summary["measures"] and key != measure.key]
    return [
        Shown(LEVELS[words.level].name, text=words.name, note=words.note, link=words.profile),
        score(measure),
        *rank_columns(resampled and measure.has_history),
        *map(score, measures_of(words.level, beside)),
    ]


def rank_columns(with_earlier: bool) -> list[Shown]:
    moved = Shown("earlier_rank", text=wording.earlier, note=wording.movement)
    return [Shown("rank", text=wording.rank, note=wording.interval), *[moved] * with_earlier]
