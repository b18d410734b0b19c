"""Which authorships are the same person.

Ids decide first. Then names that could be one are joined on evidence, the strongest first.
A name alone never joins two countries, and a very common name alone joins nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from msgspec import Struct

from apps.imports.readers.names import folded_words
from apps.imports.resolve.keys import key
from apps.imports.resolve.names import (
    Given,
    could_be_one,
    is_common,
    is_spelled_out,
    name_key,
)


class Evidence(Struct, array_like=True, gc=False):
    """All that is known of one authorship. It depends on that paper's records alone."""

    paper_key: int  # the paper's content key
    position: int
    publication: int
    mentions: tuple[int, ...]
    year: int | None
    family: str
    given: str
    source_id: str
    orcid: str
    researcher_id: str
    email_key: int
    countries: tuple[str, ...]
    paper_countries: tuple[str, ...]
    institutions: tuple[int, ...]
    addresses_inferred: bool
    corresponding: bool
    telling_coauthors: tuple[int, ...]  # keys of names that few people share
    other_coauthors: tuple[int, ...]
    known_as: tuple[str, ...] = ()  # each source's id for this person, as "database id"
    # A manager's word, which outranks all else: equal pins are one person, different pins two.
    pin: int = 0
    withheld: bool = False

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip() or self.source_id

    @property
    def name_key(self) -> int:
        return name_key(self.family, self.given)

    @property
    def first_name(self) -> str:
        return next((word for word in folded_words(self.given) if len(word) > 1), "")

    @property
    def first_name_key(self) -> int:
        return key(self.first_name) if self.first_name else 0

    @property
    def ids(self) -> list[str]:
        pin = f"pin {self.pin}" if self.pin else ""
        return [each for each in (pin, *self.known_as, self.orcid, self.researcher_id) if each]

    @property
    def blocks(self) -> list[int]:
        return [self.name_key, *map(key, self.ids)]


class _Person:
    """A group of authorships, growing as evidence joins others to it."""

    __slots__ = ("countries", "givens", "members", "orcids", "papers", "pin", "source_ids")

    def __init__(self, place: int, evidence: Evidence) -> None:
        self.members = [place]
        self.papers = {evidence.publication}
        self.givens = {folded_words(evidence.given)}
        self.countries = set(evidence.countries)
        self.orcids = {evidence.orcid} - {""}
        self.source_ids = set(evidence.known_as)
        self.pin = evidence.pin

    @property
    def fullest_name(self) -> Given:
        return max(self.givens, key=lambda given: (sum(map(len, given)), given))

    def is_known_to_differ(self, other: "_Person") -> bool:
        return (
            not self.papers.isdisjoint(other.papers)
            or _disjoint(self.orcids, other.orcids)
            or self.is_pinned_apart(other)
            or self.has_another_id(other)
        )

    def is_pinned_apart(self, other: "_Person") -> bool:
        return bool(self.pin and other.pin) and self.pin != other.pin

    def has_another_id(self, other: "_Person") -> bool:
        shared = _databases(self.source_ids) & _databases(other.source_ids)
        return bool(shared - _databases(self.source_ids & other.source_ids))

    def could_be_named_as(self, other: "_Person", nicknames: bool) -> bool:
        pairs = ((a, b) for a in self.givens for b in other.givens)
        if all(could_be_one(a, b, nicknames=nicknames) for a, b in pairs):
            return True
        # An id may have joined "Jim" to "James", which must not keep other "James" away.
        if other.givens <= self.givens or self.givens <= other.givens:
            return True
        return other.fullest_name in self.givens and is_spelled_out(other.fullest_name)


def _databases(ids: Iterable[str]) -> set[str]:
    return {each.partition(" ")[0] for each in ids}


def _disjoint(a: set[str], b: set[str]) -> bool:
    return bool(a and b) and a.isdisjoint(b)


Clues = Callable[[Evidence], Iterable[Hashable]]


class _Grouping:
    def __init__(self, authorships: list[Evidence]) -> None:
        self.authorships = authorships
        self.person_of = [_Person(place, each) for place, each in enumerate(authorships)]

    def join_by_id(self) -> None:
        self._join_holders(lambda e: [e.pin] if e.pin else [], lambda a, b: True)
        # Only the source's own id outranks being two names in one byline.
        self._join_holders(lambda e: e.known_as, lambda a, b: True)
        self._join_holders(
            lambda e: [e.orcid] if e.orcid else [], lambda a, b: a.papers.isdisjoint(b.papers)
        )
        self._join_holders(
            lambda e: [e.researcher_id] if e.researcher_id else [],
            lambda a, b: a.papers.isdisjoint(b.papers) and not a.has_another_id(b),
        )

    def _join_holders(self, ids: Clues, fits: Callable[[_Person, _Person], bool]) -> None:
        first_with: dict[Hashable, int] = {}
        for place, evidence in enumerate(self.authorships):
            for each in ids(evidence):
                a, b = self.person_of[first_with.setdefault(each, place)], self.person_of[place]
                if a is not b and not a.is_pinned_apart(b) and fits(a, b):
                    self._unite(a, b)

    def join(
        self, places: list[int], clues: Clues, fits: Callable[[_Person, _Person], bool]
    ) -> None:
        """Among those who share a clue, join each to the one other that fits, if only one does."""
        sharing = defaultdict(list)
        for place in places:
            for clue in clues(self.authorships[place]):
                sharing[clue].append(place)
        for holders in sharing.values():
            people = dict.fromkeys(self.person_of[place] for place in holders)
            if len(people) == 1:
                continue
            distinct: list[_Person] = []
            for person in sorted(people, key=_most_definite_first):
                fitting = [
                    p for p in distinct if not p.is_known_to_differ(person) and fits(p, person)
                ]
                if len(fitting) == 1:
                    distinct[distinct.index(fitting[0])] = self._unite(fitting[0], person)
                elif not fitting:
                    distinct.append(person)

    def _unite(self, a: _Person, b: _Person) -> _Person:
        larger, smaller = (a, b) if len(a.members) >= len(b.members) else (b, a)
        larger.members += smaller.members
        larger.papers |= smaller.papers
        larger.givens |= smaller.givens
        larger.countries |= smaller.countries
        larger.orcids |= smaller.orcids
        larger.source_ids |= smaller.source_ids
        larger.pin = larger.pin or smaller.pin
        for place in smaller.members:
            self.person_of[place] = larger
        return larger


def _most_definite_first(person: _Person) -> tuple[bool, int]:
    return not person.countries, -sum(map(len, person.fullest_name))


def group_people(authorships: list[Evidence]) -> list[list[int]]:
    """The places of the authorships, grouped by person. Give them in an order set by content."""
    if len(authorships) == 1:
        return [[0]]
    grouping = _Grouping(authorships)
    grouping.join_by_id()
    namesakes = defaultdict(list)
    for place, evidence in enumerate(authorships):
        namesakes[evidence.name_key].append(place)
    for places in namesakes.values():
        if not set.intersection(*(_databases(authorships[place].known_as) for place in places)):
            _join_namesakes(grouping, places)
    return [sorted(person.members) for person in dict.fromkeys(grouping.person_of)]


def _join_namesakes(grouping: _Grouping, places: list[int]) -> None:
    common = is_common(grouping.authorships[places[0]].family)

    def named_alike(a: _Person, b: _Person) -> bool:
        return a.could_be_named_as(b, nicknames=not common)

    def named_alike_in_one_country(a: _Person, b: _Person) -> bool:
        return not _disjoint(a.countries, b.countries) and named_alike(a, b)

    grouping.join(places, _email, lambda a, b: True)
    grouping.join(places, lambda e: e.telling_coauthors, named_alike)
    grouping.join(places, _coauthor_at_institution, named_alike)
    if common:
        grouping.join(places, _full_name_at_institution, named_alike)
        return
    grouping.join(places, lambda e: e.institutions, named_alike)
    grouping.join(places, _first_name_in_country, named_alike_in_one_country)
    first_names = {grouping.authorships[place].first_name for place in places} - {""}
    if len(first_names) <= 1:  # else an initial could stand for several people
        grouping.join(places, _possible_countries, named_alike_in_one_country)
        grouping.join(places, lambda e: [True], named_alike_in_one_country)


def _email(evidence: Evidence) -> list[int]:
    return [evidence.email_key] if evidence.email_key else []


def _coauthor_at_institution(evidence: Evidence) -> list[tuple[int, int]]:
    return [(c, place) for c in evidence.other_coauthors for place in evidence.institutions]


def _full_name_at_institution(evidence: Evidence) -> list[tuple[str, int]]:
    given = folded_words(evidence.given)
    telling = is_spelled_out(given) or len(given) > 1
    return [("".join(given), place) for place in evidence.institutions if telling]


def _possible_countries(evidence: Evidence) -> tuple[str, ...]:
    return evidence.countries or evidence.paper_countries


def _first_name_in_country(evidence: Evidence) -> list[tuple[str, str]]:
    first = evidence.first_name
    return [(first, country) for country in _possible_countries(evidence) if first]
