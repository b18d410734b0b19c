"""What is known of each member of a cohort, as sparse rows that can be compared."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.rows import (
    by_parts,
    column_counts,
    compact,
    keep_cells,
    row_of_cells,
    scale_columns,
    shares,
    strongest,
    strongest_product,
    telling,
    unit_length,
)
from apps.recommendations.methods.subjects import Subjects, paper_words
from apps.science.arrays import Floats, Ints, Matrix, incidence, reciprocal, scale_rows
from apps.science.snapshot import LARGEST_TEAM, LATEST_YEAR, Snapshot

YEARLY_DECAY = 0.7
OLDEST_AGE = 30  # older papers fade no further, so that float32 never rounds a tie away
# Rows keep only their strongest cells, which makes the cost per person constant.
PROFILE_LENGTH = 64
SHORT_PROFILE_LENGTH = 32


@dataclass(frozen=True, eq=False)
class Network:
    """What lies beyond members' own ties. Matrices have a row per member, arrays all authors."""

    circle: Matrix  # where ties lead after one more step: square roots, at unit length
    degrees: Ints
    strengths: Floats
    partner_institutions: Matrix
    partner_countries: Matrix


@dataclass(frozen=True, eq=False)
class Profiles:
    """Each matrix has a row per member. Data that the corpus lacks gives empty rows."""

    cohort: Cohort

    @property
    def past(self) -> Snapshot:
        return self.cohort.past

    @cached_property
    def ages(self) -> Floats:
        return (self.cohort.year - self.past.years).astype(float)

    @cached_property
    def freshness(self) -> Floats:
        """The weight of each paper: 1 this year, 0.7 last year, and so on."""
        return YEARLY_DECAY ** np.minimum(self.ages, OLDEST_AGE)

    @cached_property
    def fresh_papers(self) -> Matrix:
        return scale_columns(self.cohort.papers, self.freshness)

    @cached_property
    def activity(self) -> Floats:
        """Recent papers, with those of very large teams counted fractionally."""
        sizes = self.past.team_sizes
        return self.fresh_papers @ np.where(sizes <= LARGEST_TEAM, 1, reciprocal(sizes))

    @cached_property
    def network(self) -> Network:
        """Made in one go, so that the ties among all authors need not be kept."""
        members, all_ties = self.cohort.authors, self._ties_of(np.arange(self.past.author_count))
        steps = by_parts(
            lambda rows: strongest(shares(all_ties[rows]), PROFILE_LENGTH), self.past.author_count
        )
        first_steps = steps[members]
        return Network(
            circle=by_parts(
                lambda rows: unit_length(
                    strongest(first_steps[rows] @ steps, PROFILE_LENGTH).sqrt()
                ),
                len(members),
            ),
            degrees=np.diff(all_ties.indptr),
            strengths=all_ties.sum(axis=1),
            partner_institutions=strongest_product(
                first_steps, shares(self.past.author_institutions), SHORT_PROFILE_LENGTH
            ),
            partner_countries=compact(first_steps @ shares(self.past.author_countries)),
        )

    @cached_property
    def ties(self) -> Matrix:
        """Member by author: a paper of n adds its freshness over n - 1."""
        return self._ties_of(self.cohort.authors)

    @cached_property
    def coauthors(self) -> Matrix:
        return self.ties.sign()

    @cached_property
    def discretion(self) -> Floats:
        """For each author, 1 over the logarithm of their number of co-authors."""
        return reciprocal(np.log(np.maximum(self.network.degrees, 1))).astype(np.float32)

    @cached_property
    def adamic_adar(self) -> Matrix:
        return scale_columns(self.coauthors, self.discretion)

    @cached_property
    def keywords(self) -> Matrix:
        return self._interests(self.past.paper_keywords)

    @property
    def title_words(self) -> Matrix:
        """The stems of the words in titles and keywords."""
        return self._reading[0]

    @property
    def subjects(self) -> Subjects:
        return self._reading[1]

    @cached_property
    def venues(self) -> Matrix:
        return self._interests(self.past.paper_venues)

    @cached_property
    def volumes(self) -> Matrix:
        """Each year of a venue apart: two people in one may have been at the same meeting."""
        venues = self.past.paper_venues
        papers = row_of_cells(venues)
        codes = venues.indices.astype(np.int64) * (LATEST_YEAR + 1) + self.past.years[papers]
        distinct, volumes = np.unique(codes, return_inverse=True)
        return self._interests(incidence(papers, volumes, (venues.shape[0], len(distinct))))

    @cached_property
    def references(self) -> Matrix:
        return self._interests(self.past.citations)

    @cached_property
    def citers(self) -> Matrix:
        """The papers that cite a member: two members who share one are cited together."""
        return self._interests(compact(self.past.citations.T), SHORT_PROFILE_LENGTH)

    @cached_property
    def cited_authors(self) -> Matrix:
        """Member by author."""
        given = strongest_product(self.fresh_papers, self.past.citations, 4 * PROFILE_LENGTH)
        cited = strongest_product(given, self.past.small_team_authors, PROFILE_LENGTH)
        return telling(cited, SHORT_PROFILE_LENGTH, fewest_users=1)

    @cached_property
    def institutions(self) -> Matrix:
        return compact(self.past.author_institutions[self.cohort.authors].sign())

    @cached_property
    def institution_shares(self) -> Matrix:
        """`institutions`, each over its number of members: a small one says more."""
        return scale_columns(self.institutions, reciprocal(column_counts(self.institutions)))

    @cached_property
    def _reading(self) -> tuple[Matrix, Subjects]:
        words = paper_words(self.past)
        weights = np.sqrt(self.freshness * np.sqrt(reciprocal(self.past.team_sizes)))
        subjects = Subjects.of(self.past, words, scale_columns(self.cohort.papers, weights))
        return self._interests(words), subjects

    def _interests(self, paper_terms: Matrix, length: int = PROFILE_LENGTH) -> Matrix:
        return telling(strongest_product(self.fresh_papers, paper_terms, 4 * length), length)

    def _ties_of(self, authors: Ints) -> Matrix:
        teams = self.past.small_team_authors
        weights = self.freshness * reciprocal(self.past.team_sizes - 1)
        seats, weighted = compact(teams.T), compact(scale_rows(teams, weights))

        def some(rows: slice) -> Matrix:
            ties = seats[authors[rows]] @ weighted
            return compact(keep_cells(ties, authors[rows][row_of_cells(ties)] != ties.indices))

        return by_parts(some, len(authors))
