import numpy as np

from apps.corpus.snapshots import load_snapshot
from apps.rankings.methods.network import Choices, Network
from apps.rankings.methods.scores import Scores
from benchmarks.influence import concentration, correlations
from tests.exports import ingest
from tests.rankings.corpora import by_networkx
from tests.shared import SHARED, real_exports


@real_exports
def test_rankings_of_a_real_corpus(corpus):
    ingest(corpus, (SHARED / "backtest" / "tropmed-belgium-2014.jsonl.gz").read_bytes())
    snapshot = load_snapshot(corpus, corpus.version)
    scores = Scores(Network.of(snapshot, Choices()))
    for (level, measure), theirs in by_networkx(snapshot, 0.5, self_citations=False).items():
        assert np.abs(scores.of(level, measure) - theirs).max() < 1e-8

    share, fewest_papers, most_top_papers = concentration(snapshot).values()
    assert (share <= 2, fewest_papers >= 10, most_top_papers <= 10) == (True, True, True)
    ours, _, *baselines = correlations(snapshot, 2014, self_citations=True).values()
    assert ours > max(baselines)
