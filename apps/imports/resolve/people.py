"""Which authorships are the same person.

Pins and ids decide first. Then names that could be one are joined on evidence, the strongest first.
A name alone never joins two countries, and a very common name alone joins nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations

from msgspec import structs

from apps.imports.resolve.clues import STEPS, Company, Step, company_of, sharers
from apps.imports.resolve.evidence import Evidence
from apps.imports.resolve.names import Name, could_be_one, parse, same_surname

__all__ = ["Evidence", "group_people"]

MOST_SHARING = 40  # a clue that more different people share tells none of them apart


class _Person:
    """A group of authorships, growing as evidence joins others to it."""

    __slots__ = ("countries", "letters", "members", "names", "orcids", "papers", "pin", "sources")

    def __init__(self, place: int, evidence: Evidence, name: Name) -> None:
        self.members = [place]
        self.papers = {evidence.publication}
        self.names = {name}
        self.letters = len("".join(name.given + name.family))  # of the fullest name
        self.countries = set(evidence.countries)
        self.orcids = {evidence.orcid} if evidence.orcid else set()
        self.sources = set(evidence.known_as)
        self.pin = evidence.pin

    def absorb(self, other: "_Person") -> None:
        self.members += other.members
        self.papers |= other.papers
        self.names |= other.names
        self.letters = max(self.letters, other.letters)
        self.countries |= other.countries
        self.orcids |= other.orcids
        self.sources |= other.sources
        self.pin = self.pin or other.pin

    def is_pinned_apart(self, other: "_Person") -> bool:
        return bool(self.pin and other.pin) and self.pin != other.pin

    def has_another_id(self, other: "_Person") -> bool:
        if not (self.sources and other.sources):
            return False
        shared = _databases(self.sources) & _databases(other.sources)
        return bool(shared - _databases(self.sources & other.sources))

    def may_join(self, other: "_Person", step: Step) -> bool:
        if (
            not self.papers.isdisjoint(other.papers)
            or _disjoint(self.orcids, other.orcids)
            or self.is_pinned_apart(other)
            or self.has_another_id(other)
            or (step.by_name and not self._is_a_local_namesake(other))
        ):
            return False
        return step.any_name or self._could_be_named_as(other)

    def _is_a_local_namesake(self, other: "_Person") -> bool:
        return not _disjoint(self.countries, other.countries) and any(
            same_surname(a, b) for a in self.names for b in other.names
        )

    def _could_be_named_as(self, other: "_Person") -> bool:
        # An id may have joined "Jim" to "Jake", which must not keep other "Jake" away.
        if other.names <= self.names or self.names <= other.names:
            return True
        if any(name.first for name in self.names & other.names):
            return True
        pairs = [(a, b) for a in self.names for b in other.names if _are_comparable(a, b)]
        return bool(pairs) and all(could_be_one(a, b) for a, b in pairs)


def _are_comparable(a: Name, b: Name) -> bool:
    """Initials say nothing against a name that is filed elsewhere: "J. A." and "Andrew"."""
    return bool(a.first and b.first) or not set(a.blocks).isdisjoint(b.blocks)


def _databases(ids: Iterable[str]) -> set[str]:
    return {each.partition(" ")[0] for each in ids}


def _disjoint(a: set[str], b: set[str]) -> bool:
    return bool(a and b) and a.isdisjoint(b)


def _most_definite_first(person: _Person) -> tuple[bool, int]:
    return not person.countries, -person.letters


class _Grouping:
    def __init__(self, authorships: list[Evidence], names: list[Name]) -> None:
        self.authorships, self.names = authorships, names
        self.person_of = list(map(_Person, range(len(names)), authorships, names))

    def join_by_id(self) -> None:
        def on_other_papers(a: _Person, b: _Person) -> bool:
            return a.papers.isdisjoint(b.papers)

        # Only a pin or the source's own id outranks being two names in one byline.
        self._join_holders(lambda e: [e.pin], lambda a, b: True)
        self._join_holders(lambda e: e.known_as, lambda a, b: True)
        self._join_holders(lambda e: [e.orcid], on_other_papers)
        self._join_holders(
            lambda e: [e.researcher_id],
            lambda a, b: on_other_papers(a, b) and not a.has_another_id(b),
        )

    def _join_holders(
        self,
        ids: Callable[[Evidence], Iterable[Hashable]],
        fits: Callable[[_Person, _Person], bool],
    ) -> None:
        first_with: dict[Hashable, int] = {}
        for place, evidence in enumerate(self.authorships):
            for each in filter(None, ids(evidence)):
                a, b = self.person_of[first_with.setdefault(each, place)], self.person_of[place]
                if a is not b and not a.is_pinned_apart(b) and fits(a, b):
                    self._unite(a, b)

    def join_namesakes(self, places: list[int], company: Company) -> None:
        if self._are_one(places) or self._one_source_knows_all(places):
            return
        for step in STEPS[company]:
            if self._join(places, step) and self._are_one(places):
                return

    def _are_one(self, places: list[int]) -> bool:
        return len({self.person_of[place] for place in places}) == 1

    def _one_source_knows_all(self, places: list[int]) -> bool:
        if not self.authorships[places[0]].known_as:
            return False
        return bool(set.intersection(*(_databases(self.authorships[p].known_as) for p in places)))

    def _join(self, places: list[int], step: Step) -> bool:
        """Among those who share a clue, join each to the one other that fits, if only one does."""
        joined = False
        for holders in sharers(step, places, self.authorships, self.names):
            people = {self.person_of[place]: None for place in holders}
            if len(people) == 1:
                continue
            distinct: list[_Person] = []
            for person in sorted(people, key=_most_definite_first):
                fitting = [other for other in distinct if other.may_join(person, step)]
                if len(fitting) == 1:
                    distinct[distinct.index(fitting[0])] = self._unite(fitting[0], person)
                    joined = True
                elif not fitting:
                    distinct.append(person)
                    if len(distinct) > MOST_SHARING:
                        break
        return joined

    def _unite(self, a: _Person, b: _Person) -> _Person:
        larger, smaller = (a, b) if len(a.members) >= len(b.members) else (b, a)
        larger.absorb(smaller)
        for place in smaller.members:
            self.person_of[place] = larger
        return larger


def _without_contested_ids(authorships: list[Evidence]) -> list[Evidence]:
    """An id that a manager has split between two people says nothing about a third paper."""
    pins = defaultdict(set)
    for each in authorships:
        for held in each.ids if each.pin else ():
            pins[held].add(each.pin)
    contested = {held for held, its_pins in pins.items() if len(its_pins) > 1}

    def stripped(each: Evidence) -> Evidence:
        return structs.replace(
            each,
            known_as=tuple(held for held in each.known_as if held not in contested),
            orcid=each.orcid * (each.orcid not in contested),
            researcher_id=each.researcher_id * (each.researcher_id not in contested),
        )

    return list(map(stripped, authorships)) if contested else authorships


def group_people(authorships: list[Evidence]) -> list[list[int]]:
    """The places of the authorships, grouped by person. Give them in an order set by content."""
    if len(authorships) == 1:
        return [[0]]
    authorships = _without_contested_ids(authorships)
    names = [parse(each.family, each.given) for each in authorships]
    if _is_plainly_one_person(authorships, set(names)):
        return [list(range(len(names)))]
    grouping = _Grouping(authorships, names)
    if any(each.has_id for each in authorships):
        grouping.join_by_id()
    for places, company in _namesakes(authorships, names):
        grouping.join_namesakes(places, company)
    return [sorted(person.members) for person in dict.fromkeys(grouping.person_of)]


def _is_plainly_one_person(authorships: list[Evidence], names: set[Name]) -> bool:
    """A short cut for most blocks: one rare name, in one country, with nothing against it."""
    return (
        len({name.key for name in names}) == 1
        and company_of(authorships, names) == Company.ALONE
        and len({each.countries for each in authorships} - {()}) <= 1
        and len({each.publication for each in authorships}) == len(authorships)
        and len({each.orcid for each in authorships} - {""}) <= 1
        and not any(each.pin or each.known_as for each in authorships)
        and all(could_be_one(a, b) for a, b in combinations(names, 2))
    )


def _namesakes(
    authorships: list[Evidence], names: list[Name]
) -> Iterator[tuple[list[int], Company]]:
    """The places in each block: first by surname and initial, then across other spellings."""

    def company_at(places: list[int]) -> Company:
        return company_of([authorships[p] for p in places], {names[p] for p in places})

    usual, wider = defaultdict(list), defaultdict(list)
    for place, name in enumerate(names):
        usual[name.key].append(place)
    companies = {}
    for block, places in usual.items():
        companies[block] = company_at(places)
        yield places, companies[block]
    if len(usual) == 1:
        return
    for place, name in enumerate(names):
        for block in name.blocks:
            wider[block].append(place)
    for places in wider.values():
        if len(keys := {names[place].key for place in places}) > 1:
            # One odd spelling must not let a crowd be joined on less.
            yield places, max(company_at(places), *(companies[each] for each in keys))
