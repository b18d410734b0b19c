"""Where each paper of a world was published, and how others refer to it."""

import numpy as np
from numpy.random import Generator

from apps.simulations.methods.growth import World
from apps.simulations.synthetic import journals, vocabulary
from apps.simulations.synthetic.mess import Mess
from apps.simulations.synthetic.names import Name

DOI_PREFIX = "10.5555"  # set aside for tests and examples
OUTSIDE_MEAN_AGE = 8
OUTSIDE_OLDEST_AGE = 40
OUTSIDE_POOL_SHARE = 0.004  # works per field and year, as a share of all references
OUTSIDE_SKEW = 3  # higher sends more of the references to a few classics


class Catalogue:
    """The seed is part of every identifier, so that corpora of different seeds share no paper."""

    def __init__(
        self,
        rng: Generator,
        world: World,
        names: list[Name],
        mess: Mess,
        seed: int,
        references: int,
    ) -> None:
        self._rng, self._world, self._mess, self._seed = rng, world, mess, seed
        papers = len(world.paper_year)
        self._fields = world.paper_topic % len(vocabulary.fields())
        per_field = max(4, round(papers**0.5 / 15))
        # Outside works have journals of their own, so none can pass for a paper of the corpus.
        shelves = journals.invent_journals(rng, 2 * per_field)
        self._outside_journals = [shelf[per_field:] for shelf in shelves]
        ranks = journals.choose_journals(rng, world.paper_appeal, per_field)
        self.journals = [
            shelves[field][rank]
            for field, rank in zip(self._fields.tolist(), ranks.tolist(), strict=True)
        ]
        lengths = rng.integers(5, 18, papers)
        volumes = (self._fields * per_field + ranks) * 10_000 + world.paper_year
        self.years: list[int] = world.paper_year.tolist()
        self.lengths: list[int] = lengths.tolist()
        self.pages: list[int] = journals.first_pages(volumes, lengths).tolist()
        old = world.paper_year < mess.modern_from
        missing = np.where(old, mess.missing_dois_when_old, mess.missing_dois_when_modern)
        self._has_doi = (rng.random(papers) >= missing).tolist()

        self._cited_names = [f"{name.family} {name.initials}" for name in names]
        bylines = np.searchsorted(world.authorship_paper, np.arange(papers))
        self._citations = [
            f"{self._cited_names[author]}, {self.years[paper]}, "
            f"{self.journals[paper].abbreviation}, V{self.volume(paper)}, P{self.pages[paper]}"
            for paper, author in enumerate(world.authorship_person[bylines].tolist())
        ]
        self._reference_bounds = np.searchsorted(world.citing, np.arange(papers + 1))
        self._outside_pool = max(50, round(OUTSIDE_POOL_SHARE * papers * references))
        step = world.paper_year - world.paper_year[0]
        inside = np.bincount(step, np.diff(self._reference_bounds)) / np.bincount(step).clip(1)
        self._outside_counts = rng.poisson((references - inside[step]).clip(0))
        # The export's count includes citations from beyond the corpus.
        received = np.bincount(world.cited, minlength=papers)
        exposure = np.sqrt(step[-1] - step + 0.2) * world.paper_appeal / 2
        self.times_cited: list[int] = (received + rng.poisson(1.5 * received + exposure)).tolist()

    def accession_number(self, paper: int) -> str:
        return f"WOS:9{self._seed:05}{paper:09}"

    def doi(self, paper: int) -> str:
        if not self._has_doi[paper]:
            return ""
        return f"{DOI_PREFIX}/synth{self._seed}.{self.years[paper]}.{paper}"

    def volume(self, paper: int) -> int:
        return self.years[paper] - self.journals[paper].founded + 1

    def reference_lists(self, papers: range) -> list[list[str]]:
        """The sorted references of each of a run of papers, inside and outside the corpus."""
        lists: list[list[str]] = [[] for _ in papers]
        for citing, text in self._inside_references(papers) + self._outside_references(papers):
            lists[citing - papers.start].append(text)
        return [sorted(references) for references in lists]

    def _inside_references(self, papers: range) -> list[tuple[int, str]]:
        rows = slice(self._reference_bounds[papers.start], self._reference_bounds[papers.stop])
        citing, cited = self._world.citing[rows].tolist(), self._world.cited[rows].tolist()
        references = []
        for paper, target, shown in zip(citing, cited, self._shows_doi(len(cited)), strict=True):
            text, doi = self._citations[target], self.doi(target)
            references.append((paper, f"{text}, DOI {doi}" if shown and doi else text))
        return references

    def _outside_references(self, papers: range) -> list[tuple[int, str]]:
        """An outside work is a field, a year and a rank. All else follows, so none is stored."""
        rng, pool = self._rng, self._outside_pool
        citing = np.repeat(papers, self._outside_counts[papers.start : papers.stop])
        ages = rng.geometric(1 / OUTSIDE_MEAN_AGE, len(citing)).clip(max=OUTSIDE_OLDEST_AGE)
        ranks = (pool * rng.random(len(citing)) ** OUTSIDE_SKEW).astype(int)
        years = self._world.paper_year[citing] - ages
        # A dictionary drops a work that one paper drew twice.
        drawn = dict.fromkeys(
            zip(*np.stack([citing, self._fields[citing], years, ranks]).tolist(), strict=True)
        )
        references = []
        for (paper, field, year, rank), shown in zip(
            drawn, self._shows_doi(len(drawn)), strict=True
        ):
            work = (year * len(self._outside_journals) + field) * pool + rank
            author = self._cited_names[work * 2_654_435_761 % len(self._cited_names)]
            shelf = self._outside_journals[field]
            place, journal = divmod(rank, len(shelf))
            text = (
                f"{author}, {year}, {shelf[journal].abbreviation}, V{year - 1950}, P{1 + 9 * place}"
            )
            if shown and year >= 1995:
                text += f", DOI {DOI_PREFIX}/outside{self._seed}.{work}"
            references.append((paper, text))
        return references

    def _shows_doi(self, count: int) -> list[bool]:
        return (self._rng.random(count) >= self._mess.references_without_doi).tolist()
