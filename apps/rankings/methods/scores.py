"""PageRank and AuthorRank, and the plain counts that people check them against."""

from dataclasses import dataclass

import numpy as np

from apps.science.arrays import Floats, Ints, without_diagonal
from apps.science.networks import citation_graph, coauthor_graph, follow_graph
from apps.science.snapshot import Snapshot
from apps.science.walks import pagerank


@dataclass(frozen=True)
class Scores:
    paper_pagerank: Floats
    paper_citations: Ints  # self-citations included, as every list of papers counts them
    author_pagerank: Floats
    authorrank: Floats
    author_citations: Ints
    followers: Ints  # other people who cite them
    coauthors: Ints
    follow_links: int


def score(snapshot: Snapshot, *, damping: float, self_citations: bool) -> Scores:
    """PageRank, unweighted, on who cites whom; AuthorRank, weighted, on who writes with whom.

    AuthorRank: Liu, Bollen, Nelson and Van de Sompel, "Co-authorship networks in the digital
    library research community", 2005. Without links, everyone has the same score.
    """
    citations = citation_graph(snapshot, self_citations=self_citations)
    follows = follow_graph(snapshot, citations).sign()
    coauthors = coauthor_graph(snapshot, by_team_size=True)
    received = np.bincount(snapshot.citations.indices, minlength=snapshot.paper_count)
    return Scores(
        paper_pagerank=pagerank(citations, damping),
        paper_citations=received,
        author_pagerank=pagerank(follows, damping),
        authorrank=pagerank(coauthors, damping),
        author_citations=(snapshot.paper_authors.T @ received.astype(float)).astype(np.int64),
        followers=np.bincount(without_diagonal(follows).indices, minlength=snapshot.author_count),
        coauthors=np.diff(coauthors.indptr),
        follow_links=follows.nnz,
    )


def ranks(scores: Floats) -> Ints:
    """1 for the highest. Scores that differ only by rounding error share the better rank."""
    return 1 + np.searchsorted(np.sort(-scores), -scores * (1 + 1e-9))
