"""Addresses as authors wrote them, which may start with a department, a street or anything."""

import re
from functools import lru_cache

from anyascii import anyascii

from apps.imports.readers import fields
from apps.imports.records import Address
from apps.regions.addresses import country_of

# From the body that a ranking would name down to those that are usually part of another.
_KINDS = tuple(
    re.compile(kind)
    for kind in (
        r"^(?!.*(?:hospital|klinik|clinic|medical cent)).*(?:\buniv(?:\b|er[sz])|\buniwers|egyetem"
        r"|yliopisto|\bpolitecnic|\bpolytechn|institute? of (?:science and )?technology|\beth\b)",
        r"academy of|\b(?:inc|ltd|llc|gmbh|corp|corporation|company|cnrs|inserm|csic|inria)\b",
        r"hospital|hopita|ospedale|\bclinic\b|klinik|medical cent|\bcollege\b(?! of)|hochschule",
        r"\binst(?:\b|itu)|\bistitut|\bacadem|agency|ministry|council|foundation|museum|\becole\b",
        r"\bcent(?:er|re|ro)\b|\blab(?:s?\b|orat)|\bschool\b|\bcollege\b",
    )
)
_SUBUNIT = re.compile(r"(?:the )?(?:dep(?:t|art)|dipart|division|facul|section|unit\b|chair\b)")
_STREET = re.compile(
    r"^\d+\w? |\b(?:road|rd|street|avenue|ave|drive|blvd|boulevard|park|town|city)\.?(?: \w+)?$"
    r"|^(?:p\.? ?o\.? box|rue|avenida|av\.|via|calle|rua) |strasse\b"
)
_LEGAL_FORM = re.compile(r", (?=(?:Inc|Ltd|LLC)\b)")
_CAMPUS = re.compile(r"\b(University of California|California State University), (?=[A-Z][a-z])")
_CONTACT = re.compile(r"[.,;]? \b(?:Tel|Phone|Fax|ORCID)\b\.?:.*", re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"^(?:From the |\[?\d{1,2}\] ?|\d{1,2}(?= ?(?:Dep|Div|Fac|Sch))|and )")


@lru_cache(maxsize=1 << 14)
def address(text: str, *, labelled: bool = False) -> Address:
    """`labelled` is for a database that ends each address with its country, as Scopus does."""
    text = _CONTACT.sub("", fields.without_markup(text))
    text = _FOOTNOTE_MARK.sub("", text).strip(" .,;:")
    country = country_of(text) if labelled else ""
    return Address(text=text, country=country, institution=institution(text))


def addresses(text: str, *, labelled: bool = False) -> list[Address]:
    """The addresses of a list that semicolons divide."""
    found = (address(part, labelled=labelled) for part in fields.without_markup(text).split(";"))
    return [one for one in dict.fromkeys(found) if one.text]


def institution(text: str) -> str:
    """The comma part that names the whole organisation, or "" where none seems to."""
    text = _CAMPUS.sub(r"\1 ", _LEGAL_FORM.sub(" ", text))
    parts = [part.strip() for part in text.split(",")]
    ranks = list(map(_rank, parts))
    best = min(ranks)
    if best < len(_KINDS):
        return parts[ranks.index(best)]
    # A name such as "IBM" says nothing of its kind, but comes first, or just after its department.
    for place, part in enumerate(parts[: -2 if ranks[0] > len(_KINDS) else -1]):
        if ranks[place] == len(_KINDS):
            is_town = len(parts) == 2 and " " not in part and not part.isupper()
            return "" if is_town else part
    return ""


@lru_cache(maxsize=1 << 16)
def _rank(part: str) -> int:
    """Its place in _KINDS; just past them if of no known kind; further if no organisation."""
    plain = anyascii(part[:300]).lower()
    if not plain or (_STREET.search(plain) and " of " not in plain):
        return len(_KINDS) + 1
    rank = next((place for place, kind in enumerate(_KINDS) if kind.search(plain)), len(_KINDS))
    return len(_KINDS) + 1 if rank and _SUBUNIT.match(plain) else rank
