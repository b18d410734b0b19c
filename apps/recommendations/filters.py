"""What narrows the stored pairs to the list that someone asked for."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q
from rest_framework.exceptions import ValidationError

from apps.corpus.models import Author
from apps.corpus.scope import Scope
from apps.runs.parameters import country_setting, id_setting, setting
from apps.runs.tables import Rows
from apps.science.people import EARLY_CAREER_YEARS

TIES = {
    "cross_border": "Across borders",
    "outside": "With outsiders",
    "domestic": "Within a country",
    "all": "All",
}
STAGES = {
    "early": "One or both early-career",
    "both_early": "Both early-career",
    "established": "Neither early-career",
}


@dataclass(frozen=True)
class TieFilter:
    ties: str | None = setting(
        None,
        "Which pairs",
        "By default cross_border with a group, and all without one or for one researcher.",
        choices=TIES,
    )

    def ties_in(self, scope: Scope) -> str:
        return self.ties or ("cross_border" if scope.group else "all")


@dataclass(frozen=True)
class PairFilters(TieFilter):
    country: str | None = country_setting("Only pairs with someone in this country")
    partner: str | None = country_setting("And the other in this one")
    topic: str | None = setting(None, "Field", "The label of the field that the two share.")
    institution: int | None = id_setting("Institution", "Only pairs with someone there.")
    partner_institution: int | None = id_setting("Partner institution", "And the other there.")
    stage: str | None = setting(
        None,
        "Career stage",
        f"Early: under {EARLY_CAREER_YEARS} years since the first paper in this corpus.",
        choices=STAGES,
    )
    author: int | None = id_setting("Researcher", "Only this person's pairs.")

    def ties_in(self, scope: Scope) -> str:
        return "all" if self.author and not self.ties else super().ties_in(scope)


def ties_offered(scope: Scope) -> dict[str, str]:
    return {key: label for key, label in TIES.items() if scope.group or key != "outside"}


def ties_in_words(scope: Scope, ties: str) -> str:
    """What follows "pairs" in a sentence."""
    return {
        "cross_border": f"across borders {scope.where}",
        "outside": f"between a researcher {scope.where} and an outsider",
        "domestic": f"within one country {scope.where}",
        "all": f"with a researcher {scope.where}" if scope.group else scope.where,
    }[ties]


def narrow_pairs(rows: Rows, scope: Scope, filters: PairFilters) -> Rows:
    if filters.topic:
        rows = rows.filter(topic=filters.topic)
        if not rows.exists():
            raise ValidationError({"topic": [f"No pair shares a field called “{filters.topic}”."]})
    countries = [code and [code] for code in (filters.country, filters.partner)]
    return rows.filter(
        _of_kind(scope, filters.ties_in(scope)),
        _either_way("{}_countries__contains", *countries),
        _either_way("{}_institution", filters.institution, filters.partner_institution),
        _with_person(filters.author),
        at_stage(filters.stage),
    )


def _of_kind(scope: Scope, ties: str) -> Q:
    apart, at_home = Q(cross_border=True), Q(a_countries__overlap=F("b_countries"))
    if not scope.group:
        return {"cross_border": apart, "outside": Q(pk__in=[]), "domestic": at_home}.get(ties, Q())
    a_inside, b_inside = (Q(**{f"{side}_countries__overlap": scope.members}) for side in "ab")
    both_in_member = [
        Q(a_countries__contains=[c], b_countries__contains=[c]) for c in scope.members
    ]
    return {
        "cross_border": apart & a_inside & b_inside,
        "outside": apart & (a_inside ^ b_inside),
        "domestic": at_home & a_inside & Q(*both_in_member, _connector=Q.OR),
        "all": a_inside | b_inside,
    }[ties]


def _either_way(lookup: str, ours: Any, theirs: Any) -> Q:
    """One of the two matches `ours` and the other `theirs`, where these are given."""

    def matched(sides: str) -> Q:
        wanted = zip(sides, (ours, theirs), strict=True)
        return Q(**{lookup.format(side): value for side, value in wanted if value})

    return matched("ab") | matched("ba")


def _with_person(pk: int | None) -> Q:
    ids = Author.objects.ids_of(pk) if pk else None
    return Q() if ids is None else Q(a__in=ids) | Q(b__in=ids)


def at_stage(stage: str | None) -> Q:
    a, b = (Q(**{f"{side}_career_age__lt": EARLY_CAREER_YEARS}) for side in "ab")
    return {"early": a | b, "both_early": a & b, "established": ~a & ~b}.get(stage or "", Q())
