"""How well two people's work fits, and the search for good fits that nobody would introduce."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import (
    compact,
    first_of_each,
    keep_cells,
    pair_dots,
    row_of_cells,
    scale_columns,
    strongest,
)
from apps.science.arrays import Floats, Ints, Mask, Matrix, reciprocal, scale_rows

ACTIVE_YEARS = 3
WEIGHTS = (2, 2, 1)  # of keywords, title words and references
PAPERS_FOR_HALF_TRUST = 3
TERMS_SEARCHED = 16
PEOPLE_PER_TERM = 30
PER_AUTHOR = 6
ABROAD_PER_AUTHOR = 3
DELEGATES = 300
PER_DELEGATE = 2
PER_COUNTRY_PAIR = 40


@dataclass(frozen=True, eq=False)
class Fit:
    """Fit is a weighted mean of the cosines of keywords, title words and references.

    It is discounted by sqrt(n / (n + 3)) for each person with n recent papers, since two
    single papers are easily alike by accident.
    """

    profiles: Profiles

    def between(self, a: Ints, b: Ints) -> Floats:
        return pair_dots(self._work, self._work, a, b)

    @cached_property
    def active(self) -> Mask:
        """Who has published lately enough to be offered a grant."""
        cohort = self.profiles.cohort
        return cohort.papers @ (cohort.year - cohort.past.years < ACTIVE_YEARS) > 0

    def find(self, members: Ints, countries: Ints) -> Ints:
        """The sorted keys of good fits without a shared co-author, for members and countries."""
        cohort = self.profiles.cohort
        everyone = self._users(np.arange(cohort.size))
        batches = cohort.batches(members[self.active[members]])
        found = [self._around(batch, everyone) for batch in batches]
        found += [self._into_country(country) for country in countries.tolist()]
        return np.unique(np.concatenate([np.empty(0, np.int64), *found]))

    def _around(self, members: Ints, users: Matrix) -> Ints:
        cohort = self.profiles.cohort
        fits = self._unintroduced(members, users)
        abroad = cohort.cross_border(members[row_of_cells(fits)], fits.indices)
        best = strongest(fits, PER_AUTHOR) + strongest(keep_cells(fits, abroad), ABROAD_PER_AUTHOR)
        return cohort.keys(members[row_of_cells(best)], best.indices)

    def _into_country(self, country: int) -> Ints:
        """The most active people of each smaller country, matched against the whole of this one.

        So two countries are searched for each other's sake, however seldom they are anyone's
        best match.
        """
        cohort = self.profiles.cohort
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
        fits = self.profiles.cohort.without_ruled_out(self._main_terms[members] @ users, members)
        introduced = self.profiles.coauthors[members] @ self._known_to
        introduced.data[:] = 1
        return fits - fits.multiply(introduced)

    def _users(self, members: Ints) -> Matrix:
        """Term by member: those of the given members whose work each term marks most."""
        leading = strongest(compact(self._main_terms[members].T), PEOPLE_PER_TERM)
        shape = (leading.shape[0], self.profiles.cohort.size)
        return sparse.csr_array((leading.data, members[leading.indices], leading.indptr), shape)

    @cached_property
    def _work(self) -> Matrix:
        p = self.profiles
        kinds = [p.keywords, p.title_words, p.references]
        # A kind of evidence counts as far as the corpus has it. A person who lacks it loses it,
        # so that two editorials with one title do not make a perfect fit.
        weights = np.multiply(WEIGHTS, [np.count_nonzero(np.diff(rows.indptr)) for rows in kinds])
        scales = np.sqrt(weights * reciprocal(weights.sum())).tolist()
        work = sparse.hstack(
            [s * rows for s, rows in zip(scales, kinds, strict=True)], format="csr"
        )
        return compact(scale_rows(work, np.sqrt(p.activity / (p.activity + PAPERS_FOR_HALF_TRUST))))

    @cached_property
    def _main_terms(self) -> Matrix:
        terms = strongest(scale_rows(self._work, self.active), TERMS_SEARCHED)
        return compact(terms[:, np.unique(terms.indices)])

    @cached_property
    def _known_to(self) -> Matrix:
        return compact(self.profiles.coauthors.T)

    @cached_property
    def _residents(self) -> Matrix:
        """Country by active member, larger for the more active."""
        p = self.profiles
        return scale_columns(p.cohort.countries.T, p.activity * self.active)

    @cached_property
    def _delegates(self) -> Matrix:
        return strongest(self._residents, DELEGATES)

    @cached_property
    def _size_order(self) -> Ints:
        return np.argsort(np.argsort(np.diff(self._residents.indptr), kind="stable"))
