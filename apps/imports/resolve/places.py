"""The countries, institutions and venues that a paper names."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from apps.corpus.bulk import copy_rows, fetch, reserve_ids
from apps.corpus.models import Corpus, Institution, Venue
from apps.imports.records import Address, Record
from apps.imports.resolve.institutions import institution_identity
from apps.imports.resolve.keys import key, squash
from apps.regions.addresses import country_of, ending_of
from apps.regions.catalogue import countries

# Sources disagree on these, so one rule holds for all of them.
WITHIN_CHINA = {"HK": "CN", "MO": "CN"}
IDS_AT_A_TIME = 256
# What is left of a company's name where a source cuts it at its comma.
NOT_A_NAME = {"", "co", "coltd", "corp", "gmbh", "inc", "llc", "ltd", "plc", "sa"}


def country_at(address: Address, database: str) -> str:
    # Web of Science ends every address with its country. Others leave it as authors wrote it.
    return address.country or country_of(address.text, free_text=database != "wos")


class Whereabouts(Struct, frozen=True, gc=False):
    countries: tuple[str, ...]
    institutions: tuple[int, ...]
    people: tuple["Whereabouts", ...] = ()  # of a paper: each person's in its byline


class Directory:
    """A corpus's institutions or venues by key. Call `save` before reading them elsewhere."""

    def __init__(self, model: type[Institution | Venue], corpus: Corpus, *details: str) -> None:
        self.model, self.corpus = model, corpus
        self.fields = ("id", "name", *details)
        stored = fetch(model.objects.filter(corpus=corpus), "key", *self.fields)
        self.rows = {row[0]: row[1:] for row in stored}
        self.changed: set[int] = set()
        self.spare_ids: list[int] = []

    def id_of(self, identity: str, *description: Any) -> int:
        entry = key(identity)
        row = self.rows.get(entry)
        if row is None:
            self.spare_ids = self.spare_ids or reserve_ids(self.model, IDS_AT_A_TIME)[::-1]
            row_id = self.spare_ids.pop()
        elif description == row[1:] or _preference(description) > _preference(row[1:]):
            return int(row[0])
        else:
            row_id = row[0]
        self.rows[entry] = (row_id, *description)
        self.changed.add(entry)
        return row_id

    def save(self) -> None:
        rows = [(self.corpus.pk, entry, *self.rows[entry]) for entry in self.changed]
        self.model.objects.filter(pk__any=[row[2] for row in rows]).delete()
        copy_rows(self.model, ["corpus", "key", *self.fields], rows)
        self.changed.clear()


def _preference(description: tuple[Any, ...]) -> tuple[Any, ...]:
    """Lowest for the spelling to keep: ordinary case, most details, then any fixed order."""
    return description[0].isupper(), -sum(map(len, description[1:])), description


class Gazetteer:
    def __init__(
        self,
        corpus: Corpus,
        institution_aliases: dict[str, tuple[str, str, str]],
        country_aliases: dict[str, str],
    ) -> None:
        self.institution_aliases, self.country_aliases = institution_aliases, country_aliases
        self.institutions = Directory(Institution, corpus, "source_id", "country")
        self.venues = Directory(Venue, corpus, "source_id", "issns")
        self.fold = {} if corpus.hong_kong_and_macao_apart else WITHIN_CHINA
        self._locate = lru_cache(maxsize=200_000)(self._locate_uncached)

    def venue_of(self, paper: Record) -> int | None:
        if not paper.venue:
            return None
        identity = squash(paper.venue) or paper.venue
        return self.venues.id_of(identity, paper.venue, paper.venue_id, sorted(paper.issns))

    def whereabouts(self, paper: Record) -> Whereabouts:
        located = [self._locate(address, paper.database) for address in paper.addresses]
        people = []
        overruled: set[int] = set()
        shared: dict[Any, Whereabouts] = {}  # co-authors often have the same addresses
        for mention in paper.mentions:
            given = (mention.addresses, mention.countries)
            if given not in shared:
                own = [located[place] for place in mention.addresses]
                codes = [self._known(code) for code in mention.countries] or [c for c, _ in own]
                shared[given] = _whereabouts(codes, [institution for _, institution in own])
                if mention.countries:
                    overruled.update(mention.addresses)
            people.append(shared[given])
        codes = [code for place, (code, _) in enumerate(located) if place not in overruled]
        codes += [code for person in shared.values() for code in person.countries]
        return _whereabouts(codes, [institution for _, institution in located], *people)

    def save(self) -> None:
        self.institutions.save()
        self.venues.save()

    def _known(self, code: str) -> str:
        return self.fold.get(code, code) if code in countries() else ""

    def _locate_uncached(self, address: Address, database: str) -> tuple[str, int | None]:
        code = country_at(address, database)
        country = self._known(code or self.country_aliases.get(squash(ending_of(address.text)), ""))
        if squash(address.institution) in NOT_A_NAME:
            return country, None
        described = (address.institution, address.institution_id, country)
        identity = institution_identity(*described)
        # An alias may date from before the address was given a country, or counted as China.
        for then in (
            (country, code, WITHIN_CHINA.get(code, code)) if self.institution_aliases else ()
        ):
            if kept := self.institution_aliases.get(institution_identity(*described[:2], then)):
                described = (*kept[:2], country if kept[2] == then else kept[2])
                identity = institution_identity(*described)
                break
        return country, self.institutions.id_of(identity, *described)


def _whereabouts(
    codes: list[str], institutions: list[int | None], *people: Whereabouts
) -> Whereabouts:
    return Whereabouts(
        tuple(sorted({code for code in codes if code})),
        tuple(dict.fromkeys(each for each in institutions if each is not None)),
        people,
    )
