"""A record from BibTeX fields, as Scopus and reference managers write them."""

import re

from apps.imports.readers import fields, free_addresses, scopus_references
from apps.imports.readers.names import Name, given_first
from apps.imports.readers.tagged import latex, scopus
from apps.imports.readers.tagged.byline import Byline
from apps.imports.readers.tagged.tags import Tags
from apps.imports.records import Record, Rejection

_TYPES = {
    "article": "article", "book": "book", "inbook": "book chapter", "incollection": "book chapter",
    "inproceedings": "conference paper", "conference": "conference paper", "report": "report",
    "techreport": "report", "thesis": "dissertation", "phdthesis": "dissertation",
    "mastersthesis": "dissertation", "dataset": "dataset",
}  # fmt: skip
_GROUP = re.compile(r"\{[^{},\\]* [^{},]*\}")
_BRACED_FAMILY = re.compile(r"([^,]+) (\{[^{},\\]+\})")
_DOI_URL = re.compile(r"doi\.org/(\S+)")


def build(kind: str, tags: Tags) -> Record | Rejection:
    url = latex.unescaped(tags.first("url"))
    is_scopus = bool(scopus.eid(url)) or tags.first("source").lower() == "scopus"
    plain = latex.unescaped if is_scopus else latex.decoded

    def text(*names: str) -> str:
        return fields.without_markup(plain(tags.first(*names)))

    def listed(name: str) -> tuple[str, ...]:
        value = fields.without_markup(plain(tags.joined(name)))
        return fields.distinct(
            map(str.strip, value.split(";" if is_scopus or ";" in value else ","))
        )

    authors = [one for one in latex.authors(tags.first("author")) if not _GROUP.fullmatch(one)]
    byline = Byline(_name(plain(_family_first(author))) for author in authors)
    record = Record(
        database="scopus" if is_scopus else "other",
        doi=fields.doi(latex.unescaped(tags.first("doi")) or "".join(_DOI_URL.findall(url)[:1])),
        pmid=fields.pmid(text("pmid", "pubmed_id")),
        title=text("title"),
        year=fields.year(text("year")) or fields.year(text("date")),
        types=fields.distinct([_TYPES.get(kind, "")]),
        language=fields.language(text("language", "langid")),
        venue=text("journal", "journaltitle", "booktitle"),
        venue_abbreviation=text("abbrev_source_title", "shortjournal"),
        issns=fields.issns(tags.joined("issn", "eissn")),
        volume=text("volume"),
        issue=text("number", "issue"),
        page=fields.first_page(text("pages")),
        article_number=text("art_number", "articleno"),
        abstract=text("abstract"),
    )
    affiliations = plain(tags.joined("affiliation", "affiliations"))
    if is_scopus:
        record.source_id = scopus.eid(url)
        record.types = fields.distinct([text("document_type", "type").lower()]) or record.types
        record.keywords, record.generated_keywords = listed("author_keywords"), listed("keywords")
        record.funders = scopus.funders(map(plain, tags.every("funding_details")))
        record.times_cited = scopus.times_cited(tags.joined("note"))
        record.references = scopus_references.parse(plain(tags.joined("references")))
        correspondence = tags.first("correspondence_address", "correspondence_address1")
        scopus.add_addresses(byline, affiliations, plain(correspondence))
    else:
        record.keywords = listed("keywords")
        byline.add_for_all(free_addresses.addresses(affiliations))
    record.mentions, record.addresses = tuple(byline.mentions), byline.addresses
    record.retracted = fields.is_retracted(record.title, record.types)
    return fields.identifiable(record)


def _family_first(author: str) -> str:
    """Braces keep a family name of several words together."""
    braced = _BRACED_FAMILY.fullmatch(author)
    return f"{braced[2]}, {braced[1]}" if braced else author


def _name(author: str) -> Name:
    return given_first(latex.without_suffix(author))
