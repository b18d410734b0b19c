"""A record from Web of Science's field tags, whichever layout they came in."""

import re
from collections import defaultdict

from apps.imports.readers import fields
from apps.imports.readers.wos_byline import read_byline
from apps.imports.readers.wos_references import parse_references
from apps.imports.records import Record, Rejection

# Tags that are not named here are passed over, as new ones keep appearing.
_SHOWN = (
    "UT", "DI", "TI", "SO", "J9", "DT", "DE", "ID", "AB", "RP", "RI", "OI", "FU", "VL", "IS", "BP",
    "AR",
)  # fmt: skip
_PARSED = ("AU", "AF", "C1", "CR", "EM", "PM", "PY", "EY", "EA", "LA", "SN", "EI", "TC", "DA")
TAGS = _SHOWN + _PARSED

ACCESSION_NUMBER = re.compile(r"[A-Z]+:\S+|\w{15}")
_ADDRESS = re.compile(r"(?:\[[^\[\]]*+\]|[^;\[]++|\[|;(?! ))++")
# Some DOIs end in ";2-X", and reference lists sometimes write that with a space.
_BETWEEN_REFERENCES = re.compile(r"; (?!2-[\w#](?:[;,\]]|$))")
_AFTER_ADDRESS = re.compile(r"\.;(?! )")  # the Excel export leaves out the space
_GRANT_NUMBERS = re.compile(r" ?\[[^\[\]]*\]")


def from_cells(values: dict[str, str]) -> Record | Rejection:
    """For a table's row, where semicolons divide every list."""
    values["CR"] = _BETWEEN_REFERENCES.sub("\n", values.get("CR", ""))
    return build(
        values,
        short_names=_trimmed(values.get("AU", "").split(";")),
        full_names=_trimmed(values.get("AF", "").split(";")),
        addresses=_trimmed(_ADDRESS.findall(values.get("C1", ""))),
    )


def build(
    values: dict[str, str],
    *,
    short_names: list[str],
    full_names: list[str],
    addresses: list[str],
) -> Record | Rejection:
    """The lists are AU, AF and C1, which each layout divides in its own way. CR is in lines."""
    raw = defaultdict(str, values)
    text = defaultdict(str, {tag: fields.tidy(values[tag]) for tag in _SHOWN if tag in values})
    title = text["TI"]
    types = _listed(text["DT"].lower())
    mentions, places = read_byline(
        short_names,
        full_names,
        addresses,
        corresponding=_AFTER_ADDRESS.sub(".; ", text["RP"]),
        emails=raw["EM"],
        orcids=text["OI"],
        researcher_ids=text["RI"],
    )
    record = Record(
        database="wos",
        source_id=_accession_number(text["UT"]),
        doi=fields.doi(text["DI"]),
        pmid=fields.pmid(raw["PM"]),
        title=title,
        year=fields.year(raw["PY"]) or fields.year(raw["EY"]) or fields.year(raw["EA"]),
        types=types,
        language=fields.language(raw["LA"]),
        venue=text["SO"],
        venue_abbreviation=text["J9"],
        issns=fields.issns(f"{raw['SN']} {raw['EI']}"),
        volume=text["VL"],
        issue=text["IS"],
        page=text["BP"],
        article_number=text["AR"].removeprefix("ARTN ").removeprefix("UNSP "),
        abstract=text["AB"],
        keywords=_listed(text["DE"]),
        generated_keywords=_listed(text["ID"]),
        funders=_listed(_GRANT_NUMBERS.sub("", text["FU"])),
        times_cited=fields.count(raw["TC"]),
        retracted=fields.is_retracted(title, types),
        exported_on=fields.iso_date(raw["DA"]),
        mentions=mentions,
        addresses=places,
        references=parse_references(raw["CR"]),
    )
    return fields.identifiable(record)


def _accession_number(value: str) -> str:
    """Older exports write ISI: for the same number."""
    return f"WOS:{value[4:]}" if value.startswith("ISI:") else value


def _trimmed(values: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, values)))


def _listed(value: str) -> tuple[str, ...]:
    return fields.distinct(map(str.strip, value.split(";"))) if value else ()
