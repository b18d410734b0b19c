"""The work of one block: find the candidates of some people and countries, and describe them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.recommendations.methods import reasons
from apps.recommendations.methods.acquaintance import are_strangers
from apps.recommendations.methods.candidates import Search
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.fit import Fit
from apps.recommendations.methods.good_fits import GoodFits
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.selection import worth_listing
from apps.science.arrays import Arrays, Floats, Ints, Mask, places_of
from apps.science.snapshot import Snapshot

# Every block builds all profiles again, so blocks are large and few.
AUTHORS_PER_BLOCK = 5000
MOST_BLOCKS = 4


def block_count(cohort: Cohort, processes: int) -> int:
    """How many blocks are worth scoring side by side: at least one."""
    return max(1, min(cohort.size // AUTHORS_PER_BLOCK, processes, MOST_BLOCKS))


def up_to_date(cohort: Cohort, snapshot: Snapshot) -> Cohort:
    """The same people, with their papers of an unfinished year or of no year as well."""
    if snapshot.paper_count == cohort.past.paper_count:
        return cohort
    year = max(cohort.year, int(snapshot.years.max()))
    return Cohort(snapshot, year, places_of(cohort.ids, snapshot.author_ids))


def reasons_for(snapshot: Snapshot, cohort: Cohort, keys: Ints) -> Arrays:
    """Apart from the block, so that its profiles can be let go first."""
    a, b = cohort.members(keys)
    today = Profiles(up_to_date(cohort, snapshot))
    return {
        "go_between": reasons.go_betweens(today, a, b),
        "same_institution": reasons.same_institution(Profiles(cohort), a, b),
        "citations": reasons.citations_each_way(today, a, b),
        "keywords": reasons.shared_keywords(today, a, b),
    }


@dataclass(frozen=True, eq=False)
class Block:
    """One of `count` blocks, numbered from 0. What it says of a pair, any other would say too.

    Scores come from the cohort's past alone. Facts about a pair come from the whole snapshot,
    so that they are true of the corpus that the reader sees.
    """

    snapshot: Snapshot
    cohort: Cohort
    number: int = 0
    count: int = 1

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles(self.cohort)

    @cached_property
    def candidates(self) -> Ints:
        """Sorted keys."""
        keys = np.union1d(Search(self.profiles).find(*self._share), self._good_fits)
        return keys[are_strangers(self._today.cohort, *self.cohort.members(keys))]

    def merit(self, probabilities: Floats) -> Floats:
        """The untapped score of each candidate that was sought for its fit, and 0 for the rest."""
        sought = np.isin(self.candidates, self._good_fits, assume_unique=True)
        merit = np.zeros(len(sought), np.float32)
        merit[sought] = self._judged(self.candidates[sought], probabilities[sought])["untapped"]
        return merit

    def listed(self, scores: Floats, *, are_probabilities: bool) -> Arrays:
        """The figures of the candidates which may reach a list, given a score for each."""
        merit = self.merit(scores) if are_probabilities else np.zeros_like(scores)
        kept = worth_listing(self.cohort, self.candidates, scores, merit)
        keys = self.candidates[kept]
        judged = self._judged(keys, scores[kept])
        return judged | {
            "keys": keys,
            "probability": scores[kept],
            "untapped": judged["untapped"] * are_probabilities,
            "merit": merit[kept],
        }

    def _judged(self, keys: Ints, probabilities: Floats) -> Arrays:
        """`untapped` is 0 for a pair that has no place on that list."""
        a, b = self.cohort.members(keys)
        fit, shared = self._fit.between(a, b), reasons.shared_coauthors(self._today, a, b)
        eligible: Mask = (shared == 0) & self._fit.active[a] & self._fit.active[b]
        untapped = fit * (1 - probabilities) * eligible
        return {"fit": fit, "shared_coauthors": shared, "untapped": untapped}

    @cached_property
    def _today(self) -> Profiles:
        cohort = up_to_date(self.cohort, self.snapshot)
        return self.profiles if cohort is self.cohort else Profiles(cohort)

    @cached_property
    def _fit(self) -> Fit:
        return Fit(self.profiles)

    @cached_property
    def _good_fits(self) -> Ints:
        return GoodFits(self._fit).find(*self._share)

    @property
    def _share(self) -> tuple[Ints, Ints]:
        members, countries = self.cohort.countries.shape
        mine = slice(self.number, None, self.count)
        return np.arange(members)[mine], np.arange(countries)[mine]
