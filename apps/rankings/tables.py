from dataclasses import dataclass

from apps.corpus.scope import Scope
from apps.rankings.models import AuthorScore, PaperScore
from apps.runs.parameters import country_setting
from apps.runs.tables import Column, Format, ResultTable, Rows


@dataclass(frozen=True)
class RankingFilters:
    country: str | None = country_setting("Only this country")


def _narrow(rows: Rows, scope: Scope, filters: RankingFilters, countries: str, year: str) -> Rows:
    if scope.group:
        rows = rows.filter(**{f"{countries}__overlap": scope.members})
    if filters.country:
        rows = rows.filter(**{f"{countries}__contains": [filters.country]})
    return rows.filter(**{f"{year}__gte": scope.since}) if scope.since else rows


CITATIONS = Column(
    "citations", "Citations", Format.COUNT, help="From papers in this corpus, their own included."
)
PAGERANK_RANK = Column("pagerank_rank", "Rank in corpus", Format.LABEL, help="By PageRank.")
INVENTORRANK = Column(
    "inventorrank", "InventorRank", Format.NUMBER, help="Connectedness, from the bylines alone."
)

AUTHORS = ResultTable(
    name="authors",
    description="People by PageRank, computed on the whole corpus. A group keeps those whose "
    "latest address is in it, and `since` those who have published since.",
    model=AuthorScore,
    columns=(
        Column("author_id", "Person", Format.LABEL),
        Column("source_id", "Id in the imported data", source="author__source_id"),
        Column("name", "Researcher", source="author__name"),
        Column("country", "Country", Format.COUNTRIES, "countries", "Of their latest address."),
        Column("institution", "Institution", source="institution__name"),
        Column("papers", "Papers", Format.COUNT),
        CITATIONS,
        Column("followers", "People citing", Format.COUNT, help="How many other people cite them."),
        Column("coauthors", "Co-authors", Format.COUNT, help="On papers of at most 25 authors."),
        Column("pagerank", "PageRank", Format.NUMBER, help="Influence, from who cites whom."),
        Column("authorrank", "AuthorRank", Format.NUMBER, help="Connectedness, from joint papers."),
        INVENTORRANK,
        PAGERANK_RANK,
        Column("authorrank_rank", "Rank in corpus", Format.LABEL, help="By AuthorRank."),
    ),
    search=("name", "institution"),
    filters=RankingFilters,
    narrow=lambda rows, scope, filters: _narrow(rows, scope, filters, "countries", "last_year"),
)

PAPERS = ResultTable(
    name="papers",
    description="Papers by PageRank, computed on the whole corpus. A group keeps those with an "
    "address in it.",
    model=PaperScore,
    columns=(
        Column("publication_id", "Paper", Format.LABEL),
        Column("source_id", "Id in the imported data", source="publication__source_id"),
        Column("doi", "DOI", source="publication__doi"),
        Column("title", "Paper", source="publication__title"),
        Column("year", "Year", Format.LABEL, "publication__year"),
        Column("venue", "Venue", source="publication__venue__name"),
        Column("countries", "Countries", Format.COUNTRIES, "publication__countries"),
        CITATIONS,
        Column("pagerank", "PageRank", Format.NUMBER, help="Influence, from which papers cite it."),
        INVENTORRANK,
        PAGERANK_RANK,
    ),
    search=("title", "venue"),
    filters=RankingFilters,
    narrow=lambda rows, scope, filters: _narrow(
        rows, scope, filters, "publication__countries", "publication__year"
    ),
)
