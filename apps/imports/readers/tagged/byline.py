"""Authors and free-text addresses, gathered as a record is read."""

from collections.abc import Iterable

from apps.imports.readers import fields
from apps.imports.readers.matching import authors_named
from apps.imports.readers.names import Name, given_first
from apps.imports.records import Address, Mention

_NOBODY = frozenset({"", "[anonymous]", "anonymous", "others", "et al.", "al."})


def is_person(name: Name) -> bool:
    family = name[0].lower()
    return family not in _NOBODY and not family.endswith("available]")  # Scopus's placeholder


class Byline:
    def __init__(self, names: Iterable[Name] = ()) -> None:
        self.mentions = [Mention(*name) for name in names if is_person(name)]
        self._places: dict[Address, int] = {}

    @property
    def addresses(self) -> tuple[Address, ...]:
        return tuple(self._places)

    def add(self, addresses: Iterable[Address], owner: Mention | None = None) -> None:
        """Without an owner the addresses are the paper's."""
        places = [self._places.setdefault(one, len(self._places)) for one in addresses if one.text]
        if owner:
            owner.addresses = tuple(dict.fromkeys([*owner.addresses, *places]))

    def add_for_all(self, addresses: Iterable[Address]) -> None:
        """Addresses that name nobody go to the authors only where no other reading fits."""
        self.add(addresses)
        if self._places and 1 in (len(self.mentions), len(self._places)):
            for mention in self.mentions:
                if not mention.addresses:
                    mention.addresses = tuple(range(len(self._places)))
                    mention.addresses_inferred = True

    def corresponding(self, name: str, contact: str) -> Mention | None:
        """Marks the one author of this name, who gets the e-mail address found in `contact`."""
        found = authors_named(self.mentions, given_first(name))
        if len(found) != 1:
            return None
        found[0].corresponding = True
        if email := fields.EMAIL.search(contact):
            found[0].email = email[0].lower()
        return found[0]
