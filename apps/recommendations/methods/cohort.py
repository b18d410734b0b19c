"""Who can be recommended at the end of a year, and to whom."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from apps.recommendations.methods.rows import compact, pair_dots, slices
from apps.science.arrays import Ints, Mask, Matrix, incidence, places_of
from apps.science.snapshot import Snapshot

ACTIVE_YEARS = 5
FEWEST_PAPERS = 2
HORIZON = 3
AUTHORS_AT_ONCE = 1000


@dataclass(frozen=True, eq=False)
class Cohort:
    """People with two or more papers, one of them in the last five years.

    Members are numbered from 0 in the snapshot's order. A pair of members travels as one
    integer, its key, which is the same whichever member is named first.
    """

    past: Snapshot
    year: int
    authors: Ints  # each member's row among the authors of `past`

    @classmethod
    def at(cls, snapshot: Snapshot, year: int) -> "Cohort":
        past = snapshot.until(year)
        active = past.paper_authors.T @ (year - past.years < ACTIVE_YEARS) > 0
        return cls(past, year, np.flatnonzero(active & (past.papers_per_author >= FEWEST_PAPERS)))

    @property
    def size(self) -> int:
        return len(self.authors)

    @cached_property
    def ids(self) -> Ints:
        return self.past.author_ids[self.authors]

    @cached_property
    def papers(self) -> Matrix:
        """Member by paper."""
        return compact(self.past.paper_authors[:, self.authors].T)

    @cached_property
    def countries(self) -> Matrix:
        """Member by country."""
        return compact(self.past.author_countries[self.authors])

    @cached_property
    def located(self) -> Mask:
        return np.diff(self.countries.indptr) > 0

    def keys(self, a: Ints, b: Ints) -> Ints:
        return np.minimum(a, b).astype(np.int64) * self.size + np.maximum(a, b)

    def members(self, keys: Ints) -> tuple[Ints, Ints]:
        return np.divmod(keys, max(self.size, 1))

    def cross_border(self, a: Ints, b: Ints) -> Mask:
        """Which pairs both have a country, and none in common."""
        known = self.located[a] & self.located[b]
        # Most people have one country, so only the others need their rows compared.
        first, several = self._first_country, np.diff(self.countries.indptr) > 1
        apart = known & (first[a] != first[b])
        unsure = np.flatnonzero(apart & (several[a] | several[b]))
        apart[unsure] = pair_dots(self.countries, self.countries, a[unsure], b[unsure]) == 0
        return apart

    def ruled_out(self, members: Ints) -> Matrix:
        """A row for each given member, with 1 at everyone who shares a paper or a name key."""
        bars, holders = self._bars
        barred = bars[members] @ holders
        barred.data[:] = 1
        return barred

    def without_ruled_out(self, scores: Matrix, members: Ints) -> Matrix:
        """Scores with a row for each given member, less the pairs that cannot be recommended."""
        return scores - scores.multiply(self.ruled_out(members))

    def papers_among(self, paper_authors: Matrix, author_ids: Ints) -> Matrix:
        """Member by paper, for papers of the whole snapshot that this cohort was cut from."""
        return compact(paper_authors[:, places_of(self.ids, author_ids)].T)

    def formed(self, snapshot: Snapshot, until: int) -> Ints:
        """The keys of the pairs that first wrote together after this year, up to `until`."""
        later = np.flatnonzero((snapshot.years > self.year) & (snapshot.years <= until))
        papers = self.papers_among(snapshot.small_team_authors[later], snapshot.author_ids)
        together = compact(papers @ papers.T)
        keys: list[Ints] = [np.empty(0, np.int64)]
        for members in self.batches():
            new = self.without_ruled_out(together[members], members).tocoo()
            keys.append(self.keys(members[new.row], new.col))
        return np.unique(np.concatenate(keys))

    def batches(self, members: Ints | None = None) -> list[Ints]:
        """The given members, or all, in runs small enough to search at once."""
        members = np.arange(self.size) if members is None else members
        return [members[part] for part in slices(len(members), AUTHORS_AT_ONCE)]

    @cached_property
    def _first_country(self) -> Ints:
        return np.append(self.countries.indices, -1)[self.countries.indptr[:-1]]

    @cached_property
    def _bars(self) -> tuple[Matrix, Matrix]:
        names, name_of = np.unique(self.past.author_name_keys[self.authors], return_inverse=True)
        named = incidence(np.arange(self.size), name_of, (self.size, len(names)))
        elsewhere = [self.past.elsewhere.authors[:, self.authors].T] if self.past.elsewhere else []
        bars = sparse.hstack([self.papers, named, *elsewhere], format="csr")
        return bars, compact(bars.T)
