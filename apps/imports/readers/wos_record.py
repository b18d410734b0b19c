"""A record from Web of Science's field tags, whichever layout they came in."""

import re

from apps.imports.readers import fields
from apps.imports.readers.wos_byline import read_byline
from apps.imports.readers.wos_references import parse_reference
from apps.imports.records import Record, Rejection

# The tags that are read. Any other is passed over, as new ones keep appearing.
TAGS = (
    "UT", "TI", "AU", "AF", "SO", "J9", "LA", "DT", "DE", "ID", "AB", "C1", "RP", "EM", "RI", "OI",
    "FU", "CR", "TC", "SN", "EI", "PY", "EY", "EA", "VL", "IS", "BP", "AR", "DI", "DA",
)  # fmt: skip

_GRANT_NUMBERS = re.compile(r" ?\[[^\[\]]*\]")


def build(
    values: dict[str, str],
    *,
    short_names: list[str],
    full_names: list[str],
    addresses: list[str],
    references: list[str],
) -> Record | Rejection:
    """The lists are AU, AF, C1 and CR, which each layout divides in its own way."""

    def text(tag: str) -> str:
        return fields.tidy(values[tag]) if tag in values else ""

    title = text("TI")
    types = _listed(text("DT").lower())
    mentions, places = read_byline(
        short_names,
        full_names,
        addresses,
        corresponding=text("RP"),
        emails=values.get("EM", ""),
        orcids=text("OI"),
        researcher_ids=text("RI"),
    )
    record = Record(
        database="wos",
        source_id=_accession_number(text("UT")),
        doi=fields.doi(values.get("DI", "")),
        title=title,
        year=fields.year(text("PY")) or fields.year(text("EY")) or fields.year(text("EA")),
        types=types,
        language=fields.language(text("LA")),
        venue=text("SO"),
        venue_abbreviation=text("J9"),
        issns=fields.issns(f"{text('SN')} {text('EI')}"),
        volume=text("VL"),
        issue=text("IS"),
        page=text("BP"),
        article_number=text("AR").removeprefix("ARTN ").removeprefix("UNSP "),
        abstract=text("AB"),
        keywords=_listed(text("DE")),
        generated_keywords=_listed(text("ID")),
        funders=_listed(_GRANT_NUMBERS.sub("", text("FU"))),
        times_cited=fields.count(text("TC")),
        retracted="retracted publication" in types or title.startswith("RETRACTED:"),
        exported_on=fields.iso_date(text("DA")),
        mentions=mentions,
        addresses=places,
        references=tuple(map(parse_reference, references)),
    )
    return fields.identifiable(record)


def _accession_number(value: str) -> str:
    """Older exports write ISI: for the same number."""
    return f"WOS:{value[4:]}" if value.startswith("ISI:") else value


def _listed(value: str) -> tuple[str, ...]:
    return fields.distinct(map(str.strip, value.split(";"))) if value else ()
