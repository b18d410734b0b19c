"""The four things that are ranked: how each is named in tables, and how a scope narrows it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from apps.corpus.scope import Scope
from apps.rankings.methods.network import Level
from apps.runs.tables import Column, Format


@dataclass(frozen=True)
class Subjects:
    subject: str  # the field of a result row
    singular: str
    plural: str
    columns: tuple[Column, ...]  # the first identifies it
    name: str  # the column that names it

    @property
    def key(self) -> str:
        return self.columns[0].name


PERSON = (
    Column("author_id", "Person", Format.LABEL),
    Column("source_id", "Id in the imported data", source="author__source_id"),
    Column("name", "Researcher", source="author__name"),
)
WHEREABOUTS = (
    Column("country", "Country", Format.COUNTRIES, "countries", "Of their latest address."),
    Column("institution", "Institution", source="institution__name"),
)
PAPER = (
    Column("publication_id", "Paper", Format.LABEL),
    Column("source_id", "Id in the imported data", source="publication__source_id"),
    Column("doi", "DOI", source="publication__doi"),
    Column("title", "Paper", source="publication__title"),
    Column("year", "Year", Format.LABEL, "publication__year"),
    Column("venue", "Venue", source="publication__venue__name"),
    Column("countries", "Countries", Format.COUNTRIES, "publication__countries"),
)
INSTITUTION = (
    Column("institution_id", "Id", Format.LABEL),
    Column("source_id", "Id in the imported data", source="institution__source_id"),
    Column("name", "Institution", source="institution__name"),
    Column("country", "Country", Format.COUNTRY, "institution__country"),
)
COUNTRY = (
    Column("country", "Code", Format.COUNTRY, "country_id"),
    Column("name", "Country", source="country__name"),
)
LEVELS = {
    Level.AUTHORS: Subjects("author", "researcher", "researchers", PERSON, "name"),
    Level.PAPERS: Subjects("publication", "paper", "papers", PAPER, "title"),
    Level.INSTITUTIONS: Subjects("institution", "institution", "institutions", INSTITUTION, "name"),
    Level.COUNTRIES: Subjects("country", "country", "countries", COUNTRY, "name"),
}


def located(lookup: str, scope: Scope, country: str | None) -> Q:
    """In the scope's group and in the country, where there are any. `lookup` takes a list."""
    wanted: list[Any] = [
        (lookup, codes) for codes in (scope.members, country and [country]) if codes
    ]
    return Q(*wanted)
