"""A record from an OpenAlex work."""

import re

from apps.imports.readers import fields
from apps.imports.readers.names import given_first
from apps.imports.readers.openalex_schema import (
    Author,
    Authorship,
    Biblio,
    Institution,
    Location,
    Source,
    Work,
)
from apps.imports.records import Address, Mention, Record, Reference, Rejection

# OpenAlex files every unidentified and every deleted author under one of these.
PLACEHOLDER_AUTHORS = ("A9999999999", "A5317838346")
_NOT_A_WORK = re.compile(r"openalex\.org/(?![Ww]\d|works/)")
_COUNTRY_CODE = re.compile(r"[A-Z]{2}")


def build(work: Work) -> Record | Rejection:
    source_id = _text(work.id)
    if _NOT_A_WORK.search(source_id):
        return Rejection(f"{source_id[:80]} is not a work")
    location = work.primary_location or Location()
    venue = location.source or work.host_venue or Source()
    biblio = work.biblio or Biblio()
    places: dict[Address, int] = {}
    mentions = [_mention(authorship, places) for authorship in work.authorships or ()]
    record = Record(
        database="openalex",
        source_id=source_id,
        doi=fields.doi(work.doi or ""),
        pmid=fields.pmid(_text(work.ids.pmid)) if work.ids else "",
        title=fields.without_markup(work.title or work.display_name or ""),
        year=fields.year(str(work.publication_year or work.publication_date)),
        types=fields.distinct([_text(work.type).lower().replace("-", " ")]),
        language=fields.language(work.language or ""),
        venue=fields.without_markup(venue.display_name or location.raw_source_name or ""),
        venue_id=_text(venue.id),
        issns=fields.issns(f"{venue.issn_l} {venue.issn}"),
        volume=_text(biblio.volume),
        issue=_text(biblio.issue),
        page=_text(biblio.first_page),
        abstract=fields.without_markup(work.abstract or _abstract(work)),
        generated_keywords=_generated_keywords(work),
        funders=_funders(work),
        times_cited=fields.count(str(work.cited_by_count)),
        citations_by_year=_citations_by_year(work),
        retracted=bool(work.is_retracted),
        exported_on=fields.iso_date((work.updated_date or "")[:10]),
        mentions=tuple(one for one in mentions if one.family or one.source_id),
        addresses=tuple(places),
        references=tuple(map(Reference, fields.distinct(map(_text, work.referenced_works or ())))),
    )
    return fields.identifiable(record)


def _text(value: str | int | None) -> str:
    return "" if value is None else fields.tidy(str(value))


def _mention(authorship: Authorship, places: dict[Address, int]) -> Mention:
    """Adds the author's addresses to `places`."""
    author = authorship.author or Author()
    if (author.id or "").endswith(PLACEHOLDER_AUTHORS):
        # The name and ORCID beside such an id may be the placeholder's own.
        author = Author(display_name=authorship.raw_author_name or author.display_name)
    family, given = given_first(author.display_name or authorship.raw_author_name or "")
    addresses = _addresses(authorship)
    return Mention(
        family=family,
        given=given,
        source_id=_text(author.id),
        orcid=fields.orcid(author.orcid or authorship.raw_orcid or ""),
        countries=fields.distinct(map(_country, authorship.countries or ()))
        or fields.distinct(address.country for address in addresses),
        addresses=tuple(places.setdefault(address, len(places)) for address in addresses),
        corresponding=bool(authorship.is_corresponding),
    )


def _addresses(authorship: Authorship) -> list[Address]:
    """One for each institution, with the text it was found in, and one for each other text."""
    institutions = [one for one in authorship.institutions or () if one]
    texts = _affiliation_texts(authorship)
    text_of = {
        institution_id: affiliation.raw_affiliation_string or ""
        for affiliation in reversed(authorship.affiliations or [])
        for institution_id in affiliation.institution_ids or ()
    }
    only_text = texts[0] if len(texts) == 1 and not text_of else ""
    known = {institution.id for institution in institutions}
    matched = {
        affiliation.raw_affiliation_string
        for affiliation in authorship.affiliations or ()
        if not known.isdisjoint(affiliation.institution_ids or ())
    }
    addresses = [_address(text_of.get(one.id, only_text), one) for one in institutions]
    if not (only_text and institutions):
        addresses += [_address(text, Institution()) for text in texts if text not in matched]
    return [address for address in dict.fromkeys(addresses) if address != Address()]


def _affiliation_texts(authorship: Authorship) -> tuple[str, ...]:
    written = (
        authorship.raw_affiliation_strings
        or [affiliation.raw_affiliation_string for affiliation in authorship.affiliations or ()]
        or [authorship.raw_affiliation_string]
    )
    return fields.distinct(text or "" for text in written)


def _address(text: str, institution: Institution) -> Address:
    return Address(
        text=fields.without_markup(text),
        country=_country(institution.country_code),
        institution=_text(institution.display_name),
        institution_id=_text(institution.id),
    )


def _country(code: str | None) -> str:
    code = (code or "").strip().upper()
    return code if _COUNTRY_CODE.fullmatch(code) else ""


def _abstract(work: Work) -> str:
    words = {
        position: word
        for word, positions in (work.abstract_inverted_index or {}).items()
        for position in positions or ()
    }
    return " ".join(map(words.__getitem__, sorted(words)))


def _generated_keywords(work: Work) -> tuple[str, ...]:
    keywords = [
        one if isinstance(one, str) else one.display_name or one.keyword
        for one in work.keywords or ()
    ]
    subjects = [one.display_name for one in work.topics or work.concepts or ()]
    return fields.distinct(map(_text, keywords + subjects))


def _funders(work: Work) -> tuple[str, ...]:
    names = [funder.display_name for funder in work.funders or ()]
    names += [award.funder_display_name for award in work.awards or work.grants or ()]
    return fields.distinct(map(_text, names))


def _citations_by_year(work: Work) -> tuple[tuple[int, int], ...]:
    counts = {
        year: count
        for entry in work.counts_by_year or ()
        if (year := fields.year(str(entry.year)))
        and (count := fields.count(str(entry.cited_by_count))) is not None
    }
    return tuple(sorted(counts.items()))
