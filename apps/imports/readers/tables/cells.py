"""Values as tables write them, and as spreadsheets rewrite them."""

import re

from apps.imports.readers import fields
from apps.imports.readers.tables.layout import Values
from apps.imports.records import Record
from apps.regions.addresses import country_of
from apps.regions.catalogue import countries

YEAR = re.compile(r"\d[,. ]?\d{3}(?:[.,]0+)?")

_WHOLE = re.compile(r"(\d+)[.,]0+")
_RETRACTED = re.compile(r"retracted(?: article| chapter)?\s*:", re.IGNORECASE)
_TYPES = {
    "journal article": "article",
    "conference abstract": "meeting abstract",
    "abstract report": "meeting abstract",
    "conference proceedings article": "conference paper",
    "proceeding": "conference paper",
    "chapter": "book chapter",
}


def described(database: str, values: Values) -> Record:
    """A record with the fields that most tables have, under the same names in each layout."""
    text = {name: values.get(name, "") for name in _COMMON}
    title = fields.without_markup(text["title"])
    types = fields.distinct(_TYPES.get(one, one) for one in listed(text["types"].lower()))
    return Record(
        database=database,
        source_id=fields.tidy(text["id"]),
        doi=fields.doi(fields.tidy(text["doi"])),
        pmid=str(fields.count(text["pmid"].rpartition("/")[2]) or ""),
        title=title,
        year=fields.year(text["year"]) or fields.year(text["date"]),
        types=types,
        language=fields.language(text["language"]),
        venue=fields.without_markup(text["venue"]),
        issns=issns(text["issns"]),
        volume=whole(text["volume"]),
        issue=whole(text["issue"]),
        page=whole(re.split(r"[-\u2013]", text["page"])[0]),
        abstract=fields.without_markup(text["abstract"]),
        keywords=listed(text["keywords"]),
        generated_keywords=listed(text["generated_keywords"]),
        funders=listed(text["funders"]),
        times_cited=fields.count(text["times_cited"]),
        retracted=bool(
            _RETRACTED.match(title) or {"retracted", "retracted publication"} & {*types}
        ),
    )


_COMMON = (
    "id", "doi", "pmid", "title", "year", "date", "types", "language", "venue", "issns", "volume",
    "issue", "page", "abstract", "keywords", "generated_keywords", "funders", "times_cited",
)  # fmt: skip


def slots(cell: str, separator: str = ";") -> list[str]:
    """A list whose positions matter, so empty items stay."""
    return [item.strip() for item in cell.split(separator)] if cell else []


def listed(cell: str, separator: str = ";") -> tuple[str, ...]:
    return fields.distinct(slots(fields.tidy(cell), separator))


def whole(cell: str) -> str:
    """Text, without the decimals that a data frame gives a whole number."""
    number = _WHOLE.fullmatch(cell)
    return number[1] if number else fields.tidy(cell)


def issns(cell: str) -> tuple[str, ...]:
    """A spreadsheet takes a lone ISSN for a number and drops its leading zeros."""
    cell = whole(cell)
    return fields.issns(cell.zfill(8) if cell.isdigit() and len(cell) > 4 else cell)


def is_true(cell: str) -> bool:
    return cell.lower() in {"true", "yes", "y", "x", "1", "1.0", "retracted", "wahr", "vrai"}


def country(name: str) -> str:
    """The code of a country given by name or by code. Here CA is Canada, not California."""
    return name.upper() if name.upper() in countries() else country_of(name)
