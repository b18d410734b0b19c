"""The parts of an OpenAlex work that are read, in both generations of its fields."""

from msgspec import Struct


class Named(Struct, gc=False):
    display_name: str | None = None


class Source(Named):
    id: str | None = None
    issn_l: str | None = None
    issn: list[str | None] | str | None = None


class Location(Struct, gc=False):
    source: Source | None = None
    raw_source_name: str | None = None


class Author(Named):
    id: str | None = None
    orcid: str | None = None


class Institution(Named):
    id: str | None = None
    country_code: str | None = None


class Affiliation(Struct, gc=False):
    raw_affiliation_string: str | None = None
    institution_ids: list[str | None] | None = None


class Authorship(Struct, gc=False):
    author: Author | None = None
    raw_author_name: str | None = None
    raw_orcid: str | None = None
    is_corresponding: bool | None = None
    countries: list[str | None] | None = None
    institutions: list[Institution | None] | None = None
    affiliations: list[Affiliation] | None = None
    raw_affiliation_strings: list[str | None] | None = None
    raw_affiliation_string: str | None = None


class Biblio(Struct, gc=False):
    volume: str | int | None = None
    issue: str | int | None = None
    first_page: str | int | None = None


class Keyword(Named):
    keyword: str | None = None


class Funding(Struct, gc=False):
    funder_display_name: str | None = None


class YearCount(Struct, gc=False):
    year: int | None = None
    cited_by_count: int | None = None


class Ids(Struct, gc=False):
    pmid: str | int | None = None


class Work(Struct, gc=False):
    id: str | None = None
    ids: Ids | None = None
    doi: str | None = None
    title: str | None = None
    display_name: str | None = None
    publication_year: int | None = None
    publication_date: str | None = None
    type: str | None = None
    language: str | None = None
    primary_location: Location | None = None
    host_venue: Source | None = None
    biblio: Biblio | None = None
    authorships: list[Authorship] | None = None
    abstract: str | None = None
    abstract_inverted_index: dict[str, list[int] | None] | None = None
    keywords: list[Keyword | str] | None = None
    topics: list[Named] | None = None
    concepts: list[Named] | None = None
    funders: list[Named] | None = None
    awards: list[Funding] | None = None
    grants: list[Funding] | None = None
    cited_by_count: int | None = None
    counts_by_year: list[YearCount] | None = None
    is_retracted: bool | None = None
    updated_date: str | None = None
    referenced_works: list[str | None] | None = None
