"""Random papers, and their rankings by NetworkX from graphs built one link at a time."""

from itertools import combinations, product

import networkx as nx
import numpy as np

from apps.rankings.methods.network import Level
from apps.science.walks import TOLERANCE
from tests.exports import jsonl, work
from tests.snapshots import Paper

COUNTRIES = ("IN", "NP", "BD", "US")


def random_papers(seed, count=80):
    random, papers = np.random.default_rng(seed), []
    for number in range(count):
        size = 27 if number % 40 == 7 else random.integers(1, 5)
        people = random.choice(50, size, replace=False).tolist()
        papers.append(
            Paper(
                2005 + number // 8,
                [f"P{person}" for person in people],
                countries={f"P{person}": COUNTRIES[person % 4] for person in people[:3]},
                institutions={f"P{person}": f"U{person % 7}" for person in people[:3]},
                cites=random.choice(
                    number, min(number, random.integers(5)), replace=False
                ).tolist(),
            )
        )
    return papers


def by_networkx(snapshot, damping, self_citations):
    teams = [set() for _ in range(snapshot.paper_count)]
    for paper, author in zip(snapshot.authorship_papers, snapshot.authorship_authors, strict=True):
        teams[paper].add(int(author))
    cites = nx.empty_graph(snapshot.paper_count, nx.DiGraph)
    follows = nx.empty_graph(snapshot.author_count, nx.DiGraph)
    coauthors = nx.empty_graph(snapshot.author_count)
    for citing, cited in zip(*snapshot.citations.nonzero(), strict=True):
        if self_citations or not teams[citing] & teams[cited]:
            cites.add_edge(citing, cited)
            if max(len(teams[citing]), len(teams[cited])) <= 25:
                follows.add_edges_from(product(teams[citing], teams[cited]))
    for team in teams:
        for a, b in combinations(team if len(team) <= 25 else (), 2):
            so_far = coauthors.get_edge_data(a, b, {"weight": 0})["weight"]
            coauthors.add_edge(a, b, weight=so_far + 1 / (len(team) - 1))
    graphs = {
        (Level.PAPERS, "pagerank"): cites,
        (Level.AUTHORS, "pagerank"): follows,
        (Level.AUTHORS, "authorrank"): coauthors,
    }
    return {
        key: list(nx.pagerank(graph, damping, tol=TOLERANCE / len(graph), max_iter=1000).values())
        for key, graph in graphs.items()
    }


def random_export(seed):
    """`random_papers` as OpenAlex works."""
    return jsonl(
        *(
            work(
                number + 1,
                *(
                    (int(name[1:]) + 1, f"Kim {name}", COUNTRIES[int(name[1:]) % 4])
                    for name in paper.authors
                ),
                year=paper.year,
                cites=[cited + 1 for cited in paper.cites],
            )
            for number, paper in enumerate(random_papers(seed))
        )
    )
