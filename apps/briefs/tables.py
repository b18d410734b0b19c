"""The corpus's own contents as tables."""

from dataclasses import dataclass, replace
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import F, Func, IntegerField, OuterRef, Subquery

from apps.briefs.filters import PaperFilters, chosen_papers
from apps.corpus.models import Author, Authorship, Citation, Institution, Venue
from apps.corpus.scope import Scope
from apps.runs.parameters import NoSettings, country_setting, id_setting
from apps.runs.tables import Column, Format, QueryTable, Rows
from apps.topics.selectors import stored_fields

ID = Column("id", "Id", Format.LABEL)
SOURCE_ID = Column("source_id", "Id in the imported data")


def _links(scope: Scope) -> Rows:
    """Under a topic, a citation of a paper outside it does not count."""
    links = Citation.objects.all()
    return links.filter(cited__any=scope.topic_paper_ids) if scope.about else links


def with_details(papers: Rows, scope: Scope, field: str | None = None) -> Rows:
    """With what the columns of PUBLICATIONS need."""
    fields = stored_fields(scope, field)
    byline = Authorship.objects.filter(publication=OuterRef("pk")).order_by("position")
    return papers.annotate(
        byline=ArraySubquery(byline.values("name")), cited=_citations(scope), field=fields.of_paper
    )


def _citations(scope: Scope) -> Any:
    """As the rankings count them: those made inside the topic, up to the scope's last year."""
    if not scope.until and not scope.about:
        return F("citation_count")
    citing = Citation.objects.filter(cited=OuterRef("pk"), citing__retracted=False)
    if scope.until:
        citing = citing.filter(citing__year__lte=scope.until)
    if scope.about:
        citing = citing.filter(citing__any=scope.topic_paper_ids)
    return Subquery(citing.values(count=Func("citing", function="count")), IntegerField())


PUBLICATIONS = QueryTable(
    name="publications",
    description="The papers in a scope: of its topic and years, with an address in its group.",
    columns=(
        ID,
        SOURCE_ID,
        Column("doi", "DOI"),
        Column("title", "Paper"),
        Column("authors", "Authors", Format.TEXTS, "byline"),
        Column("year", "Year", Format.LABEL),
        Column("venue_id", "Venue", Format.LABEL),
        Column("venue", "Venue", source="venue__name"),
        Column("types", "Types", Format.TEXTS),
        Column("keywords", "Author keywords", Format.TEXTS),
        Column("countries", "Countries", Format.COUNTRIES),
        Column("institution_ids", "Institutions", Format.LABELS),
        Column("retracted", "Retracted", Format.FLAG),
        Column(
            "citations",
            "Citations",
            Format.COUNT,
            "cited",
            "From the unretracted papers of the corpus, or of the topic.",
        ),
        Column("times_cited", "Worldwide", Format.COUNT, help="Citations, on the export date."),
        Column("field", "Field", help="Found from its keywords and title."),
    ),
    order=("id",),
    search=("title", "venue", "doi", "source_id"),
    filters=PaperFilters,
    rows=lambda scope, asked: with_details(chosen_papers(scope, asked), scope, asked.topic),
)


@dataclass(frozen=True)
class AuthorFilters:
    country: str | None = country_setting("Whose latest address is in this country")


def _authors(scope: Scope, filters: AuthorFilters) -> Rows:
    people = Author.objects.shown().filter(corpus=scope.corpus)
    if scope.group:
        people = people.filter(countries__overlap=scope.members)
    if scope.since or scope.until or scope.about:
        in_years = replace(scope, group=None).publications()
        people = people.filter(
            pk__in=Authorship.objects.filter(publication__in=in_years).values("author")
        )
    return people.filter(countries__contains=[filters.country]) if filters.country else people


AUTHORS = QueryTable(
    name="authors",
    description="People whose latest address is in the group, with a paper of its topic and years.",
    columns=(
        ID,
        SOURCE_ID,
        Column("orcid", "ORCID"),
        Column("name", "Researcher"),
        Column("countries", "Country", Format.COUNTRIES),
        Column("institution_id", "Institution", Format.LABEL),
        Column("institution", "Institution", source="institution__name"),
        Column("papers", "Papers", Format.COUNT, "paper_count", "In the whole corpus."),
        Column("first_year", "First year", Format.LABEL),
        Column("last_year", "Last year", Format.LABEL),
    ),
    order=("id",),
    search=("name", "institution", "orcid", "source_id"),
    filters=AuthorFilters,
    rows=_authors,
)


@dataclass(frozen=True)
class AuthorshipFilters:
    author: int | None = id_setting("Author", "Only this person's, whatever the group.")


def _authorships(scope: Scope, filters: AuthorshipFilters) -> Rows:
    seats = Authorship.objects.filter(author__withheld=False)
    if filters.author:
        scope = replace(scope, group=None)
        seats = seats.filter(author=Author.objects.successor_of(filters.author))
    return seats.filter(publication__in=scope.publications())


AUTHORSHIPS = QueryTable(
    name="authorships",
    description="Each place in the byline of each paper in the scope.",
    columns=(
        Column("publication_id", "Paper", Format.LABEL),
        Column("position", "Position", Format.LABEL, help="From 1."),
        Column("author_id", "Person", Format.LABEL),
        Column("name", "Name", help="As this paper gives it."),
        Column("countries", "Countries", Format.COUNTRIES),
        Column("institution_ids", "Institutions", Format.LABELS),
        Column("addresses_inferred", "Addresses inferred", Format.FLAG),
        Column("corresponding", "Corresponding author", Format.FLAG),
    ),
    order=("publication_id", "position"),
    search=("name",),
    filters=AuthorshipFilters,
    rows=_authorships,
)

CITATIONS = QueryTable(
    name="citations",
    description="Citations inside the corpus, or the topic, that the papers in the scope make.",
    columns=(
        Column("citing_id", "Citing paper", Format.LABEL),
        Column("cited_id", "Cited paper", Format.LABEL),
    ),
    order=("citing_id", "cited_id"),
    rows=lambda scope, _: _links(scope).filter(citing__in=scope.publications()),
)


def _institutions(scope: Scope, filters: NoSettings) -> Rows:
    named = scope.publications().values(named=Func("institution_ids", function="unnest"))
    institutions = Institution.objects.filter(pk__in=named)
    return institutions.filter(country__in=scope.members) if scope.group else institutions


INSTITUTIONS = QueryTable(
    name="institutions",
    description="The institutions in the group's countries that the papers in the scope name.",
    columns=(ID, SOURCE_ID, Column("name", "Name"), Column("country", "Country", Format.COUNTRY)),
    order=("id",),
    search=("name",),
    rows=_institutions,
)

VENUES = QueryTable(
    name="venues",
    description="The journals and other venues of the papers in the scope.",
    columns=(ID, SOURCE_ID, Column("name", "Name"), Column("issns", "ISSNs", Format.TEXTS)),
    order=("id",),
    search=("name",),
    rows=lambda scope, _: Venue.objects.filter(pk__in=scope.publications().values("venue")),
)

LITERATURE = (PUBLICATIONS, AUTHORS, AUTHORSHIPS, CITATIONS, INSTITUTIONS, VENUES)
