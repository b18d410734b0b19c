"""Scopus CSV, in the layouts of 2015 to 2026."""

import re
from collections.abc import Set

from apps.imports.readers import fields, scopus_references
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.layout import Layout, Values
from apps.imports.readers.tables.scopus_byline import add_byline
from apps.imports.readers.tagged.scopus import eid, funders
from apps.imports.records import Record, Rejection

_COLUMNS = {
    "id": "EID",
    "link": "Link",
    "doi": "DOI",
    "pmid": "PubMed ID",
    "title": "Title|Titles|Document title",
    "year": "Year",
    "types": "Document Type",
    "language": "Language of Original Document",
    "venue": "Source title",
    "abbreviation": "Abbreviated Source Title",
    "issns": "ISSN",
    "volume": "Volume",
    "issue": "Issue",
    "page": "Page start",
    "article_number": "Art. No.",
    "abstract": "Abstract",
    "keywords": "Author Keywords",
    "generated_keywords": "Index Keywords",
    "funding": "Funding Details",
    "times_cited": "Cited by",
    "authors": "Author full names|Authors",
    "author_ids": "Author(s) ID|Author Ids",
    "addresses": "Affiliations",
    "authors_with_addresses": "Authors with affiliations",
    "correspondence": "Correspondence Address",
    "references": "References",
}
_OWN_COLUMNS = {"eid", "authorsid", "authorswithaffiliations", "artno"}
_EID = re.compile(r"2-s2\.0-\d{8,}")
# Until 2022 an item is "Name, ACRONYM: grants", or a grant number alone.
_OLD_GRANTS = re.compile(r": [^;]*|(?<![^;]) ?[^;\sa-z\d]*+\d[^;a-z]*+(?![^;])")


def _recognises(keys: Set[str]) -> bool:
    if _OWN_COLUMNS & keys:
        return bool({"authors", "title", "sourcetitle"} & keys)
    return {"authors", "sourcetitle", "citedby", "link"} <= keys


def _build(values: Values) -> Record | Rejection:
    if values["abstract"] == "[No abstract available]":
        values["abstract"] = ""
    record = cells.described("scopus", values)
    record.source_id = record.source_id or eid(values["link"])
    if record.times_cited is None and not values["times_cited"] and values["counts_citations"]:
        record.times_cited = 0  # older layouts leave a zero blank
    record.venue_abbreviation = fields.tidy(values["abbreviation"])
    record.article_number = cells.whole(values["article_number"])
    record.funders = funders([_OLD_GRANTS.sub("", values["funding"])])
    record.references = scopus_references.parse(values["references"])
    add_byline(record, values)
    return fields.identifiable(record)


LAYOUT = Layout(
    "Scopus CSV",
    _recognises,
    _COLUMNS,
    _build,
    shapes={"id": _EID, "year": cells.YEAR, "link": re.compile(r"http.*")},
    stated_above={"counts_citations": re.compile(r"(cited.?by)", re.IGNORECASE)},
    spills="fundingtext",
)
