"""Values as tables write them, and as spreadsheets rewrite them."""

import re
from collections import defaultdict
from functools import lru_cache

from apps.imports.readers import fields
from apps.imports.readers.tables.layout import Values
from apps.imports.records import Record
from apps.regions.addresses import country_of
from apps.regions.catalogue import countries

YEAR = re.compile(r"\d[,. ]?\d{3}(?:[.,]0+)?")

_EXPONENT = re.compile(r"\d[.,](\d+)[Ee]\+0?([0-4])")  # larger ones have been rounded
_WHOLE = re.compile(r"(\d+)[.,]0+")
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
    text = defaultdict(str, values)
    title = fields.without_markup(text["title"])
    types = _types(text["types"])
    return Record(
        database=database,
        source_id=fields.tidy(text["id"]),
        doi=fields.doi(text["doi"]),
        pmid=fields.pmid(whole(text["pmid"])),
        title=title,
        year=fields.year(text["year"]) or fields.year(text["date"]),
        types=types,
        language=fields.language(text["language"]),
        venue=fields.without_markup(text["venue"]),
        issns=issns(text["issns"]),
        volume=whole(text["volume"]),
        issue=whole(text["issue"]),
        page=fields.first_page(whole(text["page"])),
        abstract=fields.without_markup(text["abstract"]),
        keywords=listed(text["keywords"]),
        generated_keywords=listed(text["generated_keywords"]),
        funders=listed(text["funders"]),
        times_cited=fields.count(whole(text["times_cited"])),
        retracted=fields.is_retracted(title, types),
    )


@lru_cache(maxsize=1 << 8)
def _types(cell: str) -> tuple[str, ...]:
    return fields.distinct(_TYPES.get(one, one) for one in listed(cell.lower().rstrip(".")))


def slots(cell: str, separator: str = ";") -> list[str]:
    """A list whose positions matter, so empty items stay."""
    return [item.strip() for item in cell.split(separator)] if cell else []


def listed(cell: str, separator: str = ";") -> tuple[str, ...]:
    return fields.distinct(slots(fields.tidy(cell), separator)) if cell else ()


def whole(cell: str) -> str:
    """Text, without the decimals or exponent that a spreadsheet gives a whole number."""
    if not cell or cell.isdigit():
        return cell
    if (scaled := _EXPONENT.fullmatch(cell)) and len(scaled[1].rstrip("0")) <= int(scaled[2]):
        return str(round(float(cell.replace(",", "."))))
    number = _WHOLE.fullmatch(cell)
    return number[1] if number else fields.tidy(cell)


@lru_cache(maxsize=1 << 12)
def issns(cell: str) -> tuple[str, ...]:
    """A spreadsheet takes a lone ISSN for a number and drops its leading zeros."""
    cell = whole(cell)
    return fields.issns(cell.zfill(8) if cell.isdigit() and len(cell) > 4 else cell)


def is_true(cell: str) -> bool:
    return cell.lower() in {"true", "yes", "y", "x", "1", "1.0", "retracted", "wahr", "vrai"}


@lru_cache(maxsize=1 << 10)
def country(name: str) -> str:
    """The code of a country given by name or by code. Here CA is Canada, not California."""
    return name.upper() if name.upper() in countries() else country_of(name)
