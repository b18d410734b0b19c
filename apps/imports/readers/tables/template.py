"""A list of papers kept by hand, or saved by Publish or Perish."""

import re
from collections.abc import Set

from apps.imports.readers import fields, free_addresses, scopus_references
from apps.imports.readers.names import PARTICLES, given_first
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.byline import attach
from apps.imports.readers.tables.layout import Layout, Values, key
from apps.imports.readers.wos_references import parse_reference
from apps.imports.records import Address, Mention, Record, Reference, Rejection

_COLUMNS = {
    "title": "Title|Article title|Paper title|Document title",
    "authors": "Authors|Author|Author names",
    "year": "Year|Publication year",
    "date": "Date|Publication date",
    "doi": "DOI",
    "countries": "Countries|Country|Author countries",
    "addresses": "Addresses|Address|Affiliations|Affiliation",
    "orcids": "ORCIDs|ORCID",
    "venue": "Venue|Journal|Source title|Publication title|Source",
    "issns": "ISSN|ISSNs",
    "volume": "Volume",
    "issue": "Issue",
    "page": "Pages|Page|Start page|Page start",
    "pmid": "PMID|PubMed ID",
    "types": "Type|Document type",
    "language": "Language",
    "abstract": "Abstract",
    "keywords": "Keywords|Author keywords",
    "funders": "Funders|Funder",
    "times_cited": "Citations|Cites|Times cited|Cited by|Citation count",
    "references": "References",
    "retracted": "Retracted",
    "queried": "QueryDate",
    "our_paper": "paper_id",
    "our_place": "position",
}
_TELLING = [{*map(key, _COLUMNS[name].split("|"))} for name in ("title", "authors", "year", "doi")]
_BETWEEN_AUTHORS = re.compile(r"[;\n]")
_AND = re.compile(r",? (?:and|&) ")
_AND_OTHERS = re.compile(r"…|\.\.\.|\bet al\b\.?")
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[ -]?){1,4}")
_INITIALS_LAST = re.compile(r"([^,.]*[a-z][^,.]*) ([A-Z]{1,3})")
_BETWEEN_REFERENCES = re.compile(r"\n|\||;(?!2-[\w#]\b)")  # some DOIs end in ";2-X"
_DOI_ALONE = re.compile(r"(?i:doi:? ?|https?://\S*doi\.org/)?10\.\S+")
_YEAR_SECOND = re.compile(r"[^,]+, \d{4}, ")
_APA = re.compile(r"([^,(]+(?:, [^,(&]+)?)[^(]*\((\d{4})[a-z]?\)\. ([^.?]+)")


def _recognises(keys: Set[str]) -> bool:
    return sum(not names.isdisjoint(keys) for names in _TELLING) > 1


def _build(values: Values) -> Record | Rejection:
    if values["our_paper"] and values["our_place"] and not values["authors"]:
        return Rejection("it is a row of Scholarweb's authorship list; upload the .jsonl export")
    names = _names(values["authors"], commas_divide=bool(values["publish_or_perish"]))
    if names is None:
        return Rejection(
            "its authors could be one person or two; put a semicolon between them, or after the one"
        )
    countries = [cells.listed(slot, "|") for slot in _by_author(values["countries"])]
    countries = [tuple(one for name in slot for one in _several(name)) for slot in countries]
    for name in (name for slot in countries for name in slot):
        if not cells.country(name):
            return Rejection(f"“{name[:60]}” is not a known country; write its two-letter code")
    record = cells.described("other", values)
    if not (names or record.year or record.doi):
        return Rejection("the row has no authors, year or DOI, so it may be a heading or a total")
    if ";" not in values["keywords"]:
        record.keywords = cells.listed(values["keywords"], ",")
    record.retracted |= cells.is_true(values["retracted"])
    record.exported_on = fields.iso_date(values["queried"])
    cited = map(fields.tidy, _BETWEEN_REFERENCES.split(values["references"]))
    record.references = tuple(one for text in cited if text for one in _references(text))
    codes = [fields.distinct(map(cells.country, slot)) for slot in countries]
    _add_byline(record, names, codes, values)
    return fields.identifiable(record)


def _several(name: str) -> tuple[str, ...]:
    """Commas divide countries, except in a name such as "Korea, Republic of"."""
    parts = cells.listed(name, ",")
    return parts if all(map(cells.country, parts)) else (name,)


def _by_author(cell: str) -> list[str]:
    return _BETWEEN_AUTHORS.split(cell.replace(";\n", ";")) if cell else []


def _add_byline(
    record: Record, names: list[str], codes: list[tuple[str, ...]], values: Values
) -> None:
    # "Smith JA; Rao KS": alone, "JA" could be a family name in capitals.
    initials_last = [_INITIALS_LAST.fullmatch(name) for name in names]
    if all(initials_last):
        names = [f"{found[1]}, {found[2]}" for found in initials_last if found]
    mentions = [Mention(*given_first(name)) for name in names]
    orcids = _by_author(values["orcids"])
    if len(orcids) == len(names):
        for mention, orcid in zip(mentions, orcids, strict=True):
            mention.orcid = fields.orcid(orcid)
    slots = _by_author(values["addresses"])
    own = [list(map(free_addresses.address, cells.listed(slot, "|"))) for slot in slots]
    shared: list[Address] = []
    if len(own) != len(names):
        own, shared = [], [address for slot in own for address in slot]
    if len(codes) == 1 and 1 in (len(codes[0]), len(names)) and names:
        codes *= len(names)
    if len(codes) != len(names):
        shared += [Address(country=code) for slot in codes for code in slot]
    attach(record, mentions, own, shared)
    if len(codes) == len(names):
        for mention, theirs in zip(mentions, codes, strict=True):
            mention.countries = theirs


def _names(cell: str, *, commas_divide: bool) -> list[str] | None:
    """None where a comma could stand either between two people or inside one name."""
    cell = _AND_OTHERS.sub("", cell)
    if _BETWEEN_AUTHORS.search(cell):
        return [name.strip() for name in _by_author(cell) if name.strip()]
    pieces = [piece for piece in cells.slots(_AND.sub(",", cell), ",") if piece]
    if commas_divide or len(pieces) < 2:
        return pieces
    if len(pieces) % 2 == 0 and all(map(_is_one_name, pieces[::2], pieces[1::2])):
        return list(map(", ".join, zip(pieces[::2], pieces[1::2], strict=True)))
    words = pieces[0].split()
    has_initials = _INITIALS.fullmatch(words[0]) or _INITIALS.fullmatch(words[-1])
    return pieces if len(pieces) > 2 or has_initials or _AND.search(cell) else None


def _is_one_name(family: str, given: str) -> bool:
    words = family.split()
    return (
        len(words) == 1
        or words[0] in PARTICLES
        or " " not in given
        or bool(_INITIALS.fullmatch(given))
    )


def _references(text: str) -> tuple[Reference, ...]:
    dois = fields.distinct([fields.doi(text)])
    if _DOI_ALONE.fullmatch(text):
        return (Reference(dois=dois),) if dois else ()
    if _YEAR_SECOND.match(text):
        return (parse_reference(text),)
    if apa := _APA.match(text):
        return (
            Reference(dois=dois, author=apa[1].strip(), year=fields.year(apa[2]), title=apa[3]),
        )
    return scopus_references.parse(text)


LAYOUT = Layout(
    "a list of papers",
    _recognises,
    _COLUMNS,
    _build,
    required=("title",),
    stated_above={"publish_or_perish": re.compile(r"\b(cites|gsrank)\b", re.IGNORECASE)},
)
