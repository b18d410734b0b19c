"""What one person's score comes from: views of stored rows, which need the filter `author`."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Case, F, FloatField, Func, OuterRef, Subquery, Value, When
from django.db.models.functions import Cast

from apps.corpus import relations
from apps.corpus.models import Author, Authorship
from apps.corpus.scope import Scope
from apps.rankings.filters import measure_setting
from apps.rankings.levels import PAPER, PERSON, WHEREABOUTS
from apps.rankings.measures import Measure
from apps.rankings.methods.network import Level
from apps.rankings.models import AuthorScore, PaperScore
from apps.rankings.settings import RankingSettings
from apps.rankings.tables import measure_in
from apps.runs.models import Run
from apps.runs.parameters import id_setting
from apps.runs.tables import Column, Format, ResultTable, Rows
from apps.science.errors import Refusal

# The column of a paper that a person's measure is made of, where it is not the measure's own.
OF_PAPERS = {
    "authorrank": "inventorrank",
    "papers": "citations",
    "h_index": "citations",
    "top_papers": "top_share",
}


@dataclass(frozen=True)
class OfPerson:
    author: int | None = id_setting("Researcher", "Whose score is explained. It is required.")

    def person(self, scope: Scope) -> Author:
        person = Author.objects.filter(corpus=scope.corpus).successor_of(self.author or 0)
        if person is None:
            raise Refusal("This table explains one person's score. Give their id as `author`.")
        return person


@dataclass(frozen=True)
class SourceFilters(OfPerson):
    measure: str | None = measure_setting(Level.AUTHORS)


def _total(rows: Rows, term: Any) -> Subquery:
    return Subquery(rows.values(total=Func(term, function="sum")), FloatField())


def _share(person: Author, measure: Measure, settings: RankingSettings) -> Any:
    """`science.counting.byline_shares`, for one person."""
    choices = settings.choices
    by_position = (
        choices.inventors_by_position if "inventor" in measure.key else choices.by_position
    )
    weight = 1 / Cast("position", FloatField()) if by_position else Value(1.0)
    byline = Authorship.objects.filter(publication=OuterRef("publication"))
    own = Case(When(author=person, then=weight), default=0.0)
    return _total(byline, own) / _total(byline, weight)


class PaperSources(ResultTable):
    def rows(self, run: Run, scope: Scope, filters: Any = None) -> Rows:
        person, measure = filters.person(scope), measure_in(run, Level.AUTHORS, filters.measure)
        theirs = Authorship.objects.filter(author=person).values("publication")
        share = _share(person, measure, RankingSettings(**run.parameters))
        value = Cast(OF_PAPERS.get(measure.key, measure.key), FloatField())
        return (
            super()
            .rows(run, scope, filters)
            .filter(publication__in=theirs)
            .annotate(share=share, part=value * (F("share") if measure.is_share else 1))
        )


class FollowerSources(ResultTable):
    def rows(self, run: Run, scope: Scope, filters: Any = None) -> Rows:
        person, settings = filters.person(scope), RankingSettings(**run.parameters)
        citations = relations.citations_to(scope, relations.papers_of(scope, person))
        follows = relations.following(citations, self_citations=settings.self_citations)
        citing = Authorship.objects.filter(publication__in=follows.values("citing"))
        rows = super().rows(run, scope, filters).filter(followees__gt=0)
        return rows.filter(author__in=citing.values("author")).annotate(
            part=settings.damping * F("pagerank") / F("followees")
        )


class CoauthorSources(ResultTable):
    def rows(self, run: Run, scope: Scope, filters: Any = None) -> Rows:
        person, damping = filters.person(scope), RankingSettings(**run.parameters).damping
        papers = relations.by_small_teams(relations.papers_of(scope, person))
        seats = Authorship.objects.filter(publication__in=papers).exclude(author=person)
        others = Authorship.objects.filter(publication=OuterRef("publication")).exclude(
            author=person
        )
        size = others.values(size=Func("author", template="count(DISTINCT %(expressions)s)"))
        tie = _total(
            seats.filter(author=OuterRef("author")), 1 / Cast(Subquery(size), FloatField())
        )
        rows = super().rows(run, scope, filters).filter(team_papers__gt=0)
        return rows.filter(author__in=seats.values("author")).annotate(
            part=damping * F("authorrank") * tie / F("team_papers")
        )


def _part(help_text: str) -> Column:
    return Column("part", "Gives", Format.NUMBER, help=help_text)


PAPER_SOURCES = PaperSources(
    name="paper_sources",
    description="What each of one person's papers gives to their score by a measure.",
    model=PaperScore,
    columns=(
        *PAPER,
        Column("citations", "Citations", Format.COUNT),
        Column("share", "Their share", Format.NUMBER, help="Of the paper, among its authors."),
        _part("The paper's score times their share, or its own figure for a plain measure."),
    ),
    order=(F("part").desc(nulls_last=True), "row"),  # type: ignore[arg-type]
    presorted="-part",
    search=("title", "venue"),
    filters=SourceFilters,
)

FOLLOWER_SOURCES = FollowerSources(
    name="follower_sources",
    description="What each person who cites one person passes on to that one's PageRank.",
    model=AuthorScore,
    columns=(
        *PERSON,
        *WHEREABOUTS,
        Column("pagerank", "Their PageRank", Format.NUMBER),
        Column("followees", "People they cite", Format.COUNT),
        _part("The damping times their PageRank, divided among the people they cite."),
    ),
    order=("-part", "row"),
    search=("name", "institution"),
    filters=OfPerson,
)

COAUTHOR_SOURCES = CoauthorSources(
    name="coauthor_sources",
    description="What each of one person's co-authors passes on to that one's AuthorRank.",
    model=AuthorScore,
    columns=(
        *PERSON,
        *WHEREABOUTS,
        Column("authorrank", "Their AuthorRank", Format.NUMBER),
        Column("coauthors", "Their co-authors", Format.COUNT),
        _part("The damping times their AuthorRank, divided among their co-authors by tie."),
    ),
    order=("-part", "row"),
    search=("name", "institution"),
    filters=OfPerson,
)

SOURCES = (PAPER_SOURCES, FOLLOWER_SOURCES, COAUTHOR_SOURCES)
