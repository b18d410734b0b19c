"""What there is to choose from, and what is asked of the choice."""

from dataclasses import dataclass
from typing import NamedTuple


class Kind(NamedTuple):
    """All that the rules can tell about a pair, apart from who its people are."""

    countries: frozenset[str]  # of those that must be included
    early_career: bool


class Candidate(NamedTuple):
    a: int
    b: int
    score: float
    kind: Kind


@dataclass(frozen=True)
class Demands:
    """Each default asks for nothing."""

    at_most: int | None = None  # pairs
    at_least: int = 0
    countries: frozenset[str] = frozenset()  # each on one pair or more
    each_person_once: bool = False
    early_career: int = 0  # pairs, at least
    pinned: frozenset[Candidate] = frozenset()

    @property
    def largest_needed(self) -> int:
        """If any set meets some of these demands, then a set of at most this many pairs does."""
        one_each = len(self.countries) + self.early_career + len(self.pinned)
        return max(self.at_most or 0, self.at_least, one_each)
