"""Dimensions publications, as CSV or xlsx, under a line of notice."""

import re
from collections.abc import Set
from datetime import date, datetime

from apps.imports.readers import fields, free_addresses
from apps.imports.readers.names import given_first
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.byline import attach
from apps.imports.readers.tables.layout import Layout, Values
from apps.imports.records import Address, Mention, Record, Reference, Rejection
from apps.regions.addresses import country_of

_COLUMNS = {
    "id": "Publication ID",
    "doi": "DOI",
    "pmid": "PMID",
    "title": "Title",
    "year": "PubYear|Publication Year|Year",
    "date": "Publication date",
    "types": "Publication Type",
    "kind": "Document Type",
    "venue": "Source title|Anthology title|Source title/Anthology title",
    "issns": "ISSN",
    "volume": "Volume",
    "issue": "Issue",
    "page": "Pagination",
    "abstract": "Abstract",
    "mesh": "MeSH terms",
    "subjects": "Fields of Research (ANZSRC 2020)|FOR (ANZSRC) Categories|Fields of Research",
    "funders": "Funder",
    "times_cited": "Times cited",
    "references": "Cited references",
    "authors": "Authors",
    "addresses": "Authors (Raw Affiliation)",
    "affiliations": "Authors Affiliations",
    "corresponding": "Corresponding Authors|Corresponding Author",
    "organisations": (
        "Research Organizations - standardized|Authors Affiliations - Name of Research organization"
    ),
    "countries": (
        "Country of Research organization|Country of standardized research organization"
        "|Authors Affiliations - Country of Research organization"
    ),
}
_ID = re.compile(r"pub\.\d+")
_MARK = re.compile(r"[();]")
_SUBJECT_CODE = re.compile(r"^\d+ ")


def _recognises(keys: Set[str]) -> bool:
    return "dimensionsurl" in keys or (
        "publicationid" in keys and bool({"rank", "pubyear", "timescited"} & keys)
    )


def _build(values: Values) -> Record | Rejection:
    # Document Type is finer, but names the common case differently from every other database.
    if values["kind"] and values["kind"].lower() != "research article":
        values["types"] = values["kind"].lower().replace("review article", "review")
    record = cells.described("dimensions", values)
    subjects = [_SUBJECT_CODE.sub("", subject) for subject in cells.listed(values["subjects"])]
    record.generated_keywords = fields.distinct([*cells.listed(values["mesh"]), *subjects])
    record.references = tuple(map(Reference, fields.distinct(_ID.findall(values["references"]))))
    record.exported_on = _day(values["exported"])
    _add_byline(record, values)
    return fields.identifiable(record)


def _day(written: str) -> date | None:
    try:
        return datetime.strptime(written, "%b %d, %Y").date()
    except ValueError:
        return None


def _add_byline(record: Record, values: Values) -> None:
    names = [name for name in cells.slots(fields.tidy(values["authors"])) if name]
    organisations, codes = cells.slots(values["organisations"]), cells.slots(values["countries"])
    codes = list(map(cells.country, codes))
    if len(set(codes)) == 1:
        codes = codes[:1] * max(1, len(organisations))
    country = (
        dict(zip(organisations, codes, strict=True)) if len(codes) == len(organisations) else {}
    )
    written, standard = (_bracketed(names, values[n]) for n in ("addresses", "affiliations"))
    own = [_addresses(*each, country) for each in zip(written, standard, strict=True)]
    tied = [address for addresses in own for address in addresses]
    named = {address.institution for address in tied}
    shared = [
        Address(country=country.get(name, ""), institution=fields.tidy(name))
        for name in organisations
        if name not in named
    ]
    placed = {address.country for address in tied + shared}
    shared += [Address(country=code) for code in codes if code not in placed]
    contacts = f"; {values['corresponding']};"
    mentions = [Mention(*given_first(name)) for name in names]
    for name, mention in zip(names, mentions, strict=True):
        spellings = (name, f"{mention.given} {mention.family}")
        mention.corresponding = any(
            f"; {spelling}{end}" in contacts for spelling in spellings for end in (";", " (")
        )
    attach(record, mentions, own, shared)


def _bracketed(names: list[str], cell: str) -> list[list[str]]:
    """Each author's items in "Name (item; item); Name (item)".

    The names mark the entries, since a bracket inside an address may never close.
    """
    text = f"; {fields.tidy(cell)}"
    starts: dict[int, int] = {}
    position = 0
    for place, name in enumerate(names):
        if (start := text.find(f"; {name}", position)) >= 0:
            starts[place], position = start, start + len(name) + 2
    found: list[list[str]] = [[] for _ in names]
    ends = [*starts.values(), len(text)][1:]
    for (place, start), end in zip(starts.items(), ends, strict=True):
        entry = text[start + len(names[place]) + 2 : end].strip(" ;")
        if entry.startswith("("):
            found[place] = _outer_items(entry[1:].removesuffix(")"))
    return found


def _outer_items(text: str) -> list[str]:
    items = []
    depth = start = 0
    for mark in _MARK.finditer(text):
        if mark[0] != ";":
            depth = max(0, depth + (1 if mark[0] == "(" else -1))
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return list(filter(None, map(str.strip, [*items, text[start:]])))


def _addresses(written: list[str], standard: list[str], country: dict[str, str]) -> list[Address]:
    """An author's addresses, with the standard organisations where the export names them."""
    if not standard:
        return list(map(free_addresses.address, written))
    codes = [country_of(text, free_text=True) for text in written]
    if len(written) == len(standard) == 1:
        return [Address(written[0], codes[0] or country.get(standard[0], ""), standard[0])]
    only = codes[0] if len(set(codes)) == 1 else ""
    return [
        *map(Address, written, codes),
        *(Address(country=country.get(name, only), institution=name) for name in standard),
    ]


LAYOUT = Layout(
    "Dimensions",
    _recognises,
    _COLUMNS,
    _build,
    shapes={"id": _ID, "year": cells.YEAR},
    stated_above={"exported": re.compile(r"Exported on (\w{3} \d\d?, \d{4})")},
)
