"""What is known of each member of a cohort, as sparse rows that can be compared."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.rows import (
    column_counts,
    compact,
    scale_columns,
    shares,
    strongest,
    strongest_product,
    unit_length,
)
from apps.science.arrays import Floats, Matrix, incidence, reciprocal, scale_rows, without_diagonal
from apps.science.snapshot import Snapshot

YEARLY_DECAY = 0.7
OLDEST_AGE = 30  # older papers fade no further, so that float32 never rounds a tie away
# Rows keep only their strongest cells, which makes the cost per person constant.
PROFILE_LENGTH = 64
WORD = re.compile(r"[^\W\d_]{4,}")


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
        small = np.diff(self.past.small_team_authors.indptr) > 0
        return self.fresh_papers @ np.where(small, 1, reciprocal(self.past.team_sizes))

    @cached_property
    def all_ties(self) -> Matrix:
        """Author by author, members or not: a paper of n adds its freshness over n - 1."""
        teams = self.past.small_team_authors
        weights = self.freshness * reciprocal(self.past.team_sizes - 1)
        return compact(without_diagonal(compact(teams.T) @ compact(scale_rows(teams, weights))))

    @cached_property
    def ties(self) -> Matrix:
        """Member by author."""
        return self.all_ties[self.cohort.authors]

    @cached_property
    def coauthors(self) -> Matrix:
        return self.ties.sign()

    @cached_property
    def adamic_adar(self) -> Matrix:
        """`coauthors`, each over the logarithm of their own number of co-authors."""
        degrees = np.maximum(np.diff(self.all_ties.indptr), 1)
        return scale_columns(self.coauthors, reciprocal(np.log(degrees)))

    @cached_property
    def introductions(self) -> Matrix:
        """`ties`, each over the total strength of that co-author's ties."""
        return scale_columns(self.ties, reciprocal(self.all_ties.sum(axis=1)))

    @cached_property
    def two_steps(self) -> Matrix:
        """Member by author: where a member's ties lead after one more step."""
        return strongest_product(strongest(self.ties, PROFILE_LENGTH), self._steps, PROFILE_LENGTH)

    @cached_property
    def onward_introductions(self) -> Matrix:
        return scale_columns(self.two_steps, reciprocal(self.all_ties.sum(axis=1)))

    @cached_property
    def circle(self) -> Matrix:
        return unit_length(self.two_steps.sqrt())

    @cached_property
    def keywords(self) -> Matrix:
        return self._interests(self.past.paper_keywords)

    @cached_property
    def title_words(self) -> Matrix:
        columns: dict[str, int] = defaultdict(count().__next__)
        words = [[columns[w] for w in WORD.findall(t.lower())] for t in self.past.text().titles]
        papers = np.repeat(np.arange(len(words)), [len(title) for title in words])
        flat = [word for title in words for word in title]
        return self._interests(incidence(papers, flat, (len(words), len(columns))))

    @cached_property
    def venues(self) -> Matrix:
        return self._interests(self.past.paper_venues)

    @cached_property
    def references(self) -> Matrix:
        return self._interests(self.past.citations)

    @cached_property
    def citers(self) -> Matrix:
        """The papers that cite a member: two members who share one are cited together."""
        return self._interests(compact(self.past.citations.T))

    @cached_property
    def cited_papers(self) -> Matrix:
        """Member by paper: recent citations given."""
        return compact(self.fresh_papers @ self.past.citations)

    @cached_property
    def institutions(self) -> Matrix:
        return compact(self.past.author_institutions[self.cohort.authors].sign())

    @cached_property
    def institution_shares(self) -> Matrix:
        """`institutions`, each over its number of members: a small one says more."""
        return scale_columns(self.institutions, reciprocal(column_counts(self.institutions)))

    @cached_property
    def career_institutions(self) -> Matrix:
        """Every institution that a member has written from, so former colleagues meet."""
        authors = self.past.authorship_authors
        shape = (self.past.author_count, len(authors))
        seats: Matrix = incidence(authors, np.arange(len(authors)), shape)
        return self._telling(seats[self.cohort.authors] @ self.past.authorship_institutions)

    @cached_property
    def country_shares(self) -> Matrix:
        """A member's countries, each over its number of members."""
        countries = self.cohort.countries
        return scale_columns(countries, reciprocal(column_counts(countries)))

    @cached_property
    def partner_institutions(self) -> Matrix:
        places = shares(self.past.author_institutions)
        return strongest_product(self._steps[self.cohort.authors], places, PROFILE_LENGTH)

    @cached_property
    def telling_partner_institutions(self) -> Matrix:
        """`partner_institutions`, weighted so that meeting at a rare one counts for more."""
        return self._telling(self.partner_institutions)

    @cached_property
    def partner_countries(self) -> Matrix:
        return compact(self._steps[self.cohort.authors] @ shares(self.past.author_countries))

    @cached_property
    def telling_partner_countries(self) -> Matrix:
        """`partner_countries`, weighted so that meeting in a small one counts for more."""
        return self._telling(self.partner_countries)

    @cached_property
    def _steps(self) -> Matrix:
        return strongest(shares(self.all_ties), PROFILE_LENGTH)

    def _interests(self, paper_terms: Matrix) -> Matrix:
        return self._telling(strongest_product(self.fresh_papers, paper_terms, 4 * PROFILE_LENGTH))

    def _telling(self, counts: Matrix) -> Matrix:
        """TF-IDF rows of unit length, without the terms that only one member uses."""
        users = column_counts(counts)
        rarity = np.log1p(self.cohort.size * reciprocal(users)) * (users > 1)
        return unit_length(strongest(scale_columns(counts.sqrt(), rarity), PROFILE_LENGTH))
