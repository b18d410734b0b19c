"""Any measure of papers, people, institutions or countries. NaN stands for unknown."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np

from apps.rankings.methods import counts
from apps.rankings.methods.influence import Influence, current_influence
from apps.rankings.methods.inventorrank import inventorrank
from apps.rankings.methods.network import Level, Network
from apps.science.arrays import Floats, Ints, Matrix
from apps.science.networks import coauthor_graph, follow_graph
from apps.science.snapshot import UNKNOWN
from apps.science.walks import pagerank

FEWEST_FOR_A_MEAN = 5
UNRANKED = 0


def available(*, cited: bool, counted_worldwide: bool, weighted: bool) -> list[str]:
    """The measures that have something to go on, the default first."""
    return [
        *["influence", "pagerank", "citations", "h_index", "impact", "top_papers"] * cited,
        *["times_cited"] * counted_worldwide,
        *["authorrank", "inventorrank", "papers"],
        *["sjr_pagerank"] * (cited and weighted),
        *["sjr_inventorrank"] * weighted,
    ]


class Scores:
    """Computes what is asked for, once. `Scores(network).of(Level.AUTHORS, "pagerank")`."""

    def __init__(self, network: Network) -> None:
        self.network, self.choices = network, network.choices

    @property
    def available(self) -> list[str]:
        return available(
            cited=self.network.citations.nnz > 0,
            counted_worldwide=bool((self.network.times_cited > 0).any()),
            weighted=self.network.journal_weights is not None,
        )

    def of(self, level: Level, measure: str) -> Floats:
        if level is Level.PAPERS:
            return self._of_papers(measure)
        if level is Level.AUTHORS and (own := self._of_people(measure)) is not None:
            return own
        credited = self.network.credited[level]
        match measure:
            case "papers":
                return np.bincount(credited.indices, minlength=credited.shape[1]).astype(float)
            case "h_index":
                return counts.h_index(credited, self.received).astype(float)
            case "citations" | "counted_citations":
                return credited.T @ self._of_papers(measure)
            case "times_cited" | "top_papers":
                return counts.known_sum(credited, self._of_papers(measure))[0]
            case "impact":
                total, papers = counts.known_sum(credited, self._of_papers(measure))
                return total / np.maximum(papers, 1)
        return self.network.shares[level].T @ self._of_papers(measure)

    def ranks(self, level: Level, measure: str) -> Ints:
        """UNRANKED for those without a paper, or with a mean of too few."""
        scores = self.of(level, measure)
        if level is Level.PAPERS:
            return ranks(scores)
        if measure == "impact":
            known = counts.known_sum(self.network.credited[level], self._of_papers(measure))[1]
            return ranks(np.where(known >= FEWEST_FOR_A_MEAN, scores, np.nan))
        return ranks(np.where(self.of(level, "papers") > 0, scores, np.nan))

    def compute_slow_ones(self, threads: int) -> None:
        """Side by side, as SciPy lets go of the interpreter's lock."""
        slow = ["inventors", "weighted_inventors", "followed", "authorrank", "influence"]
        with ThreadPoolExecutor(threads) as pool:
            started = [pool.submit(getattr, self, "peers")]
            self.coauthors  # noqa: B018 - three of them share it
            started += [pool.submit(getattr, self, name) for name in [*slow, "paper_pagerank"]]
        for each in started:
            each.result()

    def _of_papers(self, measure: str) -> Floats:
        weights, unknown = self.network.journal_weights, np.full(len(self.network.years), np.nan)
        match measure:
            case "influence":
                return self.influence.total
            case "pagerank":
                return self.paper_pagerank
            case "inventorrank":
                return self.inventors[1]
            case "citations":
                return self.received.astype(float)
            case "counted_citations":
                return self.network.counted.sum(axis=0).astype(float)
            case "times_cited":
                return np.where(
                    self.network.times_cited == UNKNOWN, np.nan, self.network.times_cited
                )
            case "impact":
                return self.impact
            case "top_papers":
                return self.top_shares
            case "sjr_pagerank" if weights is not None:
                return self.paper_pagerank * weights / (self.paper_pagerank @ weights)
            case "sjr_inventorrank" if self.weighted_inventors:
                return self.weighted_inventors[1]
            case "sjr_pagerank" | "sjr_inventorrank":
                return unknown
        raise ValueError(f"Papers have no measure {measure!r}")

    def _of_people(self, measure: str) -> Floats | None:
        """The measures that are not rolled up from papers."""
        match measure:
            case "pagerank":
                return self.followed[0]
            case "authorrank":
                return self.authorrank
            case "inventorrank":
                return self.inventors[0]
            case "sjr_inventorrank" if self.weighted_inventors:
                return self.weighted_inventors[0]
        return None

    @cached_property
    def received(self) -> Ints:
        """Self-citations included, as every list of papers counts them."""
        return np.bincount(self.network.citations.indices, minlength=len(self.network.years))

    @cached_property
    def influence(self) -> Influence:
        network, weight = self.network, self.choices.self_citation_weight
        return current_influence(
            network.citations, network.counted, weight, network.years, network.now
        )

    @cached_property
    def paper_pagerank(self) -> Floats:
        return pagerank(self.network.counted, self.choices.damping)

    @cached_property
    def followed(self) -> tuple[Floats, Ints, Ints]:
        """People's PageRank, followers and followees. The graph is too large to keep."""
        follows = follow_graph(self.network, self.network.counted)
        follows.data = np.ones(follows.nnz)
        followers = np.bincount(follows.indices, minlength=follows.shape[0])
        others = followers - follows.diagonal().astype(int)
        return pagerank(follows, self.choices.damping), others, np.diff(follows.indptr)

    @cached_property
    def coauthors(self) -> Matrix:
        return coauthor_graph(self.network, by_team_size=True)

    @cached_property
    def authorrank(self) -> Floats:
        """Liu, Bollen, Nelson and Van de Sompel, "Co-authorship networks in the digital library
        research community", 2005."""
        return pagerank(self.coauthors, self.choices.damping)

    @cached_property
    def inventors(self) -> tuple[Floats, Floats]:
        return self._inventorrank(None)

    @cached_property
    def weighted_inventors(self) -> tuple[Floats, Floats] | None:
        weights = self.network.journal_weights
        return None if weights is None else self._inventorrank(weights)

    def _inventorrank(self, weights: Floats | None) -> tuple[Floats, Floats]:
        published = self.choices.published_inventorrank
        ties = coauthor_graph(self.network, by_team_size=False) if published else self.coauthors
        shares = self.network.inventor_shares
        return inventorrank(shares, ties, as_published=published, weights=weights)

    @cached_property
    def peers(self) -> Ints:
        if not self.network.citations.nnz:
            return np.full(len(self.network.years), UNKNOWN)
        return counts.peer_groups(self.network.years, self.network.fields(), self.network.now)

    @cached_property
    def impact(self) -> Floats:
        return counts.normalised_impact(self.received, self.peers)

    @cached_property
    def top_shares(self) -> Floats:
        return counts.top_shares(self.received, self.peers)


def ranks(scores: Floats) -> Ints:
    """1 for the highest. Scores that differ only by rounding error share the better rank."""
    order = np.argsort(-scores)[: np.count_nonzero(~np.isnan(scores))]
    falling = -scores[order]
    found = np.full(len(scores), UNRANKED, np.int32)
    found[order] = 1 + np.searchsorted(falling, falling * (1 + 1e-9))
    return found
