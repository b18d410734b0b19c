"""Times PageRank from an edge list beside NetworkX, and the whole of `analyze rankings`."""

import subprocess
from itertools import chain
from pathlib import Path
from statistics import median

import networkx
import numpy as np

from apps.science.arrays import Floats, incidence
from apps.science.walks import TOLERANCE, pagerank
from benchmarks.harness import PROGRAM, arguments, scratch, seconds, unpack

DAMPING = 0.5
EDGES = """
from apps.corpus.models import Corpus
from apps.corpus.snapshots import load_snapshot
import numpy
corpus = Corpus.objects.get(name={name!r})
snapshot = load_snapshot(corpus, corpus.version)
numpy.savez({file!r}, papers=snapshot.paper_count, edges=numpy.c_[snapshot.citations.nonzero()])
"""


def ours(papers: int, edges: list[list[int]]) -> Floats:
    ends = np.fromiter(chain.from_iterable(edges), np.int32, 2 * len(edges))
    return pagerank(incidence(ends[::2], ends[1::2], (papers, papers)), DAMPING)


def theirs(papers: int, edges: list[list[int]]) -> list[float]:
    graph = networkx.empty_graph(papers, networkx.DiGraph)
    graph.add_edges_from(edges)
    return list(networkx.pagerank(graph, DAMPING, tol=TOLERANCE / papers).values())


def walks(file: Path, repeats: int) -> tuple[float, float]:
    """Seconds for ours and for NetworkX, from the same Python list and to the same tolerance."""
    stored = np.load(file)
    papers, edges = int(stored["papers"]), stored["edges"].tolist()
    found: list[Floats | list[float]] = []
    mine = median(seconds(lambda: found.append(ours(papers, edges))) for _ in range(repeats))
    peer = seconds(lambda: found.append(theirs(papers, edges)))
    if np.abs(np.subtract(found[0], found[-1])).max() > 1e-8:
        raise SystemExit("The two PageRanks differ.")
    return mine, peer


def measure(name: str, within: Path, repeats: int) -> str:
    def run(*words: str) -> float:
        return seconds(lambda: subprocess.run([*PROGRAM, *words], check=True))

    edges, out = within / "edges.npz", str(within / "ranking.csv")
    reading = run("shell", "-v0", "-c", EDGES.format(name=name, file=str(edges)))
    mine, peer = walks(edges, repeats)
    analyze = ["analyze", "rankings", "--corpus", name, "--out", out]
    rankings = run(*analyze, "--table", "countries")
    writing = run(*analyze)
    return (
        f"| {name} | {mine:.2g} s | {peer:.3g} s | {peer / mine:.0f} | {reading:.1f} s "
        f"| {rankings:.1f} s ({rankings / peer:.2f}) | {writing:.1f} s |"
    )


def main() -> None:
    asked = arguments(__doc__)
    rows = []
    with scratch() as within:
        for corpus in asked.corpora:
            folder = unpack(corpus, within)
            subprocess.run([*PROGRAM, "ingest", folder.name, str(folder)], check=True)
            rows.append(measure(folder.name, within, asked.repeats))
    print(
        "| Corpus | PageRank | NetworkX | Times as fast | Snapshot | All rankings | People as CSV |"
    )
    print("|---|---|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
