"""How a ranked row reads, and where it leads."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import Truncator

from apps.corpus.scope import Scope
from apps.rankings.levels import LEVELS
from apps.rankings.measures import Measure
from apps.rankings.methods.network import Level
from apps.runs.tables import Format
from apps.ui import links
from apps.ui.listing import Row
from apps.ui.pages import Results
from apps.ui.words import counted, country_name, country_names, place

LONGEST_LABEL = 48
PLACES = (Level.INSTITUTIONS, Level.COUNTRIES)


@dataclass(frozen=True)
class Wording:
    scope: Scope
    level: Level
    summary: dict[str, Any]  # of the run
    kept: dict[str, Any] = field(default_factory=dict)  # so that a profile explains the same score

    @classmethod
    def of(cls, results: Results, level: Level, measure: Measure | None) -> "Wording":
        kept = results.changed_settings | {"measure": measure and measure.key}
        return cls(results.scope, level, results.summary, kept)

    def name(self, row: Row) -> str:
        return row[LEVELS[self.level].name] or "Untitled"

    def label(self, row: Row) -> str:
        """Short enough to stand beside a bar."""
        name = Truncator(self.name(row)).chars(LONGEST_LABEL)
        if self.level is Level.INSTITUTIONS and row["country"]:
            return f"{name} ({row['country']})"
        if self.level is Level.AUTHORS and row["country"]:
            return f"{name} ({', '.join(row['country'])})"
        return name

    def note(self, row: Row) -> str:
        match self.level:
            case Level.AUTHORS:
                return place(row["institution"], row["country"])
            case Level.PAPERS:
                about = [row["venue"], str(row["year"] or ""), country_names(row["countries"][:4])]
                return " · ".join(filter(None, about))
            case Level.INSTITUTIONS:
                return country_name(row["country"])
        return ""

    def profile(self, row: Row) -> str:
        if self.level is Level.COUNTRIES:
            return links.link(
                "influential-institutions", self.scope, **self.kept, country=row["country"]
            )
        page = {Level.AUTHORS: "person", Level.PAPERS: "paper"}.get(self.level, "institution")
        return links.profile_link(page, self.scope, row[LEVELS[self.level].key], **self.kept)

    def sources(self, measure: Measure) -> Callable[[Row], str] | None:
        """From a person's score to what it comes from."""
        if self.level is not Level.AUTHORS:
            return None
        kept = self.kept | {"measure": measure.key}
        return lambda row: f"{links.person_link(self.scope, row['author_id'], **kept)}#sources"

    def papers(self, row: Row) -> str:
        """A score rests on all the papers that still stand, however early."""
        subjects = LEVELS[self.level]
        one = {"cites" if self.level is Level.PAPERS else subjects.subject: row[subjects.key]}
        whole = {"group": None} if self.level in PLACES else {}
        return links.papers_link(self.scope, **one, **whole, since=None, retracted="false")

    def score(self, row: Row, measure: Measure) -> str | None:
        value = row[measure.key]
        if value is None:
            return None
        if not measure.is_share:
            return f"{value:,}" if measure.format is Format.COUNT else figure(value)
        if self.level in PLACES:
            return share(value)
        return f"{figure(value * self.summary[self.level])}\N{MULTIPLICATION SIGN}"

    def unit(self, measure: Measure) -> str:
        if not measure.is_share:
            return measure.label
        if self.level in PLACES:
            return f"{measure.label}, as a share of all"
        return f"{measure.label}, as a multiple of the average {LEVELS[self.level].singular}'s"

    def counts(self, row: Row) -> str:
        papers = [counted(row["papers"], "paper")] if "papers" in row else []
        return ", ".join([*papers, counted(row["citations"], "citation")])


def figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 or not value else 1 if value >= 1 else 2}f}"


def share(value: float) -> str:
    return f"{figure(100 * value)}%" if value >= 0.0001 or not value else "under 0.01%"


def rank(row: Row) -> str:
    return f"{row['rank']:,}" if row["rank"] else "Not ranked"


def interval(row: Row) -> str | None:
    if row["best_rank"] is None:
        return None
    if row["best_rank"] == row["worst_rank"]:
        return "steady"
    return f"{row['best_rank']:,} to {row['worst_rank']:,}"


def earlier(row: Row) -> str:
    return f"{row['earlier_rank']:,}" if row["earlier_rank"] else "Not ranked"


def movement(row: Row) -> str | None:
    """A move is named only if the earlier rank is outside today's interval."""
    then = row["earlier_rank"]
    if not then or row["best_rank"] <= then <= row["worst_rank"]:
        return None
    return "↑ risen since" if then > row["rank"] else "↓ fallen since"
