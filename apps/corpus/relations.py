"""Who writes with whom and who cites whom, as queries: `apps.science.networks` around one person.

They stop at the scope's topic and last year, but not at its group or first year. Retracted papers
are left out, and papers of over LARGEST_TEAM authors link no people.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import (
    BigIntegerField,
    Count,
    F,
    Func,
    IntegerField,
    Max,
    OuterRef,
    Q,
    QuerySet,
    TextField,
    Value,
)
from django.db.models.functions import Cast
from django.db.models.lookups import LessThanOrEqual

from apps.corpus.models import Author, Authorship, Citation, Institution, Publication
from apps.corpus.scope import Scope
from apps.science.snapshot import LARGEST_TEAM

Rows = QuerySet[Any]


def credited(scope: Scope) -> Rows:
    """The papers that earn and give credit."""
    papers = Scope(scope.corpus, until=scope.until).publications().filter(retracted=False)
    return of_topic(papers, scope)


def of_topic(papers: Rows, scope: Scope) -> Rows:
    """For papers that are found through a person, a paper or a place, and not through the topic."""
    if not scope.about:
        return papers
    # Adding 0 has PostgreSQL hash the topic's ids once, not walk them for each paper it looks up.
    return papers.alias(plain_id=F("pk") + 0).filter(plain_id__any=scope.topic_paper_ids)


def papers_of(scope: Scope, person: Author) -> Rows:
    seats = Authorship.objects.filter(author=person)
    return credited(scope).filter(pk__in=seats.values("publication"))


def papers_from(scope: Scope, institution: Institution) -> Rows:
    return credited(scope).filter(institution_ids__contains=[institution.pk])


def citations_to(scope: Scope, papers: Rows) -> Rows:
    return Citation.objects.filter(cited__in=papers, citing__in=credited(scope))


def citations_from(scope: Scope, papers: Rows) -> Rows:
    return Citation.objects.filter(citing__in=papers, cited__in=credited(scope))


def citing(scope: Scope, paper: Publication) -> Rows:
    return credited(scope).filter(references__cited=paper)


def citing_institution(scope: Scope, institution: Institution) -> Rows:
    """Papers without its address that cite one with it."""
    citations = Citation.objects.filter(cited__in=papers_from(scope, institution))
    return _elsewhere(scope, institution).filter(pk__in=citations.values("citing"))


def cited_by_institution(scope: Scope, institution: Institution) -> Rows:
    """Papers without its address that one with it cites."""
    citations = Citation.objects.filter(citing__in=papers_from(scope, institution))
    return _elsewhere(scope, institution).filter(pk__in=citations.values("cited"))


def _elsewhere(scope: Scope, institution: Institution) -> Rows:
    return credited(scope).exclude(institution_ids__contains=[institution.pk])


def _team(paper: str) -> ArraySubquery:
    seats = Authorship.objects.filter(publication=OuterRef(paper))
    return ArraySubquery(seats.values("author").distinct())


def has_small_team(paper: str = "pk") -> Q:
    size = Func(_team(paper), function="cardinality", output_field=IntegerField())
    return Q(LessThanOrEqual(size, LARGEST_TEAM))


def by_small_teams(papers: Rows) -> Rows:
    """Each with the alias `team`, its authors' ids."""
    return papers.alias(team=_team("pk")).filter(has_small_team())


def independent(citations: Rows) -> Rows:
    """Without self-citations: those between papers that share an author."""
    teams = citations.alias(citing_team=_team("citing"), cited_team=_team("cited"))
    return teams.exclude(citing_team__overlap=F("cited_team"))


def following(citations: Rows, *, self_citations: bool = False) -> Rows:
    """Those that make the citing authors followers of the cited ones."""
    counted = citations if self_citations else independent(citations)
    return counted.filter(has_small_team("citing"), has_small_team("cited"))


def tallied(rows: Rows, key: str = "pk", /, **figures: Mapping[Any, int | None]) -> Rows:
    """The rows, each annotated with figures that were counted beforehand, by key.

    A table asks for its length and then for a page, and would otherwise count everything twice.
    """

    def looked_up(by_key: Mapping[Any, int | None]) -> Cast:
        parts = Value(json.dumps(by_key)), Cast(key, TextField())
        text = Func(*parts, template="(%(expressions)s)", arg_joiner="::jsonb ->> ")
        return Cast(text, IntegerField())

    return rows.annotate(**{name: looked_up(by_key) for name, by_key in figures.items()})


@dataclass(frozen=True)
class Ties:
    """One person's ties of one kind, by the id of the person at the other end."""

    weights: dict[int, int]
    latest: dict[int, int | None]  # the year of the last joint or citing paper

    def __len__(self) -> int:
        """As the rankings count them, with those who are withheld."""
        return len(self.weights)

    @property
    def people(self) -> Rows:
        """Those who may be shown, annotated with `weight` and `latest`."""
        shown = Author.objects.shown().filter(pk__any=self.weights)
        return tallied(shown, weight=self.weights, latest=self.latest)


def _ties(rows: Rows, paper: str, year: str, person: Author) -> Ties:
    member = Func(_team(paper), function="unnest", output_field=BigIntegerField())
    counted = rows.values(member=member).annotate(weight=Count("*"), latest=Max(year))
    others = [row for row in counted if row["member"] != person.pk]
    return Ties(*({row["member"]: row[name] for row in others} for name in ("weight", "latest")))


def coauthors(scope: Scope, person: Author) -> Ties:
    """A weight is a number of joint papers."""
    return _ties(by_small_teams(papers_of(scope, person)), "pk", "year", person)


def followers(scope: Scope, person: Author) -> Ties:
    """People who cite this one. A weight is the citations from the one's papers to the other's."""
    citations = following(citations_to(scope, papers_of(scope, person)))
    return _ties(citations, "citing", "citing__year", person)


def followees(scope: Scope, person: Author) -> Ties:
    """People whom this one cites."""
    citations = following(citations_from(scope, papers_of(scope, person)))
    return _ties(citations, "cited", "citing__year", person)
