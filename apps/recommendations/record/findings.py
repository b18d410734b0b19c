"""How far to trust a list, and whom it favours, in sentences that follow from the figures."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.recommendations.filters import TieFilter, ties_in_words
from apps.recommendations.methods.record import strata
from apps.recommendations.methods.record.judging import ADAMIC_ADAR, CHANCE, DEFAULT, PUBLISHED
from apps.recommendations.record.analysis import RecommendationRecord
from apps.ui.listing import Row, first_rows
from apps.ui.pages import Results
from apps.ui.words import counted, percentage

FEWEST_TO_JUDGE = 20
LENGTHS = (100, 1000)
# A gap between shares is notable beyond a quarter of the smaller share and three points.
NOTABLE_GAP, LEAST_GAP = 0.25, 0.03
WATCHED = (
    ("coauthors", strata.BEST_CONNECTED, "The best-connected people"),
    ("career_age", strata.NEWEST, "Early-career researchers"),
    ("country_size", strata.SMALLEST, "People in small countries"),
)
METHODS = {
    DEFAULT: "Scholarweb",
    PUBLISHED: "Published model",
    ADAMIC_ADAR: "Shared co-authors",
    CHANCE: "Chance",
}


def record_results(request: HttpRequest, scope: Scope) -> Results:
    return Results(request, scope, RecommendationRecord(), request.GET)


@dataclass(frozen=True)
class Record:
    """How one kind of list did when it was made three years earlier."""

    results: Results
    filters: TieFilter
    method: str = DEFAULT

    def rows(self, table: str) -> list[Row]:
        declared = self.results.analysis.table(table)
        return first_rows(declared, self.results.rows(table, self.filters))

    @cached_property
    def hits(self) -> list[Row]:
        return self.rows("hits") if self.results.run else []

    def at(self, top: int) -> dict[str, Row]:
        """Each method's row for a list of this length."""
        found = {row["method"]: row for row in self.hits if row["top"] == top}
        return {method: found[method] for method in METHODS if method in found}

    @property
    def length(self) -> int:
        """A group has few pairs worth listing, so its list is judged by a shorter head."""
        return LENGTHS[0] if self.results.scope.group else LENGTHS[1]

    @property
    def formed(self) -> int:
        return int(self.hits[0]["formed"]) if self.hits else 0

    @property
    def can_judge(self) -> bool:
        return self.formed >= FEWEST_TO_JUDGE and self.method in self.at(self.length)

    @property
    def base_rate(self) -> float | None:
        """The share of all possible pairs of this kind that formed."""
        return self.formed / self.hits[0]["possible"] if self.formed else None

    @property
    def years(self) -> str:
        return f"{self.results.summary['cut_off'] + 1} to {self.results.summary['year']}"

    @property
    def what(self) -> str:
        scope = self.results.scope
        return ties_in_words(scope, self.filters.ties_in(scope))

    @property
    def verdict(self) -> str:
        if not self.results.run:
            return "This list has not been checked against the corpus's past: treat it as leads."
        if self.formed < FEWEST_TO_JUDGE:
            count = f"Only {counted(self.formed, 'new pair')}" if self.formed else "No new pairs"
            return (
                f"{count} formed {self.what} from {self.years}, too few to judge the model: "
                "treat the list as leads."
            )
        if not self.can_judge:
            return "The published model could not be trained on this corpus's earlier years."
        rows = self.at(self.length)
        ours, simple, luck = (rows[method]["hits"] for method in (self.method, ADAMIC_ADAR, CHANCE))
        if _clearly_more(ours, simple) and _clearly_more(ours, luck):
            advice = "Trust the list as a guide"
        elif _clearly_more(simple, ours):
            advice = "The list does worse than a simple rule"
        elif _clearly_more(ours, luck):
            advice = "The list beats chance, but not clearly a simple rule"
        else:
            advice = "Do not rely on the list"
        return (
            f"{advice}: of its top {rows[self.method]['listed']:,} pairs {self.what} in "
            f"{self.results.summary['cut_off']}, {ours:,.0f} formed within three years, against "
            f"{simple:,.0f} for counting shared co-authors and {amount(luck)} by chance."
        )

    @property
    def promise(self) -> str:
        if not self.can_judge:
            return ""
        if self.method == PUBLISHED:
            unfiltered = "That was the published model trained on the whole corpus, not the group."
            return unfiltered if self.results.scope.group else ""
        row = self.at(self.length)[DEFAULT]
        promised, hits = row["promised"], row["hits"]
        reading = "a gap within the play of chance"
        if abs(hits - promised) > max(2 * sqrt(promised), 2):
            reading = f"so its chances were too {'high' if promised > hits else 'low'}"
        return f"The model had expected {amount(promised)}, {reading}."


def _clearly_more(count: float, other: float) -> bool:
    """By over two standard errors of the difference between two Poisson counts."""
    return count - other > max(2 * sqrt(count + other), 1)


def amount(count: float) -> str:
    if count >= 10 or count == round(count):
        return f"{count:,.0f}"
    return f"{count:.1f}" if count >= 0.05 else "under 0.1"


def share_of(rows: list[Row], row: Row, column: str) -> str:
    whole = sum(other[column] for other in rows if other["factor"] == row["factor"])
    return percentage(row[column], whole) if whole else "0%"


def bias(rows: list[Row]) -> str:
    """How the best connected, the newest and those of small countries fared on the list."""
    sentences = []
    for factor, label, who in WATCHED:
        kinds = [row for row in rows if row["factor"] == factor]
        listed, formed = (sum(row[column] for row in kinds) for column in ("listed", "formed"))
        row = next((row for row in kinds if row["stratum"] == label), None)
        if row is None or len(kinds) < 2 or not (listed and formed):
            continue
        on_list, in_life = row["listed"] / listed, row["formed"] / formed
        leaning = "about as large a part as in real pairs"
        if abs(on_list - in_life) > NOTABLE_GAP * min(on_list, in_life, 1 - in_life) + LEAST_GAP:
            leaning = f"a {'larger' if on_list > in_life else 'smaller'} part than in real pairs"
        sentences.append(
            f"{who} were {share_of(kinds, row, 'people')} of all, and had {leaning}: "
            f"{share_of(kinds, row, 'listed')} of the list's places, against "
            f"{share_of(kinds, row, 'formed')} in those that formed."
        )
    return " ".join(sentences)
