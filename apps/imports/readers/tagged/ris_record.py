"""A record from RIS tags, as Scopus, Ovid and reference managers use them."""

import re

from apps.imports.readers import fields, free_addresses, scopus_references
from apps.imports.readers.matching import assign_ids, emails_by_author
from apps.imports.readers.names import family_first, given_first
from apps.imports.readers.tagged import scopus
from apps.imports.readers.tagged.byline import Byline
from apps.imports.readers.tagged.tags import Tags
from apps.imports.records import Record, Reference, Rejection

_TYPES = {
    "JOUR": "article", "EJOUR": "article", "JFULL": "article", "INPR": "article",
    "ABST": "meeting abstract", "BOOK": "book", "EBOOK": "book", "EDBOOK": "book",
    "CHAP": "book chapter", "ECHAP": "book chapter", "CONF": "conference paper",
    "CPAPER": "conference paper", "THES": "dissertation", "RPRT": "report", "DATA": "dataset",
}  # fmt: skip
_PUBMED_URL = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|nih\.gov/pubmed)/(\d+)")
_OVID_ORCID = re.compile(r"([^,;/]{1,80}, [^,;/]{1,80}); ORCID: ([^\s,]+)")
_OVID_CONTACT = re.compile(r"([^,:]{1,80}, [^,:]{1,80})[,:] (.*)")
_OVID_REFERENCE = re.compile(r"([^,]+, [A-Z-]+)\b.{0,600}?\((\d{4})[a-z]?\)\.? ([^.?]+)")
_OVID_DOI = re.compile(r"doi\.org/(\S+)")


def build(tags: Tags) -> Record | Rejection:
    byline = Byline(map(given_first, tags.lines("AU") or tags.lines("A1")))
    links = tags.joined("UR", "L2")
    record = Record(
        database="other",
        doi=fields.doi(tags.first("DO", "DI")),
        pmid=_pmid(tags, links),
        title=fields.without_markup(tags.first("TI", "T1", "CT", "BT")),
        year=fields.year(tags.first("PY")) or fields.year(tags.first("Y1", "DA")[:40]),
        types=fields.distinct([_TYPES.get(tags.first("TY").upper(), "")]),
        language=fields.language(tags.first("LA")),
        venue=fields.without_markup(tags.first("JF", "T2", "JO", "BT", "JA", "J2")),
        venue_abbreviation=fields.tidy(tags.first("J2", "JA", "J1")),
        issns=fields.issns(tags.joined("SN")),
        volume=fields.tidy(tags.first("VL")),
        issue=fields.tidy(tags.first("IS")),
        page=fields.first_page(tags.first("SP")),
        article_number=fields.tidy(tags.first("C7")),
        abstract=fields.without_markup(tags.first("AB", "N2")),
    )
    keywords = fields.distinct(fields.tidy(word).lstrip("*") for word in tags.lines("KW"))
    if scopus.eid(links) or tags.first("DB").lower() == "scopus":
        record.generated_keywords = keywords  # the authors' and the indexers', not told apart
        _add_scopus(record, byline, tags)
    elif "ovid" in links:
        record.generated_keywords = keywords
        _add_ovid(record, byline, tags)
    else:
        record.keywords = keywords
        written = "; ".join(tags.lines("AD"))
        byline.add_for_all(free_addresses.addresses(written))
        emails = fields.EMAIL.findall(written.lower())
        for mention, email in emails_by_author(byline.mentions, emails):
            mention.email = email
    record.mentions, record.addresses = tuple(byline.mentions), byline.addresses
    record.retracted = fields.is_retracted(record.title, record.types)
    return fields.identifiable(record)


def _pmid(tags: Tags, links: str) -> str:
    if linked := _PUBMED_URL.search(links):
        return fields.pmid(linked[1])
    is_pubmed = re.search(r"(?i)pubmed|medline|\bnlm\b", tags.joined("DB", "DP"))
    return fields.pmid(tags.first("AN")) if is_pubmed else ""


def _add_scopus(record: Record, byline: Byline, tags: Tags) -> None:
    notes = tags.every("N1")
    references = _labelled(notes, "References:")
    remarks = "; ".join(note for note in notes if not note.startswith(("References", "Funding")))
    record.database = "scopus"
    record.source_id = scopus.eid(tags.joined("UR", "L2"))
    record.pmid = fields.pmid(tags.first("C2"))
    record.types = fields.distinct([fields.tidy(tags.first("M3")).lower()]) or record.types
    record.times_cited = scopus.times_cited(remarks)
    record.exported_on = scopus.export_date(remarks)
    record.funders = scopus.funders(_labelled(notes, "Funding details:"))
    record.references = scopus_references.parse("; ".join(references))
    # Newer files join their remarks into one note.
    correspondence = remarks.partition("Correspondence Address:")[2].partition("; CODEN:")[0]
    scopus.add_addresses(byline, tags.joined("AD"), correspondence)


def _labelled(notes: list[str], label: str) -> list[str]:
    return [note.removeprefix(label) for note in notes if note.startswith(label)]


def _add_ovid(record: Record, byline: Byline, tags: Tags) -> None:
    """AD is "Name: address, e-mail" for the corresponding author, and M1 a cited work."""
    named = [
        (family_first(name.strip()), orcid)
        for name, url in _OVID_ORCID.findall(tags.joined("AI"))
        if (orcid := fields.orcid(url))
    ]
    for mention, orcid in assign_ids(byline.mentions, named):
        mention.orcid = orcid
    for value in tags.every("AD"):
        contact = _OVID_CONTACT.fullmatch(value)
        owner = byline.corresponding(contact[1], contact[2]) if contact else None
        is_named = contact and (owner or value[contact.end(1)] == ":")
        byline.add(free_addresses.addresses(contact[2] if contact and is_named else value), owner)
    cited = filter(None, map(_OVID_REFERENCE.match, map(fields.tidy, tags.every("M1"))))
    record.references = tuple(
        Reference(
            dois=fields.distinct(map(fields.doi, _OVID_DOI.findall(found.string))),
            author=found[1],
            year=fields.year(found[2]),
            title=found[3].strip(),
        )
        for found in cited
    )
