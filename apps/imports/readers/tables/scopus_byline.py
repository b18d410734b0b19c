"""A Scopus row's authors, tied to their ids, addresses and e-mails."""

import re

from apps.imports.readers import fields, free_addresses
from apps.imports.readers.matching import authors_named
from apps.imports.readers.names import Name, family_first, given_first
from apps.imports.readers.tables import cells
from apps.imports.readers.tables.byline import attach
from apps.imports.readers.tables.layout import Values
from apps.imports.records import Address, Mention, Record
from apps.regions.addresses import country_of

_NAME_AND_ID = re.compile(r"(.*?) ?\((\d{5,})\)")
_AUTHOR_ID = re.compile(r"\d{5,}")
_INITIALS = r"(?:-?[^\W\d_a-z][a-z]?\.[ -]?)+"
_ENDS_A_NAME = re.compile(rf"{_INITIALS}|[A-Z]|[JS]r\.?|I{{2,3}}|IV")
_FAMILY_AND_INITIALS = re.compile(rf"([^,]{{1,100}}?) ({_INITIALS})(?:,.*)?")
_LEADING_INITIALS = re.compile(rf"({_INITIALS}) (.+)")


def add_byline(record: Record, values: Values) -> None:
    mentions = _mentions(values["authors"], values["author_ids"])
    written = cells.listed(values["addresses"])
    longest_first = sorted(written, key=len, reverse=True)  # one may be the end of another
    entries = _entries(mentions, fields.tidy(values["authors_with_addresses"]))
    own = [
        [_address(text) for text in _addresses_in(entry, mention, longest_first)]
        for mention, entry in zip(mentions, entries, strict=True)
    ]
    attach(record, mentions, own, map(_address, written))
    _mark_corresponding(mentions, values["correspondence"])


def _mentions(authors: str, author_ids: str) -> list[Mention]:
    if authors.startswith("[No author"):
        return []
    names = _names(authors)
    ids = cells.slots(cells.whole(author_ids.rstrip("; ")))
    if len(ids) != len(names):
        ids = [""] * len(names)
    mentions = []
    for name, number in zip(names, ids, strict=True):
        full = _NAME_AND_ID.fullmatch(name)
        # A spreadsheet may have rounded a lone id to 5.72E+10.
        source_id = full[2] if full else number if _AUTHOR_ID.fullmatch(number) else ""
        mentions.append(Mention(*_name(full[1] if full else name), source_id=source_id))
    return mentions


def _names(authors: str) -> list[str]:
    """Semicolons divide them since 2023. Before, commas did, and until 2016 also lay inside."""
    if ";" in authors or authors.endswith(")"):
        return list(filter(None, cells.slots(authors)))
    names: list[str] = []
    for piece in filter(None, cells.slots(authors, ",")):
        if names and _ENDS_A_NAME.fullmatch(piece):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _name(written: str) -> Name:
    short = _FAMILY_AND_INITIALS.fullmatch(written) if written.endswith(".") else None
    return family_first(f"{short[1]}, {short[2]}" if short else written)


def _entries(mentions: list[Mention], cell: str) -> list[str]:
    """Each author's part of "Name, address, address; Name, address"."""
    parts = cells.slots(cell)
    if len(parts) == len(mentions):
        return parts
    entries = [""] * len(mentions)
    start = 0
    for part in parts:
        lowered = part.lower()
        for place in range(start, min(start + 10, len(mentions))):
            family = mentions[place].family.lower()
            if lowered.startswith((f"{family},", f"{family} ")):
                entries[place], start = part, place + 1
                break
    return entries


def _addresses_in(entry: str, mention: Mention, longest_first: list[str]) -> list[str]:
    """Plain commas join an author's addresses, so the paper's list is what tells them apart."""
    rest = f"{entry},"
    found = []
    for text in longest_first:
        if text in rest and (start := rest.find(f", {text},")) >= 0:
            found.append((start, text))
            rest = rest.replace(f", {text},", f", {'_' * len(text)},")
    if found:
        return [text for _, text in sorted(found)]
    name, *parts = entry.split(", ")
    return _ending_in_countries(parts[1:] if name.lower() == mention.family.lower() else parts)


def _ending_in_countries(parts: list[str]) -> list[str]:
    addresses = []
    start = 0
    for end, part in enumerate(parts, 1):
        # In "Atlanta, Georgia, United States" only the second name ends the address.
        if end == len(parts) or (len(part) > 3 and country_of(part) and not country_of(parts[end])):
            addresses.append(", ".join(parts[start:end]))
            start = end
    return [text for text in addresses if not _ENDS_A_NAME.fullmatch(text)]


def _address(text: str) -> Address:
    return free_addresses.address(text, labelled=True)


def _mark_corresponding(mentions: list[Mention], cell: str) -> None:
    """Reads "Name; address; email: x", which may repeat."""
    author = None
    for part in cells.slots(cell):
        if email := fields.EMAIL.search(part.lower()):
            if author and not author.email:
                author.email = email[0]
            author = None
        elif part.count(",") < 2 and len(found := authors_named(mentions, _contact(part))) == 1:
            author = found[0]
            author.corresponding = True


def _contact(written: str) -> Name:
    if "," not in written and (name := _LEADING_INITIALS.fullmatch(written)):
        return family_first(f"{name[2]}, {name[1]}")
    return given_first(written)
