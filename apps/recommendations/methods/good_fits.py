"""The search for people whose work fits and whom nobody would introduce."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from apps.recommendations.methods.fit import Fit
from apps.recommendations.methods.rows import (
    by_parts,
    column_counts,
    compact,
    first_of_each,
    keep_cells,
    row_of_cells,
    scale_columns,
    strongest,
)
from apps.science.arrays import Ints, Matrix

TERMS_SEARCHED = 16
PEOPLE_PER_TERM = 30
PER_AUTHOR = 6
ABROAD_PER_AUTHOR = 3
DELEGATES = 300
PER_DELEGATE = 2
PER_COUNTRY_PAIR = 40


@dataclass(frozen=True, eq=False)
class GoodFits:
    fit: Fit

    def find(self, members: Ints, countries: Ints) -> Ints:
        """The sorted keys of good fits without a shared co-author, for members and countries."""
        cohort = self.fit.profiles.cohort
        everyone = self._users(np.arange(cohort.size))
        batches = cohort.batches(members[self.fit.active[members]])
        found = [self._around(batch, everyone) for batch in batches]
        found += [self._into_country(country) for country in countries.tolist()]
        return np.unique(np.concatenate([np.empty(0, np.int64), *found]))

    def _around(self, members: Ints, users: Matrix) -> Ints:
        cohort = self.fit.profiles.cohort
        fits = self._unintroduced(members, users)
        abroad = cohort.cross_border(members[row_of_cells(fits)], fits.indices)
        best = strongest(fits, PER_AUTHOR) + strongest(keep_cells(fits, abroad), ABROAD_PER_AUTHOR)
        return cohort.keys(members[row_of_cells(best)], best.indices)

    def _into_country(self, country: int) -> Ints:
        """The most active people of each smaller country, matched against the whole of this one.

        So two countries are searched for each other's sake, however seldom they are anyone's
        best match.
        """
        cohort = self.fit.profiles.cohort
        delegations = self._delegates[self._size_order < self._size_order[country]]
        people, delegation = delegations.indices, row_of_cells(delegations)
        fits = self._unintroduced(people, self._users(self._residents[[country]].indices))
        abroad = cohort.cross_border(people[row_of_cells(fits)], fits.indices)
        best = strongest(keep_cells(fits, abroad), PER_DELEGATE)
        order = np.argsort(-best.data, kind="stable")
        order = order[first_of_each(delegation[row_of_cells(best)[order]], PER_COUNTRY_PAIR)]
        return cohort.keys(people[row_of_cells(best)[order]], best.indices[order])

    def _unintroduced(self, members: Ints, users: Matrix) -> Matrix:
        """A row per given member, of rough fits with strangers outside their circle."""
        fits = self.fit.profiles.cohort.without_ruled_out(
            self._main_terms[members] @ users, members
        )
        introduced = self.fit.profiles.coauthors[members] @ self._known_to
        introduced.data[:] = 1
        return fits - fits.multiply(introduced)

    def _users(self, members: Ints) -> Matrix:
        """Term by member: those of the given members whose work each term marks most."""
        leading = strongest(compact(self._main_terms[members].T), PEOPLE_PER_TERM)
        shape = (leading.shape[0], self.fit.profiles.cohort.size)
        return sparse.csr_array((leading.data, members[leading.indices], leading.indptr), shape)

    @cached_property
    def _main_terms(self) -> Matrix:
        size = self.fit.profiles.cohort.size
        terms = by_parts(lambda rows: strongest(self.fit.terms(rows), TERMS_SEARCHED), size)
        return compact(terms[:, np.flatnonzero(column_counts(terms))])

    @cached_property
    def _known_to(self) -> Matrix:
        return compact(self.fit.profiles.coauthors.T)

    @cached_property
    def _residents(self) -> Matrix:
        """Country by active member, larger for the more active."""
        p = self.fit.profiles
        return scale_columns(p.cohort.countries.T, p.activity * self.fit.active)

    @cached_property
    def _delegates(self) -> Matrix:
        return strongest(self._residents, DELEGATES)

    @cached_property
    def _size_order(self) -> Ints:
        return np.argsort(np.argsort(np.diff(self._residents.indptr), kind="stable"))
