"""Judges the rankings on real corpora: against later citations, and for concentration."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.stats import rankdata, spearmanr

from apps.rankings.methods.network import Choices, Level, Network
from apps.rankings.methods.scores import Scores
from apps.science.arrays import Floats
from apps.science.networks import citation_graph
from apps.science.snapshot import Snapshot
from benchmarks.backtests import imported

HORIZON, TOP = 3, 20
JUDGED: dict[str, dict[str, bool]] = {
    "All later citations": {},
    "Later citations by others": {"self_citations": False},
    "All later citations, with ties broken by lot": {"ties": False},
}


def predictors(past: Snapshot, year: int) -> dict[str, Floats]:
    def of_papers(measure: str, choices: Choices) -> Floats:
        return Scores(Network.of(past, choices)).of(Level.PAPERS, measure)

    citations = of_papers("citations", Choices())
    return {
        "Current influence": of_papers("influence", Choices()),
        "Without self-citations": of_papers("influence", Choices(self_citation_weight=0)),
        "Citations": citations,
        "Per year of age": citations / (year + 1 - past.years),
        "PageRank": of_papers("pagerank", Choices()),
        "PageRank with self-citations": of_papers("pagerank", Choices(self_citations=True)),
    }


def correlations(
    snapshot: Snapshot, year: int, *, self_citations: bool = True, ties: bool = True
) -> dict[str, float]:
    """Of each predictor at the end of `year` with the citations of the next three years.

    Where most papers are never cited, Spearman's coefficient favours a predictor that ties them.
    Without `ties`, every predictor must put all papers in order, if only by lot.
    """
    past, later = snapshot.until(year), (snapshot.years > year) & (snapshot.years <= year + HORIZON)
    gained = citation_graph(snapshot, self_citations=self_citations).T @ later.astype(float)
    gained = gained[np.isin(snapshot.paper_ids, past.paper_ids)]
    lots = np.random.default_rng(0).random(past.paper_count) / 2 * (not ties)
    return {
        name: spearmanr(rankdata(values, "dense") + lots, gained)[0]
        for name, values in predictors(past, year).items()
    }


def concentration(snapshot: Snapshot) -> dict[str, float]:
    authors, papers = Scores(Network.of(snapshot, Choices())).inventors
    leaders, leading = np.argsort(-authors)[:TOP], np.argsort(-papers)[:TOP]
    return {
        "Largest share, %": 100 * authors.max(),
        "Fewest papers in the top 20": snapshot.papers_per_author[leaders].min(),
        "Most top-20 papers by one": snapshot.paper_authors[leading].sum(axis=0).max(),
    }


def show(title: str, rows: dict[str, dict[str, float]], with_mean: bool = True) -> None:
    def line(first: str, cells: Iterable[str]) -> None:
        print("", first, *cells, "", sep=" | ")

    names = list(next(iter(rows.values())))
    mean = {name: float(np.mean([row[name] for row in rows.values()])) for name in names}
    print(f"\n{title}")
    line("Corpus", names)
    for corpus, row in (rows | {"Mean": mean} if with_mean else rows).items():
        line(corpus, (f"{value:.3g}" for value in row.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="exports named NAME-CUTOFF.jsonl.gz")
    with imported(parser.parse_args().files) as corpora:
        cut = {f"{name}, {year}": (whole.credited, year) for name, (whole, year) in corpora.items()}
        for title, options in JUDGED.items():
            show(title, {name: correlations(s, y, **options) for name, (s, y) in cut.items()})
        rows = {name: concentration(whole.until(year)) for name, (whole, year) in cut.items()}
        rows |= {name: concentration(whole.credited) for name, (whole, _) in corpora.items()}
        show("InventorRank", rows, with_mean=False)


if __name__ == "__main__":
    main()
