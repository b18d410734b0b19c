import numpy as np
import pytest

from apps.rankings.methods.inventorrank import author_shares, inventorrank
from apps.rankings.methods.scores import ranks, score
from tests.snapshots import Paper, snapshot_of

BYLINES = snapshot_of([Paper(2020, ["1", "2", "3"]), Paper(2020, ["1", "2"])])


def scores_of(*papers, self_citations=False):
    return score(snapshot_of(papers), damping=0.5, self_citations=self_citations)


def test_authorrank_has_the_published_ratio():
    authorrank = score(BYLINES, damping=0.5, self_citations=False).authorrank
    assert authorrank == pytest.approx(np.array([10, 10, 7]) / 27)


def test_three_authors_share_a_paper_by_position():
    assert author_shares(BYLINES).toarray()[:, 0] == pytest.approx([6 / 11, 3 / 11, 2 / 11])


def test_inventorrank_as_published_has_the_worked_values():
    authors, papers = inventorrank(BYLINES, as_published=True)
    assert authors == pytest.approx([0.467313, 0.353043, 0.179644], abs=1e-6)
    assert papers == pytest.approx([0.472095, 0.527905], abs=1e-6)


def test_balanced_inventorrank_does_not_hand_everything_to_the_prolific():
    papers = [Paper(2020, ["Star"])] * 10 + [Paper(2020, [f"{n}"]) for n in range(30)]
    # Lone authors pass no score to each other, so each keeps their share of the 40 papers.
    assert inventorrank(snapshot_of(papers))[0][0] == pytest.approx(10 / 40)
    assert inventorrank(snapshot_of(papers), as_published=True)[0][0] > 0.9


def test_pagerank_of_one_citation():
    # citing = 1/4 + cited/4, as the cited paper's half is spread evenly; the two sum to 1.
    scores = scores_of(Paper(2010, ["Ana"]), Paper(2011, ["Bo"], cites=[0]))
    assert scores.paper_pagerank == pytest.approx([0.6, 0.4])
    assert scores.author_pagerank == pytest.approx([0.6, 0.4])
    assert (scores.followers.tolist(), scores.author_citations.tolist()) == ([1, 0], [1, 0])


def test_self_citations_give_no_influence_unless_asked_for():
    papers = Paper(2010, ["Ana"]), Paper(2011, ["Bo", "Ana"], cites=[0])
    assert scores_of(*papers).paper_pagerank == pytest.approx([0.5, 0.5])
    assert scores_of(*papers).follow_links == 0
    assert scores_of(*papers, self_citations=True).paper_pagerank == pytest.approx([0.6, 0.4])


@pytest.mark.parametrize(("size", "linked"), [(25, True), (26, False)])
def test_a_paper_of_over_25_authors_links_no_people(size, linked):
    crowd = Paper(2010, [f"{n}" for n in range(size)])
    scores = scores_of(crowd, Paper(2011, ["Bo"], cites=[0]))
    assert (scores.coauthors[0], scores.followers[0]) == ((24, 1) if linked else (0, 0))
    assert scores.author_citations[0] == 1


def test_equal_scores_share_a_rank():
    assert ranks(np.array([0.1, 0.3, 0.1 + 0.2, 0.2])).tolist() == [4, 1, 1, 3]
