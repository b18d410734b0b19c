"""What Scopus writes alike in its RIS and its BibTeX."""

import re
from collections.abc import Iterable
from datetime import date

from apps.imports.readers import fields, free_addresses
from apps.imports.readers.tagged.byline import Byline

_EID = re.compile(r"(?:\b2-s2\.0-|scopus\S{0,60}/pages/publications/)(\d{6,15})\b", re.ASCII)
_CITED_BY = re.compile(r"\bcited by(?: \(since \d+\))? ?:? ?(\d+)", re.IGNORECASE)
_EXPORT_DATE = re.compile(r"export date: (\d\d?) ([a-z]{3})[a-z]* (\d{4})")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_GRANTS = re.compile(r"\((?=[^()]*\d)[^()]*\)")
_AFTER_FUNDER = re.compile(r", (?=[^,]*\d|[A-Z][^\s,]*[A-Z][^\s,]*(?:,|$))")  # acronym or grant


def eid(url: str) -> str:
    found = _EID.search(url)
    return f"2-s2.0-{found[1]}" if found else ""


def times_cited(notes: str) -> int | None:
    """Only a labelled number counts, since the notes hold other remarks too."""
    found = _CITED_BY.search(notes)
    return fields.count(found[1]) if found else None


def export_date(text: str) -> date | None:
    found = _EXPORT_DATE.search(text.lower())
    if not found or found[2] not in _MONTHS:
        return None
    return fields.iso_date(f"{found[3]}-{_MONTHS.index(found[2]) + 1:02}-{found[1]:0>2}")


def funders(details: Iterable[str]) -> tuple[str, ...]:
    parts = (part for detail in details for part in _GRANTS.sub("", detail).split(";"))
    names = (fields.tidy(_AFTER_FUNDER.split(part[:500])[0]).strip(" ,") for part in parts)
    return fields.distinct(_once(name) for name in names if " " in name or name.isalpha())


def add_addresses(byline: Byline, affiliations: str, correspondence: str) -> None:
    """`correspondence` reads "Name; address; email: ...", for one author or several."""
    addresses = free_addresses.addresses(affiliations, labelled=True)
    for contact in _contacts(correspondence):
        name, _, rest = contact.partition(";")
        byline.corresponding(name.strip(), rest)
        # It repeats an affiliation, often garbled, so it serves only where they are missing.
        addresses = addresses or free_addresses.addresses(rest, labelled=True)
    byline.add_for_all(addresses)


def _contacts(correspondence: str) -> list[str]:
    ends = [email.end() for email in fields.EMAIL.finditer(correspondence)]
    spans = zip([0, *ends], [*ends, len(correspondence)], strict=True)
    return list(filter(None, (correspondence[start:end].strip("; \n") for start, end in spans)))


def _once(name: str) -> str:
    """Exports of 2020 write each funder's name twice, with nothing between."""
    half = name[: len(name) // 2]
    return half if half * 2 == name else name
