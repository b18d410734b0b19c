"""The links of a corpus, and the part of them that a question may use."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from apps.follow.methods.queries import Kind
from apps.science.arrays import Arrays, Ints, Mask, Matrix, scale_rows
from apps.science.networks import citation_graph
from apps.science.snapshot import LARGEST_TEAM, Snapshot


def link_lists(snapshot: Snapshot) -> Arrays:
    """Every kind of link in both directions, as compressed rows. No scope changes them."""
    independent = citation_graph(snapshot, self_citations=False)
    matrices = {
        "references": snapshot.citations,
        "citers": snapshot.citations.T.tocsr(),
        "independent_references": independent,
        "independent_citers": independent.T.tocsr(),
        "authors": snapshot.paper_authors,
        "papers": snapshot.paper_authors.T.tocsr(),
    }
    return {
        f"{name}.{part}": getattr(matrix, part)
        for name, matrix in matrices.items()
        for part in ("indptr", "indices")
    }


@dataclass(frozen=True, eq=False)
class Network:
    """A scope is a mask over the whole corpus's links, so a new one copies none of them."""

    snapshot: Snapshot
    lists: Arrays  # from `link_lists`
    in_scope: Mask  # by paper
    withheld: Mask  # by person

    def ids(self, kind: Kind) -> Ints:
        return self.snapshot.paper_ids if kind is Kind.PAPER else self.snapshot.author_ids

    @cached_property
    def papers(self) -> Mask:
        return self.in_scope & ~self.snapshot.retracted

    @cached_property
    def people(self) -> Mask:
        return (self.papers_written > 0) & ~self.withheld

    def present(self, kind: Kind) -> Mask:
        return self.papers if kind is Kind.PAPER else self.people

    @cached_property
    def small_team_papers(self) -> Mask:
        return self.papers & (np.diff(self.lists["authors.indptr"]) <= LARGEST_TEAM)

    @cached_property
    def times_cited(self) -> Ints:
        return self._count("references", self.snapshot.paper_count) * self.papers

    @cached_property
    def most_cited(self) -> tuple[int, int] | None:
        """The row of that paper, and of the most cited of those that cite others."""
        cites_others = self._count("citers", self.snapshot.paper_count) * self.papers > 0
        if not cites_others.any():
            return None
        return int(self.times_cited.argmax()), int(
            np.where(cites_others, self.times_cited, -1).argmax()
        )

    @cached_property
    def papers_written(self) -> Ints:
        return self._count("authors", self.snapshot.author_count)

    def counts(self, kind: Kind) -> Ints:
        """Each paper's citations, or each person's papers."""
        return self.times_cited if kind is Kind.PAPER else self.papers_written

    def countries(self, kind: Kind) -> Matrix:
        return self.snapshot.paper_countries if kind is Kind.PAPER else self._author_countries

    def within(self, kind: Kind, codes: Collection[str], since: int | None = None) -> Mask:
        """Those in any of the countries, or anywhere if none is given, with a paper since then."""
        found = self.present(kind)
        if codes:
            found = found & self.snapshot.in_countries(self.countries(kind), codes)
        if since:
            recent = replace(self, in_scope=self.in_scope & (self.snapshot.years >= since))
            found = found & recent.present(kind)
        return found

    @cached_property
    def _author_countries(self) -> Matrix:
        counted = self.papers[self.snapshot.authorship_papers]
        addresses = scale_rows(self.snapshot.authorship_countries, counted)
        return replace(self.snapshot, authorship_countries=addresses).author_countries

    def _count(self, name: str, size: int) -> Ints:
        """How often each paper or person is in these lists of the network's papers."""
        counted = np.repeat(self.papers, np.diff(self.lists[f"{name}.indptr"]))
        return np.bincount(self.lists[f"{name}.indices"][counted], minlength=size).astype(np.int32)
