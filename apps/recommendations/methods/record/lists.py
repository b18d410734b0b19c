"""The lists that a record judges: each kind of tie, in the whole corpus and in each group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.rows import row_of_cells, scale_columns
from apps.science.arrays import Ints, Mask, row_labels

DEEPEST = 10_000

# A pair's class is 3 * (how many of the two are in the group) + how their countries relate.
# SHARED is a member country in common. OTHER is any other in common, or one unknown.
OTHER, SHARED, APART = range(3)
CLASSES = 9
CLASSES_OF_TIES = {
    "cross_border": [6 + APART],
    "outside": [3 + APART],
    "domestic": [6 + SHARED],
    "all": list(range(3, CLASSES)),
}


@dataclass(frozen=True)
class PairList:
    members: tuple[str, ...]  # the group's countries; none for the whole corpus
    ties: str


@dataclass(frozen=True, eq=False)
class Lists:
    cohort: Cohort
    groups: Sequence[tuple[str, ...]]

    def __iter__(self) -> Iterator[PairList]:
        return (PairList(group, ties) for group in self.groups for ties in CLASSES_OF_TIES)

    @cached_property
    def inside(self) -> dict[tuple[str, ...], Mask]:
        """For each group, which of the cohort's members are in it."""
        cohort = self.cohort
        return {
            group: cohort.past.in_countries(cohort.countries, group) | (not group)
            for group in self.groups
        }

    def admitted(self, keys: Ints, most: int | None = None) -> dict[PairList, Ints]:
        """For each list, the places of the first of these pairs that it may hold."""
        return {
            PairList(group, ties): np.flatnonzero(np.isin(classes, wanted))[:most].copy()
            for group, classes in self._classes(*self.cohort.members(keys))
            for ties, wanted in CLASSES_OF_TIES.items()
        }

    def possible(self) -> dict[PairList, int]:
        """How many pairs each list could hold, counted without writing them out."""
        twice = {group: self._ordered_pairs(group) for group in self.groups}
        for members in self.cohort.batches():
            barred = self.cohort.ruled_out(members)  # both ways round, and each with itself
            for group, classes in self._classes(members[row_of_cells(barred)], barred.indices):
                twice[group] -= np.bincount(classes, minlength=CLASSES)
        return {
            each: int(twice[each.members][CLASSES_OF_TIES[each.ties]].sum()) // 2 for each in self
        }

    def _classes(self, a: Ints, b: Ints) -> Iterator[tuple[tuple[str, ...], Ints]]:
        cohort = self.cohort
        placed, apart = cohort.located[a] & cohort.located[b], cohort.cross_border(a, b)
        relation = placed.astype(np.int8) + apart
        # Only two people with several countries each can be in a group and share none of it.
        several = np.diff(cohort.countries.indptr) > 1
        unsure = np.flatnonzero(several[a] & several[b] & ~apart)
        shared = cohort.countries[a[unsure]].multiply(cohort.countries[b[unsure]])
        for group, inside in self.inside.items():
            relation[unsure] = np.where(shared @ self._in_group(group), SHARED, OTHER)
            yield group, 3 * (inside[a].astype(np.int8) + inside[b]) + relation

    def _ordered_pairs(self, group: tuple[str, ...]) -> Ints:
        kind_of, examples = self._country_sets
        sets = self.cohort.countries[examples]
        sides = np.array([~self.inside[group], self.inside[group]])
        people, located = sides.sum(axis=1), (sides & self.cohort.located).sum(axis=1)
        kinds = np.array([np.bincount(kind_of[side], minlength=len(examples)) for side in sides])
        anywhere, shared = (
            kinds @ ((countries @ sets.T).sign().astype(np.int64) @ kinds.T)
            for countries in (sets, scale_columns(sets, self._in_group(group)))
        )
        apart = np.outer(located, located) - anywhere
        by_side = np.stack([np.outer(people, people) - shared - apart, shared, apart], axis=-1)
        return np.concatenate([by_side[0, 0], by_side[0, 1] + by_side[1, 0], by_side[1, 1]])

    def _in_group(self, group: tuple[str, ...]) -> Mask:
        return np.isin(self.cohort.past.country_codes, group) | (not group)

    @cached_property
    def _country_sets(self) -> tuple[Ints, Ints]:
        """Each member's number among the distinct sets of countries, and a member of each set."""
        codes = row_labels(self.cohort.countries, self.cohort.past.country_codes)
        labels = np.array([" ".join(each) for each in codes], object)
        _, examples, kind_of = np.unique(labels, return_index=True, return_inverse=True)
        return kind_of, examples
