"""The dashboards of pairs: of researchers, of institutions and of countries."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from math import inf
from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.timezone import localdate

from apps.corpus.models import Institution
from apps.corpus.scope import Scope
from apps.recommendations import findings
from apps.recommendations.analysis import Recommendations
from apps.recommendations.charts import pair_link, pairs_chart, total_text, totals_chart
from apps.recommendations.filters import STAGES, PairFilters, TieFilter, ties_offered
from apps.recommendations.findings import PROBABLE, SCORE, UNTAPPED, Measure
from apps.recommendations.methods.cohort import HORIZON
from apps.recommendations.methods.training import FEWEST_EXAMPLES
from apps.recommendations.record.charts import hits_chart
from apps.recommendations.record.findings import Record, record_results
from apps.runs.parameters import read_settings, setting
from apps.ui.grid import Grid, Shown
from apps.ui.links import institution_link, link, papers_link, person_link
from apps.ui.listing import Row
from apps.ui.pages import Results, scoped_page
from apps.ui.words import about, counted, country_in_sentence, country_name

CHARTED = 8
FORM_FILTERS = ("country", "partner", "topic", "institution", "partner_institution", "stage")
LEVELS = ("recommendations", "institution-pairs", "country-pairs")
LISTS = {"probable": "Most probable", "untapped": "Untapped"}
# Institutions are offered as choices if they appear this high in the list.
PAIRS_OFFERING_INSTITUTIONS = 5000


@dataclass(frozen=True)
class ListChoice:
    list: str = setting("probable", "List", choices=LISTS)


@dataclass(frozen=True)
class Dashboard:
    """What the three pages share: one run, one list and the same filters."""

    request: HttpRequest
    scope: Scope

    @cached_property
    def results(self) -> Results:
        return Results(self.request, self.scope, Recommendations(), self.request.GET)

    @cached_property
    def filters(self) -> PairFilters:
        return read_settings(PairFilters, self.request.GET)

    @cached_property
    def measure(self) -> Measure:
        untapped = read_settings(ListChoice, self.request.GET).list == "untapped"
        return findings.measure_of(self.results, untapped=untapped)

    @cached_property
    def record(self) -> Record:
        ties = TieFilter(self.filters.ties_in(self.scope))
        return Record(record_results(self.request, self.scope), ties, self.results.parameters.model)

    def link(self, page: str = "recommendations", /, **changes: Any) -> str:
        chosen = {"list": "untapped" if self.measure is UNTAPPED else None}
        kept = self.results.changed_settings | asdict(self.filters) | chosen
        return link(page, self.scope, **kept | changes)

    def page(self, content: Callable[[], dict[str, Any]]) -> TemplateResponse:
        context: dict[str, Any] = {"results": self.results, "filters": self.filters}
        if self.results.run:
            record, unfiltered = self.record, PairFilters(self.filters.ties)
            context |= content()
            is_over = self.results.summary["year"] + HORIZON < localdate().year
            context |= {
                "why_none": findings.why_none(self.results, self.filters, self.measure),
                "is_thin": self.results.summary.get("examples", inf) < FEWEST_EXAMPLES,
                "is_past": is_over and not self.scope.until,
                "ties": self.filters.ties_in(self.scope),
                "offered_ties": ties_offered(self.scope),
                "lists": self.measure is not SCORE and LISTS,
                "list": "untapped" if self.measure is UNTAPPED else "probable",
                "stages": STAGES,
                "institutions": self._institutions(),
                "filter_names": FORM_FILTERS,
                "cleared": self.filters != unfiltered and self.link(**asdict(unfiltered)),
                "record": record,
                "record_chart": record.can_judge and hits_chart(record, record.length),
                "page_links": {name: self.link(name) for name in LEVELS}
                | {"model": self.link("model", **asdict(unfiltered))},
                "shortlist_link": self.measure is not SCORE and self.link("new-shortlist"),
            }
        return TemplateResponse(self.request, "recommendations/pairs.html", context)

    def _institutions(self) -> list[Institution]:
        anywhere = replace(self.filters, institution=None, partner_institution=None)
        table = self.results.analysis.table(self.measure.table)
        head = self.results.rows(table.name, anywhere).order_by(*table.order)
        pairs = head.values_list("a_institution", "b_institution")[:PAIRS_OFFERING_INSTITUTIONS]
        ids = {pk for pair in pairs for pk in pair} | {self.filters.institution}
        offered = Institution.objects.filter(
            corpus=self.scope.corpus, pk__any=[pk for pk in ids if pk]
        )
        return list(offered.order_by("name"))


@scoped_page
def researchers(request: HttpRequest, scope: Scope) -> TemplateResponse:
    board = Dashboard(request, scope)
    results, filters, measure = board.results, board.filters, board.measure

    def evidence(pair: Row) -> str:
        return pair_link(scope, pair, **results.changed_settings)

    def content() -> dict[str, Any]:
        people = [person_column(scope, side) for side in "ab"]
        shown = [*people, reasons_column(evidence), measure_column(measure, board.record.base_rate)]
        grid = Grid.of_results(results, measure.table, shown, filters, sort=f"-{measure.column}")
        best = grid.leading(CHARTED)
        return {
            "answer": findings.best_pair(scope, filters, measure, best),
            "chart": best and pairs_chart(measure, best, [evidence(pair) for pair in best]),
            "pairs": grid,
        }

    return board.page(content)


def person_column(scope: Scope, side: str) -> Shown:
    return Shown(
        f"{side}_name",
        note=lambda pair: findings.standing(scope, pair, side),
        link=lambda pair: person_link(scope, pair[f"{side}_id"]),
    )


def institution_column(scope: Scope, side: str) -> Shown:
    return Shown(
        f"{side}_name",
        note=lambda row: country_name(row[f"{side}_country"]),
        link=lambda row: institution_link(scope, row[f"{side}_id"]),
    )


def reasons_column(evidence: Callable[[Row], str]) -> Shown:
    return Shown(
        "shared_coauthors",
        "Why",
        text=findings.ties_between,
        note=findings.shared_topics,
        onward=lambda pair: ("The papers behind this", evidence(pair)),
        prose=True,
    )


def measure_column(measure: Measure, base_rate: float | None) -> Shown:
    if measure is SCORE:
        return Shown("probability", "Score", text=measure.text)
    if measure is UNTAPPED:
        return Shown(
            "untapped", text=measure.text, note=lambda pair: f"unaided: {PROBABLE.text(pair)}"
        )
    at_random = base_rate and f"at random: {about(base_rate, rarest=10**7).removeprefix('about ')}"
    return Shown("probability", text=measure.text, note=lambda pair: at_random or None)


@scoped_page
def institutions(request: HttpRequest, scope: Scope) -> TemplateResponse:
    return _rolled_up(
        Dashboard(request, scope),
        "institutions",
        [institution_column(scope, side) for side in "ab"],
        names=lambda row: (row["a_name"], row["b_name"]),
        narrowing=lambda row: {"institution": row["a_id"], "partner_institution": row["b_id"]},
    )


@scoped_page
def countries(request: HttpRequest, scope: Scope) -> TemplateResponse:
    def narrowing(row: Row) -> dict[str, Any]:
        return {"country": row["a_country"], "partner": row["b_country"]}

    def joint_papers(row: Row) -> tuple[str, str]:
        both = scope.publications().filter(countries__contains=[*narrowing(row).values()]).count()
        kind = "paper" if row["a_country"] == row["b_country"] else "joint paper"
        words = f"{counted(both, kind)} so far" if both else f"No joint paper in {scope.whole}"
        return words, papers_link(scope, **narrowing(row))

    joint = Shown("b_country", onward=joint_papers)
    return _rolled_up(
        Dashboard(request, scope),
        "countries",
        [Shown("a_country"), joint],
        names=lambda row: (country_name(row["a_country"]), country_name(row["b_country"])),
        narrowing=narrowing,
        in_sentence=lambda row: map(country_in_sentence, narrowing(row).values()),
    )


def _rolled_up(
    board: Dashboard,
    name: str,
    places: list[Shown],
    names: Callable[[Row], tuple[str, str]],
    narrowing: Callable[[Row], dict[str, Any]],
    in_sentence: Callable[[Row], Iterable[str]] | None = None,
) -> TemplateResponse:
    results, filters = board.results, board.filters
    count, total, label, most = {
        PROBABLE: ("pairs", "expected", "Expected to form", "The most new pairs {} are expected"),
        UNTAPPED: (
            "untapped_pairs",
            "untapped",
            "Untapped, summed",
            "The most untapped fit {} lies",
        ),
        SCORE: ("pairs", "expected", "Scores, summed", "The highest scores {}, summed, lie"),
    }[board.measure]

    def opened(row: Row) -> str:
        return board.link(**narrowing(row))

    def content() -> dict[str, Any]:
        summed = Shown(total, label, text=lambda row: total_text(row[total]))
        shown = [*places, Shown("topic"), Shown(count, link=opened), summed]
        grid = Grid.of_results(results, name, shown, filters, sort=f"-{total}")
        best = [row for row in grid.leading(CHARTED) if row[total]]
        kind = findings.kind_of_pair(board.scope, filters)
        answer = f"There are no {name} to list for partnerships {kind}."
        if best:
            first, second = in_sentence(best[0]) if in_sentence else names(best[0])
            where = f"within {first}" if first == second else f"between {first} and {second}"
            answer = f"{most.format(kind)} {where}."
        labels = [" + ".join(dict.fromkeys(names(row))) for row in best]
        totals = [row[total] for row in best]
        return {
            "answer": answer,
            "chart": best and totals_chart(label, labels, totals, [opened(row) for row in best]),
            "pairs": grid,
            "level": name,
        }

    return board.page(content)
