"""What two namesakes must have in common to be one person, the strongest evidence first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import combinations, product
from typing import NamedTuple

from apps.imports.resolve.evidence import Evidence
from apps.imports.resolve.names import Kind, Name

# Different given names under one surname and initial, which show how many people a block holds.
CROWD = 8
THRONG = 25
WORKPLACES_EACH = {Kind.RARE: 10, Kind.WIDESPREAD: 3, Kind.COMMON: 2, Kind.SYLLABIC: 1}
WIDEST_SPREAD = 6  # workplaces at which one person, or one team, is likely to be seen
NEAREST = 3  # co-authors from each end of a byline that are paired up

Clues = Callable[[Evidence, Name], Iterable[Hashable]]


class Step(NamedTuple):
    clues: Clues
    by_name: bool = False  # with no real evidence, so only for one surname in one country
    any_name: bool = False
    local: bool = False  # needs an institution too, and is void if seen at many, as "Li, Y." is


class Company(IntEnum):
    """How many people a block seems to hold. The more, the more it takes to join two of them."""

    ALONE = 0
    FEW = 1  # so that an initial could stand for several
    CROWD = 2
    THRONG = 3


def company_of(authorships: Sequence[Evidence], names: set[Name]) -> Company:
    kind = max([name.kind for name in names])
    if len(authorships) >= CROWD:
        variety = len({name.first or name.given for name in names})
        # Where only initials are known, workplaces are the one sign of how many people there are.
        workplaces = len({each.institutions[:1] for each in authorships})
        variety = max(variety, workplaces // WORKPLACES_EACH[kind])
        if variety >= CROWD:
            return Company.THRONG if variety >= THRONG else Company.CROWD
    if kind >= Kind.COMMON:
        return Company.CROWD
    return Company.FEW if len({name.first for name in names} - {""}) > 1 else Company.ALONE


def sharers(
    step: Step, places: list[int], authorships: list[Evidence], names: list[Name]
) -> Iterator[list[int]]:
    """For each clue of this step, the places of the two or more authorships that have it."""
    sharing = defaultdict(list)
    for place in places:
        for clue in step.clues(authorships[place], names[place]):
            sharing[clue].append(place)
    for holders in sharing.values():
        if len(holders) == 1:
            continue
        if not step.local:
            yield holders
        elif len({authorships[place].institutions[:1] for place in holders}) <= WIDEST_SPREAD:
            yield from sharers(Step(_institutions), holders, authorships, names)


def _email(e: Evidence, name: Name) -> Iterable[Hashable]:
    return (e.email_key,) if e.email_key else ()


def _rare_coauthors(e: Evidence, name: Name) -> list[int]:
    return [other for other in e.rare_names if other != name.key]


def _coauthors(e: Evidence, name: Name) -> list[int]:
    return [other for other in e.rare_names + e.frequent_names if other != name.key]


def _institutions(e: Evidence, name: Name) -> tuple[int, ...]:
    """Older records list a paper's addresses without saying whose they are."""
    return e.institutions or e.paper_institutions


def _countries(e: Evidence, name: Name) -> tuple[str, ...]:
    return e.countries or e.paper_countries


def _works_led(e: Evidence, name: Name) -> tuple[int, ...]:
    return e.works_led


def _paper_institutions(e: Evidence, name: Name) -> tuple[int, ...]:
    """People who move go on writing with their old institution."""
    return e.paper_institutions


def _full_coauthors(e: Evidence, name: Name) -> list[int]:
    return [other for other in e.full_names if other != name.full_key]


def _coauthor_pairs(e: Evidence, name: Name) -> Iterable[Hashable]:
    others = _coauthors(e, name)
    return combinations(sorted({*others[:NEAREST], *others[-NEAREST:]}), 2)


def _first_name(e: Evidence, name: Name) -> Iterable[Hashable]:
    return (name.first,) if name.first else ()


def _full_name(e: Evidence, name: Name) -> Iterable[Hashable]:
    return ("".join(name.given),) if name.first else ()


def _more_than_an_initial(e: Evidence, name: Name) -> Iterable[Hashable]:
    return ("".join(name.given),) if name.first or len(name.given) > 1 else ()


def _long_name(e: Evidence, name: Name) -> Iterable[Hashable]:
    """A big university has many a Wei Wang, and far fewer of any two-syllable name."""
    letters = "".join(name.given)
    return (letters,) if name.first and len(letters) > len("ming") else ()


def _anything(e: Evidence, name: Name) -> Iterable[Hashable]:
    return (True,)


def _both(one: Clues, other: Clues) -> Clues:
    return lambda e, name: product(one(e, name), other(e, name))


_EMAIL = Step(_email, any_name=True)
_AMONG_FEW = (
    _EMAIL,
    Step(_coauthors),
    Step(_institutions),
    Step(_works_led),
    Step(_both(_first_name, _countries), by_name=True),
    Step(_both(_first_name, _paper_institutions)),
)
_ALONE = (*_AMONG_FEW, Step(_countries, by_name=True), Step(_anything, by_name=True))
_IN_A_CROWD = (
    _EMAIL,
    Step(_rare_coauthors),
    Step(_both(_coauthors, _institutions)),
    Step(_both(_more_than_an_initial, _institutions)),
    Step(_both(_full_coauthors, _countries)),
    Step(_both(_full_name, _works_led)),
    Step(_both(_works_led, _countries)),
    Step(_coauthor_pairs),
)
_IN_A_THRONG = (
    _EMAIL,
    Step(_both(_full_name, _rare_coauthors)),
    Step(_both(_rare_coauthors, _institutions)),
    Step(_both(_full_name, _coauthor_pairs), local=True),
    Step(_both(_full_name, _full_coauthors), local=True),
    Step(_coauthor_pairs, local=True),
    Step(_long_name, local=True),
    Step(_both(_long_name, _works_led)),
    Step(_works_led, local=True),
)
STEPS = dict(zip(Company, (_ALONE, _AMONG_FEW, _IN_A_CROWD, _IN_A_THRONG), strict=True))
