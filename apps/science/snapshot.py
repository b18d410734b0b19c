"""One version of a corpus as arrays: the only input of any method."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from apps.science.arrays import Ints, Mask, Matrix, incidence, scale_rows

UNKNOWN = -1
EARLIEST_YEAR, LATEST_YEAR = 1000, 2200
# Larger teams count fractionally and add no author pairs, in every method.
LARGEST_TEAM = 25


@dataclass(frozen=True)
class Text:
    """The words of a snapshot, loaded anew by each call: kept, they would be its largest part."""

    titles: list[str]
    keywords: list[str]  # one per column of `paper_keywords`
    author_names: list[str]


@dataclass(frozen=True, eq=False)
class Elsewhere:
    """The papers of a topic's people outside it, which say who is new and who has met."""

    years: Ints
    authors: Matrix  # paper by author

    def until(self, year: int) -> "Elsewhere":
        rows = np.flatnonzero(self.years <= year)
        return Elsewhere(self.years[rows], self.authors[rows])


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Papers, people and the links between them.

    Rows are ordered by content, never by database id, so the order of uploaded files cannot
    change a seeded result. Treat every array as read-only: most are memory-mapped.
    """

    # One entry or row per paper, oldest first.
    paper_ids: Ints
    years: Ints  # UNKNOWN where the export gives none
    times_cited: Ints  # worldwide, on the export date; UNKNOWN where absent or hidden
    retracted: Mask
    english_articles: Mask  # articles and reviews; an unknown type or language passes
    paper_countries: Matrix  # includes addresses that are tied to no author
    paper_institutions: Matrix  # so does this
    paper_venues: Matrix
    paper_keywords: Matrix
    citations: Matrix  # citing paper by cited paper

    # One entry or row per authorship, in byline order within each paper.
    authorship_papers: Ints
    authorship_authors: Ints
    authorship_countries: Matrix
    authorship_institutions: Matrix
    authorship_first_institution_ids: Ints  # UNKNOWN where there is none

    # One entry per author.
    author_ids: Ints
    author_name_keys: Ints  # equal for people who share a surname and first initial
    author_first_name_keys: Ints  # equal for the same first name; 0 where only initials are known

    # What the columns of the matrices stand for.
    country_codes: NDArray[np.str_]
    institution_ids: Ints
    venue_ids: Ints

    text: Callable[[], Text]
    elsewhere: Elsewhere | None = None  # only in a topic

    @property
    def paper_count(self) -> int:
        return len(self.paper_ids)

    @property
    def author_count(self) -> int:
        return len(self.author_ids)

    @cached_property
    def paper_authors(self) -> Matrix:
        shape = (self.paper_count, self.author_count)
        return incidence(self.authorship_papers, self.authorship_authors, shape)

    @cached_property
    def team_sizes(self) -> Ints:
        return np.diff(self.paper_authors.indptr)

    @cached_property
    def small_team_authors(self) -> Matrix:
        """`paper_authors` with the rows of papers over LARGEST_TEAM left empty."""
        return scale_rows(self.paper_authors, self.team_sizes <= LARGEST_TEAM)

    @cached_property
    def papers_per_author(self) -> Ints:
        return np.bincount(self.paper_authors.indices, minlength=self.author_count)

    @cached_property
    def author_countries(self) -> Matrix:
        """Author by country: the countries of each person's latest year with an address."""
        return self._in_latest_year(self.authorship_countries).sign()

    @cached_property
    def author_institutions(self) -> Matrix:
        """Author by institution: papers from each, in the person's latest year with one."""
        return self._in_latest_year(self.authorship_institutions)

    @property
    def credited(self) -> "Snapshot":
        """Without retracted papers, which neither earn credit nor give it."""
        return self.select(~self.retracted)

    def in_countries(self, by_country: Matrix, codes: Collection[str]) -> Mask:
        """Which rows of a matrix with a column per country touch any of the given countries."""
        return by_country @ np.isin(self.country_codes, list(codes)) > 0

    def until(self, year: int) -> "Snapshot":
        """The corpus as it stood at the end of a year: no later paper, no export-date field."""
        past = self.select((self.years != UNKNOWN) & (self.years <= year))
        elsewhere = past.elsewhere and past.elsewhere.until(year)
        return replace(past, times_cited=np.full(past.paper_count, UNKNOWN), elsewhere=elsewhere)

    def topic(self, papers: Mask) -> "Snapshot":
        """As `select`, but remembering what else their authors wrote."""
        rows = np.flatnonzero(~papers)
        others = Elsewhere(self.years[rows], self.paper_authors[rows])
        return replace(self, elsewhere=others).select(papers)

    def select(self, papers: Mask) -> "Snapshot":
        """Only the chosen papers, with the people, places and words that they mention."""
        if papers.all():  # a copy would be one more in every process, where this one is shared
            return self
        rows = np.flatnonzero(papers)
        authorships = np.flatnonzero(papers[self.authorship_papers])
        authors, authorship_authors = np.unique(
            self.authorship_authors[authorships], return_inverse=True
        )
        countries, paper_countries = _used_columns(self.paper_countries[rows])
        venues, paper_venues = _used_columns(self.paper_venues[rows])
        keywords, paper_keywords = _used_columns(self.paper_keywords[rows])
        institutions, paper_institutions = _used_columns(self.paper_institutions[rows])

        def text() -> Text:
            whole = self.text()
            return Text(
                [whole.titles[row] for row in rows.tolist()],
                [whole.keywords[column] for column in keywords.tolist()],
                [whole.author_names[author] for author in authors.tolist()],
            )

        return Snapshot(
            paper_ids=self.paper_ids[rows],
            years=self.years[rows],
            times_cited=self.times_cited[rows],
            retracted=self.retracted[rows],
            english_articles=self.english_articles[rows],
            paper_countries=paper_countries,
            paper_institutions=paper_institutions,
            paper_venues=paper_venues,
            paper_keywords=paper_keywords,
            citations=self.citations[rows][:, rows],
            authorship_papers=(np.cumsum(papers) - 1)[self.authorship_papers[authorships]],
            authorship_authors=authorship_authors,
            authorship_countries=self.authorship_countries[authorships][:, countries],
            authorship_institutions=self.authorship_institutions[authorships][:, institutions],
            authorship_first_institution_ids=self.authorship_first_institution_ids[authorships],
            author_ids=self.author_ids[authors],
            author_name_keys=self.author_name_keys[authors],
            author_first_name_keys=self.author_first_name_keys[authors],
            country_codes=self.country_codes[countries],
            institution_ids=self.institution_ids[institutions],
            venue_ids=self.venue_ids[venues],
            text=text,
            elsewhere=self.elsewhere
            and Elsewhere(self.elsewhere.years, self.elsewhere.authors[:, authors]),
        )

    def latest_authorships(self, by_authorship: Matrix) -> Ints:
        """Each person's authorships from their latest year with an entry in this matrix."""
        known = np.flatnonzero(np.diff(by_authorship.indptr))
        authors = self.authorship_authors[known]
        years = self.years[self.authorship_papers[known]]
        latest = np.full(self.author_count, UNKNOWN, years.dtype)
        np.maximum.at(latest, authors, years)
        return known[years == latest[authors]]

    def _in_latest_year(self, by_authorship: Matrix) -> Matrix:
        latest = self.latest_authorships(by_authorship)
        shape = (self.author_count, by_authorship.shape[0])
        return incidence(self.authorship_authors[latest], latest, shape) @ by_authorship


def _used_columns(matrix: Matrix) -> tuple[Ints, Matrix]:
    used, indices = np.unique(matrix.indices, return_inverse=True)
    parts = (matrix.data, indices.astype(matrix.indices.dtype), matrix.indptr)
    return used, sparse.csr_array(parts, shape=(matrix.shape[0], len(used)))
