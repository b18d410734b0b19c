"""What narrows a ranking. It never changes a score or a rank."""

from dataclasses import dataclass

from django.db.models import Q

from apps.corpus.models import Author, Publication
from apps.corpus.scope import Scope
from apps.rankings.levels import located
from apps.rankings.measures import measures_of
from apps.rankings.methods.network import Level
from apps.runs.parameters import country_setting, id_setting, setting
from apps.science.people import EARLY_CAREER_YEARS, OPENING_YEARS

SENIOR_YEARS = 15
STAGES = {
    "early": f"Early: first paper under {EARLY_CAREER_YEARS} years ago",
    "established": f"Established: {EARLY_CAREER_YEARS} years or more",
    "senior": f"Senior: {SENIOR_YEARS} years or more",
}


def measure_setting(level: Level) -> str | None:
    return setting(
        None,
        "Measure",
        "It orders the rows, and `rank`, its interval and `earlier_rank` are by it. By default "
        "current influence, where there are citations.",
        choices={measure.key: measure.label for measure in measures_of(level)},
    )


def stage_setting() -> str | None:
    return setting(None, "Career stage", "By the first paper in this corpus.", choices=STAGES)


def at_stage(stage: str | None, scope: Scope, year: int) -> Q:
    """By the whole corpus, or a professor who is new to a topic would be early-career."""
    opening_ends = (scope.corpus.first_year or year) + OPENING_YEARS
    return {
        "early": Q(author__first_year__gte=max(year - EARLY_CAREER_YEARS + 1, opening_ends)),
        "established": Q(author__first_year__lte=year - EARLY_CAREER_YEARS),
        "senior": Q(author__first_year__lte=year - SENIOR_YEARS),
    }.get(stage or "", Q())


def _since(lookup: str, scope: Scope) -> Q:
    return Q(**{f"{lookup}__gte": scope.since}) if scope.since else Q()


@dataclass(frozen=True)
class CountryFilters:
    measure: str | None = measure_setting(Level.COUNTRIES)
    country: str | None = country_setting("Only this country")

    def condition(self, scope: Scope, year: int) -> Q:
        return located("country__in", scope, self.country) & _since("last_year", scope)


@dataclass(frozen=True)
class InstitutionFilters(CountryFilters):
    institution: int | None = id_setting("Institution", "Only this one.")

    def condition(self, scope: Scope, year: int) -> Q:
        one = Q(institution=self.institution) if self.institution else Q()
        return (
            one
            & located("institution__country__in", scope, self.country)
            & _since("last_year", scope)
        )


@dataclass(frozen=True)
class PaperFilters(CountryFilters):
    measure: str | None = measure_setting(Level.PAPERS)
    paper: int | None = id_setting("Paper", "Only this one.")

    def condition(self, scope: Scope, year: int) -> Q:
        one = Q(publication__in=Publication.objects.ids_of(self.paper)) if self.paper else Q()
        where = located("publication__countries__overlap", scope, self.country)
        return one & where & _since("publication__year", scope)


@dataclass(frozen=True)
class AuthorFilters(CountryFilters):
    measure: str | None = measure_setting(Level.AUTHORS)
    stage: str | None = stage_setting()
    formerly: bool | None = setting(
        None, "Those who have left", "In place of those whose latest address is there."
    )
    institution: int | None = id_setting("Institution", "Only those whose latest it is.")
    author: int | None = id_setting("Researcher", "Only this one.")

    def condition(self, scope: Scope, year: int) -> Q:
        where = located("countries__overlap", scope, self.country)
        if self.formerly:
            left = Q(countries__overlap=[self.country] if self.country else scope.members)
            where = located("former_countries__overlap", scope, self.country) & ~left
            where &= Q(former_countries__len__gt=0)
        if self.institution:
            where &= Q(institution=self.institution)
        if self.author:
            where &= Q(author__in=Author.objects.ids_of(self.author))
        return where & at_stage(self.stage, scope, year) & _since("last_year", scope)
