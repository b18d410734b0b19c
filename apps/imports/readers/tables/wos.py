"""Web of Science's Excel export, and its tab-delimited one once a spreadsheet has re-saved it."""

from collections.abc import Set

from apps.imports.readers import wos_record
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.layout import Layout, Values
from apps.imports.records import Record, Rejection

_HEADINGS = {
    "UT": "UT (Unique WOS ID)|UT (Unique ID)",
    "TI": "Article Title",
    "PY": "Publication Year",
    "AU": "Authors",
    "AF": "Author Full Names",
    "SO": "Source Title",
    "J9": "Journal Abbreviation",
    "DT": "Document Type",
    "LA": "Language",
    "DE": "Author Keywords",
    "ID": "Keywords Plus",
    "AB": "Abstract",
    "C1": "Addresses",
    "RP": "Reprint Addresses",
    "EM": "Email Addresses",
    "RI": "Researcher Ids",
    "OI": "ORCIDs",
    "FU": "Funding Orgs",
    "CR": "Cited References",
    "TC": "Times Cited, WoS Core",
    "SN": "ISSN",
    "EI": "eISSN",
    "VL": "Volume",
    "IS": "Issue",
    "BP": "Start Page",
    "AR": "Article Number",
    "DI": "DOI",
    "PM": "Pubmed Id",
    "EA": "Early Access Date",
    "EY": "Early Access Year",
    "DA": "Date of Export",
}
_FIELDS = {"UT": "id", "TI": "title", "PY": "year"}  # as the table layer knows them


def _recognises(keys: Set[str]) -> bool:
    if {"utuniquewosid", "utuniqueid", "timescitedwoscore"} & keys:
        return True
    return {"articletitle", "authorfullnames"} <= keys or (
        "ti" in keys and len({"pt", "au", "ut", "so", "py"} & keys) > 1
    )


def _build(values: Values) -> Record | Rejection:
    return from_tags({tag: values[_FIELDS.get(tag, tag)] for tag in _HEADINGS})


def from_tags(row: Values) -> Record | Rejection:
    numbers = {tag: cells.whole(row.get(tag, "")) for tag in ("VL", "IS", "BP", "AR", "TC", "PM")}
    return wos_record.from_cells(row | numbers)


LAYOUT = Layout(
    "Web of Science Excel",
    _recognises,
    {_FIELDS.get(tag, tag): f"{headings}|{tag}" for tag, headings in _HEADINGS.items()},
    _build,
    required=("title",),
    shapes={"id": wos_record.ACCESSION_NUMBER},
)
