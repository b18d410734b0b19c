"""What the default model refuses to learn from, and its sampling."""

import numpy as np
import pytest

from apps.recommendations.methods import lessons, training
from apps.recommendations.methods.cohort import Cohort
from apps.science.errors import Refusal
from tests.recommendations.field import LABS, PAPERS, YEAR, quietly
from tests.snapshots import Paper, snapshot_of


@pytest.mark.parametrize(
    ("papers", "counts"),
    [
        ([], "papers: 0; years with papers: 0"),
        (
            [Paper(2010, [name]) for name in "AABBCC"] + [Paper(2013, ["A", "B"])],
            "authors: 1, where 20",
        ),
        ([Paper(2016, [name]) for name in LABS[2] * 2] + [Paper(2017, LABS[2])], "All 28 possible"),
    ],
)
def test_thin_history_is_refused_with_the_counts(papers, counts):
    with pytest.raises(Refusal, match=counts):
        training.train(snapshot_of(papers), YEAR, 0, quietly)


def test_sampling_a_large_corpus_is_seeded(monkeypatch):
    monkeypatch.setattr(lessons, "MOST_AUTHORS", 100)
    snapshot = snapshot_of(PAPERS)
    assert Cohort.at(snapshot, YEAR - 1).size > 100
    first, again, other = (training.train(snapshot, YEAR, seed, quietly) for seed in (1, 1, 2))
    np.testing.assert_equal(first, again)
    assert (first["slopes"] != other["slopes"]).any()
