from dataclasses import dataclass

import numpy as np

from apps.corpus.models import Corpus
from apps.corpus.scope import ScopePart
from apps.rankings.methods.inventorrank import inventorrank
from apps.rankings.methods.scores import ranks, score
from apps.rankings.tables import AUTHORS, PAPERS
from apps.runs.analyses import Analysis, Result, Task, in_order
from apps.runs.jobs import register
from apps.runs.parameters import setting
from apps.science.arrays import Arrays
from apps.science.people import last_years, whereabouts


@dataclass(frozen=True)
class RankingSettings:
    damping: float = setting(
        0.5,
        "Damping",
        "How far influence travels. Higher values reward being cited by the much cited.",
        min_value=0.05,
        max_value=0.95,
    )
    self_citations: bool = setting(
        False, "Count self-citations", "Citations between papers that share an author."
    )
    inventorrank: str = setting(
        "balanced",
        "InventorRank",
        "As published, it can give one prolific author much of the score.",
        choices={"balanced": "Balanced", "published": "As published"},
    )


@register
class Rankings(Analysis[RankingSettings]):
    name = "rankings"
    title = "Rankings"
    description = "PageRank, AuthorRank and InventorRank of every person and paper."
    parameters = RankingSettings
    tables = (AUTHORS, PAPERS)
    inputs = frozenset({ScopePart.UNTIL})
    filters = frozenset({ScopePart.GROUP, ScopePart.SINCE})

    def shortcomings(self, corpus: Corpus) -> list[str]:
        no_links = "PageRank needs references, and citations between the corpus's own papers."
        return [no_links] * (not corpus.citation_count) + super().shortcomings(corpus)

    def finish(self, task: Task[RankingSettings], shared: Arrays, parts: list[Arrays]) -> Result:
        snapshot, chosen = task.snapshot.credited, task.parameters
        task.progress(0.2, "Following citations")
        scores = score(snapshot, damping=chosen.damping, self_citations=chosen.self_citations)
        task.progress(0.6, "Following bylines")
        of_authors, of_papers = inventorrank(
            snapshot, as_published=chosen.inventorrank == "published"
        )
        countries, institutions = whereabouts(snapshot)
        author_ranks, paper_ranks = ranks(scores.author_pagerank), ranks(scores.paper_pagerank)
        connection_ranks = ranks(scores.authorrank)
        authors = {
            "author": snapshot.author_ids,
            "countries": countries,
            "institution": institutions,
            "last_year": last_years(snapshot),
            "papers": snapshot.papers_per_author,
            "citations": scores.author_citations,
            "followers": scores.followers,
            "coauthors": scores.coauthors,
            "pagerank": scores.author_pagerank,
            "authorrank": scores.authorrank,
            "inventorrank": of_authors,
            "pagerank_rank": author_ranks,
            "authorrank_rank": connection_ranks,
        }
        papers = {
            "publication": snapshot.paper_ids,
            "citations": scores.paper_citations,
            "pagerank": scores.paper_pagerank,
            "inventorrank": of_papers,
            "pagerank_rank": paper_ranks,
        }
        return Result(
            {
                "authors": in_order(authors, np.lexsort((connection_ranks, author_ranks))),
                "papers": in_order(papers, np.lexsort((-scores.paper_citations, paper_ranks))),
            },
            {
                "authors": snapshot.author_count,
                "authors_without_country": sum(not codes for codes in countries),
                "papers": snapshot.paper_count,
                "follow_links": scores.follow_links,
            },
        )
