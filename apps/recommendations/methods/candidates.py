"""Find the pairs worth scoring, by sparse searches and never by trying all pairs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import (
    by_parts,
    first_of_each,
    keep_cells,
    row_of_cells,
    scale_columns,
    strongest,
)
from apps.science.arrays import Floats, Ints, Matrix, incidence, reciprocal, scale_rows

# Each member's search narrows as the cohort grows, which bounds the number of pairs to score.
PAIRS_WANTED = 1_500_000
NARROWEST, WIDEST = 12, 80
# The most probable pairs of all gather around a few very active people.
HUBS, PER_HUB = 400, 240
PER_COUNTRY_PAIR = 10
TERMS_SEARCHED = 20
DELEGATES = 40
RESERVE_DELEGATES = 1000


@dataclass(frozen=True, eq=False)
class Search:
    """Searches return pair keys, without the pairs that the cohort rules out."""

    profiles: Profiles

    def around(self, members: Ints, count: int) -> Ints:
        """Each member's `count` closest strangers, and half as many across a border."""
        cohort = self.profiles.cohort
        closeness: Matrix = sum(
            weight * _as_shares(strongest(terms[members], TERMS_SEARCHED) @ people)
            for weight, terms, people in self._routes
        )
        closeness = cohort.without_ruled_out(closeness, members)
        closeness.data *= self._appeal[closeness.indices]
        abroad = cohort.cross_border(members[row_of_cells(closeness)], closeness.indices)
        found = strongest(closeness, count)
        found += strongest(keep_cells(closeness, abroad), count // 2)
        return np.unique(cohort.keys(members[row_of_cells(found)], found.indices))

    def from_country(self, country: int) -> Ints:
        """The best-fitting pairs between one country and each later one.

        The most active people of both are compared directly, so two countries get pairs even
        when no paper, word or citation links them.
        """
        ours, later = self._delegates[[country]].indices, self._delegates[country + 1 :]
        keys, reached = self._best_fits(ours, later)
        found = [keys]
        # One very large paper can hold all the delegates of both countries.
        full = np.diff(self._delegates.indptr) == DELEGATES
        short = np.bincount(reached, minlength=later.shape[0]) < PER_COUNTRY_PAIR
        for other in np.flatnonzero(short) + country + 1:
            if full[country] or full[other]:
                both = strongest(self._residents[[country, other]], RESERVE_DELEGATES)
                found.append(self._best_fits(both[:1].indices, both[1:])[0])
        return np.unique(np.concatenate(found))

    def find(self, members: Ints, countries: Ints) -> Ints:
        """The sorted keys of all that is found around the members and from the countries."""
        batches = self.profiles.cohort.batches
        found = [self.around(batch, self._breadth) for batch in batches(members)]
        found += [
            self.around(hubs, PER_HUB) for hubs in batches(np.intersect1d(members, self._hubs))
        ]
        found += [self.from_country(country) for country in countries.tolist()]
        return np.unique(np.concatenate([np.empty(0, np.int64), *found]))

    def _best_fits(self, ours: Ints, delegations: Matrix) -> tuple[Ints, Ints]:
        """The keys of our best cross-border pairs with each row of people, and the rows."""
        p, cohort = self.profiles, self.profiles.cohort
        theirs, delegation = delegations.indices, row_of_cells(delegations)
        fit = sum((rows[theirs] @ rows[ours].T).toarray() for rows in (p.keywords, p.title_words))
        # The constant lets activity decide where nothing is known of people's work.
        promise = (fit + 0.02) * np.outer(self._appeal[theirs], self._appeal[ours])
        at_home = (cohort.countries[theirs] @ cohort.countries[ours].T).toarray()
        barred = cohort.ruled_out(ours)[:, theirs].T.toarray()
        them, us = np.nonzero(at_home + barred == 0)
        order = np.argsort(-promise[them, us], kind="stable")
        best = order[first_of_each(delegation[them[order]], PER_COUNTRY_PAIR)]
        return cohort.keys(ours[us[best]], theirs[them[best]]), delegation[them[best]]

    @cached_property
    def _appeal(self) -> Floats:
        return np.sqrt(self.profiles.activity)

    @cached_property
    def _breadth(self) -> int:
        return int(np.clip(PAIRS_WANTED // max(self.profiles.cohort.size, 1), NARROWEST, WIDEST))

    @cached_property
    def _hubs(self) -> Ints:
        reach = self.profiles.activity * np.sqrt(1 + np.diff(self.profiles.ties.indptr))
        return np.argsort(-reach, kind="stable")[:HUBS]

    @cached_property
    def _residents(self) -> Matrix:
        """Country by member, larger for the more active."""
        return scale_columns(self.profiles.cohort.countries.T, self._appeal)

    @cached_property
    def _delegates(self) -> Matrix:
        return strongest(self._residents, DELEGATES)

    @cached_property
    def _routes(self) -> list[tuple[float, Matrix, Matrix]]:
        """Ways from a member to others: a weight, member by term, and term by member."""
        p = self.profiles
        everyone = sparse.csr_array(np.ones((p.cohort.size, 1), np.float32))
        known_to = self._leading(p.ties)
        known_to = scale_rows(known_to, reciprocal(p.network.strengths).astype(np.float32))
        staff = self._leading(p.institution_shares)
        return [
            (1.0, p.ties, known_to),
            (1.0, p.network.circle, known_to),
            (1.0, p.keywords, self._leading(p.keywords)),
            (0.7, p.title_words, self._leading(p.title_words)),
            (0.5, p.references, self._leading(p.references)),
            (0.3, p.cited_authors, self._selves),
            (0.5, p.institutions, staff),
            (0.5, p.network.partner_institutions, staff),
            (0.001, everyone, self._leading(everyone)),  # so that an isolated person gets a list
        ]

    @property
    def _selves(self) -> Matrix:
        """Author by member."""
        cohort = self.profiles.cohort
        shape = (cohort.past.author_count, cohort.size)
        return incidence(cohort.authors, np.arange(cohort.size), shape)

    def _leading(self, people: Matrix) -> Matrix:
        """Term by member, where a common term keeps only its most active users."""
        users = people.T.tocsr()
        leading = by_parts(
            lambda rows: strongest(
                scale_columns(users[rows], self._appeal), self._breadth + NARROWEST
            ),
            users.shape[0],
        )
        return scale_columns(leading, 1 / self._appeal)


def _as_shares(scores: Matrix) -> Matrix:
    """Rows that sum to 1, so that routes of any scale can be added. Columns stay unsorted."""
    return scale_rows(scores, reciprocal(scores.sum(axis=1)).astype(np.float32))
