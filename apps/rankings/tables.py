from dataclasses import dataclass
from typing import Any

from django.db.models import F, FilteredRelation, Q

from apps.corpus.scope import Scope
from apps.rankings import filters as narrowing
from apps.rankings import models
from apps.rankings.levels import LEVELS, WHEREABOUTS
from apps.rankings.measures import MEASURES, Measure, measures_of
from apps.rankings.methods.agreement import TOP
from apps.rankings.methods.network import Level
from apps.rankings.stability.analysis import stability_runs
from apps.rankings.stability.tables import range_columns
from apps.runs.models import Run
from apps.runs.parameters import setting
from apps.runs.tables import Column, Format, ResultTable, Rows
from apps.science.errors import Refusal

COUNTED = Column(
    "counted_citations",
    "Citations that count",
    Format.COUNT,
    help="Without self-citations, unless the settings count them.",
)


def measure_in(run: Run, level: Level, asked: str | None = None) -> Measure:
    """The one asked for, or else the run's default."""
    offered = measures_of(level, run.summary["measures"])
    if asked and MEASURES[asked] not in offered:
        raise Refusal(MEASURES[asked].why_missing)
    return MEASURES[asked] if asked else offered[0]


@dataclass(frozen=True, kw_only=True)
class Ranking(ResultTable):
    """Its rows follow the chosen measure, and carry that one's intervals once they are computed."""

    level: Level
    order: tuple[str, ...] = ("place", "row")
    presorted: str = "rank"

    def rows(self, run: Run, scope: Scope, filters: Any = None) -> Rows:
        filters, ranges = filters or self.filters(), f"{LEVELS[self.level].subject}__ranges"
        measure = measure_in(run, self.level, filters.measure)
        stability = stability_runs(run).get(measure.key)
        is_stored_order = measure is measure_in(run, self.level)
        return (
            super()
            .rows(run, scope, filters)
            .filter(filters.condition(scope, run.summary["year"]))
            .annotate(
                place=F("row" if is_stored_order else measure.rank),
                rank=F(measure.rank),
                range=FilteredRelation(
                    ranges, condition=Q(**{f"{ranges}__run": stability.pk if stability else 0})
                ),
            )
        )


def _columns(level: Level, *first: Column | str) -> tuple[Column, ...]:
    """Programs may read a CSV by position, so the order of `first` must not change."""
    scored = {}
    for measure in measures_of(level):
        scored[measure.key] = Column(
            measure.key, measure.label, measure.format, help=measure.meaning
        )
        scored[measure.rank] = Column(measure.rank, f"Rank by {measure.in_sentence}", Format.LABEL)
    leading = [scored.pop(column) if isinstance(column, str) else column for column in first]
    rank = Column("rank", "Rank in corpus", Format.LABEL, help="By the chosen measure.")
    return (
        *LEVELS[level].columns,
        *leading,
        *scored.values(),
        COUNTED,
        rank,
        *range_columns("range__"),
    )


AUTHORS = Ranking(
    name="authors",
    level=Level.AUTHORS,
    description="People, ranked on the whole network. A group keeps those whose latest address is "
    "in it, and `since` those who have published since.",
    model=models.AuthorScore,
    columns=_columns(
        Level.AUTHORS,
        *WHEREABOUTS,
        "papers",
        "citations",
        Column("followers", "People citing", Format.COUNT, help="How many other people cite them."),
        Column("coauthors", "Co-authors", Format.COUNT, help="On papers of at most 25 authors."),
        *("pagerank", "authorrank", "inventorrank", "pagerank_rank", "authorrank_rank"),
        Column("first_year", "First paper", Format.LABEL, "author__first_year", "In this corpus."),
        Column("former_countries", "Formerly in", Format.COUNTRIES),
    ),
    search=("name", "institution"),
    filters=narrowing.AuthorFilters,
)

PAPERS = Ranking(
    name="papers",
    level=Level.PAPERS,
    description="Papers, ranked on the whole network. A group keeps those with an address in it.",
    model=models.PaperScore,
    columns=_columns(
        Level.PAPERS,
        *("citations", "pagerank", "inventorrank", "pagerank_rank"),
        Column("top_share", "In the top 10%", Format.NUMBER, help="1, 0, or a part where tied."),
        Column("sjr", "SJR", Format.NUMBER, help="Its journal's SCImago rank."),
    ),
    search=("title", "venue"),
    filters=narrowing.PaperFilters,
)

INSTITUTIONS = Ranking(
    name="institutions",
    level=Level.INSTITUTIONS,
    description="Institutions, by the papers that name them. Counts take each paper in full, and "
    "scores are divided by authors. A group keeps those in it.",
    model=models.InstitutionScore,
    columns=_columns(Level.INSTITUTIONS),
    search=("name",),
    filters=narrowing.InstitutionFilters,
)

COUNTRIES = Ranking(
    name="countries",
    level=Level.COUNTRIES,
    description="Countries, by the papers with an address there. Counts take each paper in full, "
    "and scores are divided by authors. A group keeps its members.",
    model=models.CountryScore,
    columns=_columns(Level.COUNTRIES),
    search=("name",),
    filters=narrowing.CountryFilters,
)

RANKINGS = {table.level: table for table in (AUTHORS, PAPERS, INSTITUTIONS, COUNTRIES)}


@dataclass(frozen=True)
class AgreementFilters:
    level: str = setting(
        Level.AUTHORS.value,
        "Of",
        choices={level.value: subjects.plural.title() for level, subjects in LEVELS.items()},
    )


TOP_HELP = (
    f"Of the top {TOP}, or the top half where there are fewer than {2 * TOP}. Ties are split."
)
AGREEMENT = ResultTable(
    name="agreement",
    description="How far each two measures agree, on the whole network.",
    model=models.Agreement,
    columns=(
        Column("a", "Measure"),
        Column("b", "Compared with"),
        Column("shared_top", "On top in both", Format.NUMBER, help=TOP_HELP),
        Column(
            "spearman",
            "Rank correlation",
            Format.NUMBER,
            help="Spearman's. People and institutions need three papers to count.",
        ),
    ),
    filters=AgreementFilters,
    narrow=lambda rows, scope, filters: rows.filter(level=filters.level),
)
