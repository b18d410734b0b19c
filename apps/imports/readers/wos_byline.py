"""A Web of Science record's authors, tied to their addresses, e-mails and ids."""

import re
from collections.abc import Callable
from functools import lru_cache

from apps.imports.readers import fields
from apps.imports.readers.matching import assign_ids, authors_named, emails_by_author
from apps.imports.readers.names import Name, family_first
from apps.imports.records import Address, Mention
from apps.regions.addresses import country_of

_CORRESPONDING = re.compile(r" ?\((?:reprint|corresponding) author\)[, ]*", re.IGNORECASE)
_RESEARCHER_ID = re.compile(r"[A-Z]{1,3}-\d{4}-\d{4}")


def read_byline(
    short_names: list[str],
    full_names: list[str],
    addresses: list[str],
    *,
    corresponding: str,
    emails: str,
    orcids: str,
    researcher_ids: str,
) -> tuple[tuple[Mention, ...], tuple[Address, ...]]:
    """The arguments are the fields AU, AF, C1, RP, EM, OI and RI."""
    byline = _Byline(short_names, full_names)
    untied = byline.add_addresses(addresses)
    if corresponding:
        byline.add_corresponding(corresponding)
    # Old records often have RP alone, and it then stands for the whole paper.
    byline.infer_addresses(untied if addresses else list(range(len(byline.addresses))))
    mentions = byline.mentions
    if orcids:
        for mention, orcid in assign_ids(mentions, _named(orcids, fields.orcid)):
            mention.orcid = orcid
    if researcher_ids:
        for mention, number in assign_ids(mentions, _named(researcher_ids, _researcher_id)):
            mention.researcher_id = number
    if emails:
        for mention, email in emails_by_author(mentions, fields.EMAIL.findall(emails.lower())):
            mention.email = email
    return tuple(mentions), tuple(byline.addresses)


class _Byline:
    def __init__(self, short_names: list[str], full_names: list[str]) -> None:
        self.mentions: list[Mention] = []
        self.addresses: list[Address] = []
        self._places: dict[Address, int] = {}
        self._written_as: dict[str, list[Mention]] = {}
        full_names = full_names or short_names
        if len(short_names) != len(full_names):
            short_names = [""] * len(full_names)
        for full, short in zip(full_names, short_names, strict=True):
            family, given = family_first(full, short)
            if family and family.lower() != "[anonymous]":
                mention = Mention(family, given)
                self.mentions.append(mention)
                for spelling in {full, short}:
                    self._written_as.setdefault(spelling, []).append(mention)

    def add_addresses(self, lines: list[str]) -> list[int]:
        """Returns the places of those that name no author."""
        untied = []
        for line in lines:
            names, text = "", line
            if line.startswith("[") and "]" in line:
                names, _, text = line[1:].partition("] " if "] " in line else "]")
            address = _address(text)
            if not address.text:
                continue
            place = self._place(address)
            if not names:
                untied.append(place)
                continue
            for name in names.split(";"):
                namesakes = self._find(name.strip())
                for mention in namesakes:
                    _tie(mention, place, inferred=len(namesakes) > 1)
        return untied

    def add_corresponding(self, value: str) -> None:
        """Reads "Name; Name (corresponding author), address.; Name (corresponding author), ..."."""
        names: list[str] = []
        parts = value.split("; ")
        for number, part in enumerate(parts, 1):
            *named, text = _CORRESPONDING.split(part)
            if not named and number < len(parts) and part.count(",") < 2:
                names.append(part)
                continue
            people = [found for name in names + named if (found := self._corresponding(name, text))]
            names = []
            for mention in people:
                mention.corresponding = True
            address = _address(text)
            if not address.text:
                continue
            for mention in people:
                if self._variant(address, mention.addresses) is None:
                    _tie(mention, self._place_or_variant(address))
            if not people:
                self._place_or_variant(address)

    def infer_addresses(self, untied: list[int]) -> None:
        """An address that names nobody goes to the authors only where no other reading fits."""
        if len(self.mentions) == 1 or len(self.addresses) == 1:
            for place in untied:
                for mention in self.mentions:
                    _tie(mention, place, inferred=True)

    def _find(self, name: str) -> list[Mention]:
        return self._written_as.get(name) or authors_named(self.mentions, family_first(name))

    def _corresponding(self, name: str, text: str) -> Mention | None:
        """RP gives only initials, so among namesakes the address decides."""
        found = self._find(name.strip())
        if len(found) > 1:
            address = _address(text)
            found = [one for one in found if self._variant(address, one.addresses) is not None]
        return found[0] if len(found) == 1 else None

    def _place(self, address: Address) -> int:
        place = self._places.setdefault(address, len(self.addresses))
        if place == len(self.addresses):
            self.addresses.append(address)
        return place

    def _place_or_variant(self, address: Address) -> int:
        place = self._variant(address, tuple(range(len(self.addresses))))
        return self._place(address) if place is None else place

    def _variant(self, address: Address, among: tuple[int, ...]) -> int | None:
        if self._places.get(address) in among:
            return self._places[address]
        return next((p for p in among if _same_organisation(address, self.addresses[p])), None)


def _tie(mention: Mention, place: int, *, inferred: bool = False) -> None:
    if place not in mention.addresses:
        mention.addresses += (place,)
        mention.addresses_inferred |= inferred


@lru_cache(maxsize=1 << 14)
def _address(text: str) -> Address:
    text = fields.tidy(text).strip(" .,;")
    organisation, comma, _ = text.partition(",")
    return Address(text=text, institution=organisation.strip() if comma else "")


def _same_organisation(one: Address, other: Address) -> bool:
    """RP often adds a street to an address in C1, or leads with its department."""
    ours, theirs = (a.text.lower().replace(" ", "").split(",") for a in (one, other))
    if ours[0] not in theirs and theirs[0] not in ours:
        return False
    return ours[-1] == theirs[-1] or country_of(one.text) == country_of(other.text)


def _named(value: str, clean: Callable[[str], str]) -> list[tuple[Name, str]]:
    """The items of a "Name/id; Name/id" list that have both parts."""
    named = []
    for item in value.split(";"):
        name, _, number = item.rpartition("/")
        number = clean(number.replace(" ", ""))  # a wrapped line can split it
        if number and name.strip():
            named.append((family_first(name.strip()), number))
    return named


def _researcher_id(number: str) -> str:
    return number if _RESEARCHER_ID.fullmatch(number) else ""
