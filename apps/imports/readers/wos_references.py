"""Cited references in Web of Science's style: author, year, venue, volume, page, DOI."""

import re
from functools import lru_cache

from apps.imports.readers import fields
from apps.imports.records import Reference

# Nine references in ten need no cleaning, and one pass over the whole list takes them apart.
_LINE = re.compile(
    r"""
    \n[ \t]*+(?:
        ([^,@\[*\n]++),\ (1\d\d\d|20\d\d),\                   # author, year
        (?![VPp](?:[^ ,\d\n]*+\d|[IVXLCivxlc]++\b)|DOI\ |ARTN\ |UNSP\ )
        ([^,@\n]++)(?<!\s)                                     # venue
        (?:,\ V(\d++))?+(?:,\ P(\d++))?+                       # volume, page
        (?:,\ DOI\ (?:DOI\ )?+(10\.\d{4,9}+/[\w./()<>:;-]{1,290}+(?<=[^\W_])))?+
        (?![^\n])
    | (\S.*)                                                   # any other shape
    )""",
    re.ASCII | re.VERBOSE,
)
_DOI_PART = re.compile(r", DOI |^DOI (?=10\.|\[|DOI )")  # Doi is also a family name
_NEXT_DOI = re.compile(r", ?(?=DOI |10\.\d|https?:|ARTN |UNSP )")
_ARTICLE_NUMBER = re.compile(r"\b(?:ARTN|UNSP) ([^\s,\]]+)")
_BRACKETED_NUMBERS = re.compile(r", ([VPp])\[([^,\[\]]*)[^\[\]]*\]")
_VOLUME = re.compile(r"V(\S*\d\S*|\d.*|[IVXLC]+)")
_PAGE = re.compile(r"[Pp](\S*\d\S*)|p([IVXLC]+|[ivxlc]+)")


def parse_references(lines: str) -> tuple[Reference, ...]:
    """Reads a reference from each line."""
    references = [
        parse_reference(other)
        if other
        else Reference("", (doi.lower(),) if doi else (), author, int(year), venue, volume, page)
        for author, year, venue, volume, page, doi, other in _LINE.findall(f"\n{lines}")
    ]
    return tuple(references)


@lru_cache(maxsize=1 << 14)
def parse_reference(text: str) -> Reference:
    text = fields.tidy(text)
    description, *identifiers = _DOI_PART.split(text, maxsplit=1)
    if "[" in description:
        description = _BRACKETED_NUMBERS.sub(r", \1\2", description)
    parts = description.split(", ")
    article_number = _ARTICLE_NUMBER.search(text)
    if _ARTICLE_NUMBER.match(parts[-1]):
        parts.pop()
    page = _take_last(parts, _PAGE)
    volume = _take_last(parts, _VOLUME)
    author, year, venue = _around_year(parts)
    return Reference(
        dois=_dois(identifiers[0]) if identifiers else (),
        author="" if author == "[Anonymous]" else author.lstrip("*"),
        year=year,
        venue=venue,
        volume=volume,
        page=article_number[1] if article_number else page,
    )


def _take_last(parts: list[str], pattern: re.Pattern[str]) -> str:
    found = pattern.fullmatch(parts[-1]) if len(parts) > 1 else None
    if not found:
        return ""
    parts.pop()
    return found[found.lastindex or 0]


def _around_year(parts: list[str]) -> tuple[str, int | None, str]:
    for place, part in enumerate(parts[:4]):
        if len(part) == 4 and (year := fields.year(part)):
            return ", ".join(parts[:place]), year, ", ".join(parts[place + 1 :])
    if len(parts) > 1:
        return parts[0], None, ", ".join(parts[1:])
    return "", None, "".join(parts)


def _dois(text: str) -> tuple[str, ...]:
    if text.startswith("["):
        text = text[1:].removesuffix("]")
    return fields.distinct(map(fields.doi, _NEXT_DOI.split(text)))
