from dataclasses import dataclass

from django.db.models import F, Q

from apps.corpus.scope import Scope
from apps.recommendations.models import Pair
from apps.runs.parameters import country_setting, setting
from apps.runs.tables import Column, Format, ResultTable, Rows

TIES = {
    "cross_border": "Across borders",
    "outside": "With outsiders",
    "domestic": "Within a country",
    "all": "All",
}

CAREER_AGE = (
    "Years since the first paper in this corpus. Unknown for those in its first three years."
)


@dataclass(frozen=True)
class PairFilters:
    ties: str | None = setting(
        None, "Which pairs", "By default cross_border with a group, and all without.", choices=TIES
    )
    country: str | None = country_setting("Only pairs with someone in this country")

    def ties_in(self, scope: Scope) -> str:
        return self.ties or ("cross_border" if scope.group else "all")


def _narrow(rows: Rows, scope: Scope, filters: PairFilters) -> Rows:
    members = scope.members or list(scope.corpus.papers_by_country)
    a_inside, b_inside = Q(a_countries__overlap=members), Q(b_countries__overlap=members)
    if filters.country:
        rows = rows.filter(
            Q(a_countries__contains=[filters.country]) | Q(b_countries__contains=[filters.country])
        )
    kinds = {
        "cross_border": a_inside & b_inside & Q(cross_border=True),
        "outside": (a_inside ^ b_inside) & Q(cross_border=True),
        "domestic": a_inside & b_inside & Q(a_countries__overlap=F("b_countries")),
        "all": a_inside | b_inside if scope.group else Q(),
    }
    return rows.filter(kinds[filters.ties_in(scope)])


def _person(side: str, label: str) -> tuple[Column, ...]:
    return (
        Column(f"{side}_id", label, Format.LABEL),
        Column(f"{side}_source_id", "Id in the imported data", source=f"{side}__source_id"),
        Column(f"{side}_name", label, source=f"{side}__name"),
        Column(f"{side}_country", "Country", Format.COUNTRIES, f"{side}_countries"),
        Column(f"{side}_institution", "Institution", source=f"{side}_institution__name"),
        Column(f"{side}_institution_id", "Institution", Format.LABEL),
        Column(f"{side}_career_age", "Career age", Format.COUNT, help=CAREER_AGE),
    )


PAIRS = ResultTable(
    name="pairs",
    description="People who have not written together, the most probable pair first. With a "
    "group: both in it, with no country in common.",
    model=Pair,
    columns=(
        *_person("a", "Researcher"),
        *_person("b", "Partner"),
        Column(
            "probability",
            "Chance",
            Format.PROBABILITY,
            help="Of a first joint paper in this corpus within three years, unaided.",
        ),
        Column("fit", "Fit", Format.NUMBER, help="How alike their work is, from 0 to 1."),
        Column(
            "untapped",
            "Untapped",
            Format.NUMBER,
            help="Fit times the chance that they will not meet unaided. A judgement.",
        ),
        Column("topic", "Shared field"),
        Column("shared_coauthors", "Shared co-authors", Format.COUNT),
        Column("go_between", "Closest shared co-author", source="go_between__name"),
        Column("same_institution", "Same institution", Format.FLAG),
        Column("citations", "Citations between them", Format.COUNT),
        Column("citations_from_a", "Of those, by the first", Format.COUNT),
        Column("keywords", "Shared keywords", Format.TEXTS),
    ),
    search=("a_name", "b_name", "a_institution", "b_institution"),
    filters=PairFilters,
    narrow=_narrow,
)
