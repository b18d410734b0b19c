"""OpenAlex CSV, with dotted headings or the newer plain ones."""

import re
from collections.abc import Set

from apps.imports.readers import fields
from apps.imports.readers.names import given_first
from apps.imports.readers.openalex_record import PLACEHOLDER_AUTHORS
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.byline import attach
from apps.imports.readers.tables.layout import Layout, Values
from apps.imports.records import Address, Mention, Record, Reference, Rejection

_COLUMNS = {
    "id": "id|Work ID",
    "doi": "doi|ids.doi",
    "pmid": "ids.pmid|PubMed",
    "title": "title|display_name",
    "year": "publication_year|Year",
    "date": "publication_date|Date",
    "types": "type",
    "language": "language",
    "venue": "primary_location.source.display_name|primary_location_display_name|Source",
    "venue_id": "primary_location.source.id|primary_location_id|Source IDs",
    "issns": "primary_location.source.issn|primary_location.source.issn_l|ISSN",
    "volume": "biblio.volume",
    "issue": "biblio.issue",
    "page": "biblio.first_page",
    "abstract": "abstract",
    "terms": "keywords.display_name|Keyword",
    "topics": "topics.display_name|primary_topic.display_name|Topic|concepts.display_name|Concept",
    "funding": "funders.display_name|grants.funder_display_name|Funder",
    "times_cited": "cited_by_count|Citation count",
    "retracted": "is_retracted|Retracted",
    "updated": "updated_date",
    "references": "referenced_works",
    "authors": "authorships.author.display_name|authorships.raw_author_name|author_names|Author",
    "author_ids": "authorships.author.id|Author IDs",
    "orcids": "authorships.author.orcid|author_orcids|ORCID",
    "corresponding": "authorships.is_corresponding",
    "countries": "authorships.countries|Country",
    "institutions": "authorships.institutions.display_name|Institution",
    "institution_ids": "authorships.institutions.id|Institution IDs",
    "institution_countries": "authorships.institutions.country_code",
    "addresses": "authorships.raw_affiliation_strings",
}
_OWN_COLUMNS = {"authorshipsauthordisplayname", "authorshipsrawauthorname", "referencedworks"}
_PREFIX = "https://openalex.org/"


def _recognises(keys: Set[str]) -> bool:
    if "workid" in keys:
        return bool({"title", "author", "year"} & keys)
    if {"author", "authorids", "citationcount"} <= keys or _OWN_COLUMNS & keys:
        return True
    return {"id", "displayname", "publicationyear"} <= keys


def _build(values: Values) -> Record | Rejection:
    values["id"] = _id(values["id"], "W")
    values["types"] = values["types"].replace("-", " ")
    record = cells.described("openalex", values)
    record.venue_id = _id(values["venue_id"], "S")
    record.generated_keywords = cells.listed(f"{values['terms']}|{values['topics']}", "|")
    record.funders = cells.listed(values["funding"], "|")
    record.retracted |= cells.is_true(values["retracted"])
    record.exported_on = fields.iso_date(values["updated"])
    cited = fields.distinct(re.findall(r"W\d+", values["references"]))
    record.references = tuple(Reference(_PREFIX + work) for work in cited)
    _add_byline(record, values)
    return fields.identifiable(record)


def _id(cell: str, letter: str) -> str:
    """As the API writes it, so that a work from CSV meets its citations from JSON."""
    found = re.search(rf"\b{letter}\d+", cell.upper())
    return _PREFIX + found[0] if found else ""


def _slots(cell: str) -> list[str]:
    return ["" if item == "None" else fields.tidy(item) for item in cells.slots(cell, "|")]


def _beside(items: list[str], cell: str) -> list[str]:
    """A list is read by position only when it has one slot for each item."""
    slots = _slots(cell)
    return slots if len(slots) == len(items) else [""] * len(items)


def _add_byline(record: Record, values: Values) -> None:
    names = _slots(values["authors"])
    mentions = []
    columns = (
        _beside(names, values[n]) for n in ("author_ids", "orcids", "corresponding", "countries")
    )
    for name, number, orcid, corresponding, countries in zip(names, *columns, strict=True):
        is_placeholder = number.endswith(PLACEHOLDER_AUTHORS)
        mention = Mention(*given_first(name), corresponding=cells.is_true(corresponding))
        if not is_placeholder:
            mention.source_id, mention.orcid = _id(number, "A"), fields.orcid(orcid)
        mention.countries = _countries(countries)
        mentions.append(mention)
    countries_of_paper = _countries(values["countries"])
    institutions = _institutions(values, countries_of_paper)
    if institutions and len(institutions) == len(names):
        texts = _beside(names, values["addresses"])
        own = [[_at(*each)] for each in zip(institutions, mentions, texts, strict=True)]
        institutions = []
    else:
        own = [[Address(text=text)] for text in _beside(names, values["addresses"])]
    placed = {one.country for one in institutions}.union(*(one.countries for one in mentions))
    others = [Address(country=code) for code in countries_of_paper if code not in placed]
    attach(record, mentions, own, institutions + others)
    if len(countries_of_paper) == 1 and not any(one.countries for one in mentions):
        for mention in mentions:
            mention.countries, mention.addresses_inferred = countries_of_paper, True


def _institutions(values: Values, countries_of_paper: tuple[str, ...]) -> list[Address]:
    names = _slots(values["institutions"])
    ids = _beside(names, values["institution_ids"])
    codes = _beside(names, values["institution_countries"])
    only = countries_of_paper[0] if len(countries_of_paper) == 1 else ""
    return [
        Address("", cells.country(code) or only, name, _id(number, "I")) if name else Address()
        for name, number, code in zip(names, ids, codes, strict=True)
    ]


def _at(institution: Address, author: Mention, text: str) -> Address:
    """An author's one country is also that of their one institution."""
    only = author.countries[0] if institution.institution and len(author.countries) == 1 else ""
    return Address(
        text, institution.country or only, institution.institution, institution.institution_id
    )


def _countries(cell: str) -> tuple[str, ...]:
    return fields.distinct(
        cells.country(item.strip(" []'")) for item in re.split(r"[|;]|(?<=[A-Z']),", cell)
    )


LAYOUT = Layout(
    "OpenAlex CSV",
    _recognises,
    _COLUMNS,
    _build,
    required=("title",),
    shapes={"id": re.compile(r"(?:https?://openalex\.org/(?:works/)?)?W\d+", re.IGNORECASE)},
)
