"""Who wrote what with whom in recent years."""

import numpy as np
from numpy.random import Generator

from apps.science.arrays import Ints, Matrix, incidence
from apps.simulations.methods.urns import NOTHING


class RecentWork:
    """Random steps over recent bylines. A step from NOTHING, or to nowhere, gives NOTHING."""

    def __init__(self, teams_by_year: list[Ints], memory_years: int, people: int) -> None:
        self._first_paper = sum(len(teams) for teams in teams_by_year[:-memory_years])
        recent = teams_by_year[-memory_years:]
        teams = np.concatenate(recent) if recent else np.empty((0, 0), np.int32)
        papers, seats = np.nonzero(teams != NOTHING)
        self._authors = incidence(papers, teams[papers, seats], (len(teams), people))
        self._papers = self._authors.T.tocsr()

    def draw_papers(self, rng: Generator, people: Ints) -> Ints:
        papers = _step(rng, self._papers, people)
        return np.where(papers == NOTHING, NOTHING, papers + self._first_paper)

    def draw_partners(self, rng: Generator, people: Ints) -> Ints:
        """An author of one of each person's papers, who may be that same person."""
        return _step(rng, self._authors, _step(rng, self._papers, people))


def _step(rng: Generator, links: Matrix, rows: Ints) -> Ints:
    columns = np.full(len(rows), NOTHING)
    known = np.flatnonzero((rows != NOTHING) & (rows < links.shape[0]))
    start, stop = links.indptr[rows[known]], links.indptr[rows[known] + 1]
    linked = stop > start
    columns[known[linked]] = links.indices[rng.integers(start[linked], stop[linked])]
    return columns
