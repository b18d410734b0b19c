"""What every reader yields: an export's records in one shape, as the source stated them.

Records are stored in this shape and never changed, so a field may be added with a default
but not renamed, retyped or removed without a migration. Empty means unknown.
"""

from datetime import date

from msgspec import Struct

# By `Record.database`, the most trusted first: where two disagree, a curated one is believed.
DATABASES = {
    "wos": "Web of Science",
    "scopus": "Scopus",
    "pubmed": "PubMed",
    "dimensions": "Dimensions",
    "openalex": "OpenAlex",
    "lens": "Lens",
    "aminer": "AMiner",
    "other": "other files",  # RIS, BibTeX and tables that name no database
}


class Address(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str = ""  # as written, without the bracketed names and without e-mail addresses
    country: str = ""  # an ISO 3166 alpha-2 code, only where the source supplies one
    institution: str = ""
    institution_id: str = ""


class Mention(Struct, omit_defaults=True, gc=False):
    """One person in one byline. A record's id and a position name it for good."""

    family: str
    given: str = ""
    source_id: str = ""
    orcid: str = ""  # 0000-0002-1825-0097
    researcher_id: str = ""
    email: str = ""  # evidence of identity only: never shown or exported
    countries: tuple[str, ...] = ()  # supplied codes, which outrank those of the addresses
    addresses: tuple[int, ...] = ()  # places in the record's `addresses`
    addresses_inferred: bool = False  # the source did not tie them to this person
    corresponding: bool = False
    # Each source's id for this person, as "database id". Readers of one source leave it empty.
    known_as: tuple[str, ...] = ()
    withheld: bool = False  # in a file that Scholarweb wrote


class Reference(Struct, array_like=True, frozen=True, omit_defaults=True, gc=False):
    """One cited work. Stored by position, so new fields go last."""

    source_id: str = ""
    dois: tuple[str, ...] = ()
    author: str = ""  # the first author as written, family name first
    year: int | None = None
    venue: str = ""
    volume: str = ""
    page: str = ""  # the first page, or the article number
    title: str = ""
    database: str = ""  # whose id `source_id` is, where that is not the citing record's


class Record(Struct, omit_defaults=True, gc=False):
    database: str
    source_id: str = ""
    doi: str = ""  # lower case, no URL prefix
    pmid: str = ""
    title: str = ""
    year: int | None = None
    types: tuple[str, ...] = ()  # lower case: "article", "review", "meeting abstract"
    language: str = ""  # ISO 639-1
    venue: str = ""
    venue_abbreviation: str = ""  # as references write it
    venue_id: str = ""
    issns: tuple[str, ...] = ()  # eight characters, no hyphen
    volume: str = ""
    issue: str = ""
    page: str = ""
    article_number: str = ""
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    generated_keywords: tuple[str, ...] = ()
    funders: tuple[str, ...] = ()
    times_cited: int | None = None
    citations_by_year: tuple[tuple[int, int], ...] = ()
    retracted: bool = False
    exported_on: date | None = None  # or the source's last update, where it states only that
    second_hand: bool = False  # written by Scholarweb, so it yields to any original
    reader_version: int = 1  # of two readings of one record, the later is believed
    mentions: tuple[Mention, ...] = ()
    addresses: tuple[Address, ...] = ()  # the corresponding author's included
    references: tuple[Reference, ...] = ()


class JournalRank(Struct, frozen=True, gc=False):
    """One row of a SCImago file, which holds journals and no papers."""

    title: str
    issns: tuple[str, ...]
    year: int | None
    sjr: float | None
    quartile: int | None  # its best, from 1 to 4


class Rejection(Struct, frozen=True):
    """Stands in for a record that cannot be read, while the rest of its file loads."""

    reason: str
