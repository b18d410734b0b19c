"""The lists on the profiles. Lists of papers are `publications`, with its filters."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from rest_framework.exceptions import ValidationError

from apps.briefs.profiles import counts
from apps.briefs.tables import AUTHORS, ID, INSTITUTIONS, PUBLICATIONS, with_details
from apps.corpus import relations
from apps.corpus.models import Author, Institution, Publication
from apps.corpus.relations import papers_from, papers_of
from apps.corpus.scope import Scope
from apps.runs.parameters import id_setting
from apps.runs.tables import Column, Format, QueryTable, Rows
from apps.ui.pages import find


@dataclass(frozen=True)
class OfPerson:
    author: int | None = id_setting("Researcher", "Required.")


@dataclass(frozen=True)
class OfPaper:
    paper: int | None = id_setting("Paper", "Required.")


@dataclass(frozen=True)
class OfInstitution:
    institution: int | None = id_setting("Institution", "Required.")


@dataclass(frozen=True)
class Listed:
    """What a table's rows are: the columns that name them, and those of them that are searched."""

    columns: tuple[Column, ...]
    search: tuple[str, ...]
    order: tuple[str, ...] = ("name", "pk")


SUBJECTS: dict[str, tuple[Any, Any]] = {
    "person": (Author, OfPerson),
    "paper": (Publication, OfPaper),
    "institution": (Institution, OfInstitution),
}
PEOPLE = Listed(AUTHORS.columns[:7], AUTHORS.search)
PLACES = Listed(INSTITUTIONS.columns, INSTITUTIONS.search)
COUNTRIES = Listed((Column("country", "Code", source="pk"), Column("name", "Country")), ("name",))
YEARS = Listed((Column("year", "Year", Format.LABEL),), (), ("year",))

LATEST = Column("last_year", "Last year", Format.LABEL, "latest")
PAPERS = Column("papers", "Papers", Format.COUNT)
JOINT_PAPERS = Column("papers", "Joint papers", Format.COUNT)
CITATIONS = Column("citations", "Citations", Format.COUNT, "received", "Made in that year.")
WEIGHT = Column("citations", "Citations", Format.COUNT, "weight", "Without self-citations.")


def _table(
    name: str,
    description: str,
    listed: Listed,
    figures: tuple[Column, ...],
    rows: Callable[[Scope, Any], Rows],
) -> QueryTable:
    """Its name starts with its kind of subject. The first figure orders it, unless it is years."""
    model, filters = SUBJECTS[name.partition("-")[0]]

    def of_subject(scope: Scope, chosen: Any) -> Rows:
        ((parameter, pk),) = asdict(chosen).items()
        if not pk:
            raise ValidationError({parameter: ["Give the id that this table is about."]})
        return rows(scope, find(model, scope, pk))

    largest_first = () if listed is YEARS else (f"-{figures[0].path}",)
    return QueryTable(
        name=name,
        description=description,
        columns=(*listed.columns, *figures),
        order=(*largest_first, *listed.order),
        search=listed.search,
        filters=filters,
        rows=of_subject,
    )


def _years_of(scope: Scope, person: Author) -> Rows:
    papers = papers_of(scope, person)
    return counts.by_year(papers=papers, received=relations.citations_to(scope, papers))


def _namesakes(scope: Scope, person: Author) -> Rows:
    people = Author.objects.shown().filter(corpus=scope.corpus, name_key=person.name_key)
    return people.exclude(pk=person.pk)


PERSON_YEARS = _table(
    "person-years",
    "A person's papers by year, and the citations made to them in each.",
    YEARS,
    (PAPERS, CITATIONS),
    _years_of,
)
COAUTHORS = _table(
    "person-coauthors",
    "Who has written with a person, on papers of at most 25 authors.",
    PEOPLE,
    (Column("papers", "Joint papers", Format.COUNT, "weight"), LATEST),
    lambda scope, person: relations.coauthors(scope, person).people,
)
FOLLOWERS = _table(
    "person-followers",
    "The people who cite a person.",
    PEOPLE,
    (WEIGHT, LATEST),
    lambda scope, person: relations.followers(scope, person).people,
)
FOLLOWEES = _table(
    "person-followees",
    "The people whom a person cites.",
    PEOPLE,
    (WEIGHT, LATEST),
    lambda scope, person: relations.followees(scope, person).people,
)
MUTUAL = _table(
    "person-mutual",
    "The people who both cite a person and are cited by them.",
    PEOPLE,
    (
        Column("each_way", "Each way", Format.COUNT, "weight", "The lesser of the two."),
        Column("received", "Citations received", Format.COUNT),
        Column("made", "Citations made", Format.COUNT),
    ),
    lambda *of: counts.mutual(relations.followers(*of), relations.followees(*of)),
)
KEYWORDS = _table(
    "person-keywords",
    "The author and generated keywords of a person's papers, in lower case.",
    Listed((Column("keyword", "Keyword"),), (), ("keyword",)),
    (PAPERS, LATEST),
    lambda scope, person: counts.by_keyword(papers_of(scope, person)),
)
VENUES = _table(
    "person-venues",
    "Where a person has published.",
    Listed((ID, Column("name", "Venue")), ("name",)),
    (PAPERS, LATEST),
    lambda scope, person: counts.by_venue(papers_of(scope, person)),
)
NAMESAKES = _table(
    "person-namesakes",
    "The other people in the whole corpus with a person's surname and first initial.",
    PEOPLE,
    AUTHORS.columns[7:10],
    _namesakes,
)

PAPER_YEARS = _table(
    "paper-years",
    "The citations made to a paper in each year.",
    YEARS,
    (CITATIONS,),
    lambda scope, paper: counts.by_year(received=relations.citing(scope, paper)),
)
CITED_WITH = _table(
    "paper-cited-with",
    "The papers that are cited together with a paper.",
    Listed(PUBLICATIONS.columns, PUBLICATIONS.search, ("content_key", "pk")),
    (Column("together", "Cited together", Format.COUNT, help="By this many papers."),),
    lambda scope, paper: with_details(counts.cited_with(scope, paper), scope),
)

INSTITUTION_YEARS = _table(
    "institution-years",
    "An institution's papers by year.",
    YEARS,
    (PAPERS,),
    lambda scope, place: counts.by_year(papers=papers_from(scope, place)),
)
STAFF = _table(
    "institution-people",
    "The people who have given an institution as their address, and on how many papers.",
    PEOPLE,
    (PAPERS, LATEST),
    counts.people_at,
)
PARTNERS = _table(
    "institution-partners",
    "The other institutions on an institution's papers.",
    PLACES,
    (JOINT_PAPERS, LATEST),
    lambda scope, place: counts.by_institution(papers_from(scope, place), but=place),
)
PARTNER_COUNTRIES = _table(
    "institution-countries",
    "The other countries on an institution's papers.",
    COUNTRIES,
    (JOINT_PAPERS, LATEST),
    lambda scope, place: counts.by_country(papers_from(scope, place), but=place.country),
)
CITING_PLACES = _table(
    "institution-citing",
    "Institutions, by how many of their papers cite this one's. Joint papers do not count.",
    PLACES,
    (Column("papers", "Citing papers", Format.COUNT), LATEST),
    lambda scope, place: counts.by_institution(relations.citing_institution(scope, place), place),
)
CITED_PLACES = _table(
    "institution-cited",
    "Institutions, by how many of their papers this one cites. Joint papers do not count.",
    PLACES,
    (Column("papers", "Cited papers", Format.COUNT),),
    lambda scope, place: counts.by_institution(relations.cited_by_institution(scope, place), place),
)

PROFILES = (
    *(PERSON_YEARS, COAUTHORS, FOLLOWERS, FOLLOWEES, MUTUAL, KEYWORDS, VENUES, NAMESAKES),
    *(PAPER_YEARS, CITED_WITH),
    *(INSTITUTION_YEARS, STAFF, PARTNERS, PARTNER_COUNTRIES, CITING_PLACES, CITED_PLACES),
)
