import networkx as nx
import numpy as np
import pytest
from scipy import sparse, stats

from apps.rankings.methods import agreement, counts
from apps.rankings.methods.network import Choices, Level, Network
from apps.rankings.methods.scores import UNRANKED, Scores, ranks
from apps.science.snapshot import UNKNOWN
from apps.science.walks import TOLERANCE, pagerank
from tests.rankings.corpora import by_networkx, random_papers
from tests.snapshots import Paper, id_of, snapshot_of

AUTHORS, PAPERS = Level.AUTHORS, Level.PAPERS
BYLINES = Paper(2020, ["1", "2", "3"]), Paper(2020, ["1", "2"])


def scores_of(*papers, sjr=None, through=None, **choices):
    sjr = None if sjr is None else np.array(sjr, float)
    return Scores(Network.of(snapshot_of(papers), Choices(**choices), through, sjr))


def test_authorrank_has_the_published_ratio():
    assert scores_of(*BYLINES).of(AUTHORS, "authorrank") == pytest.approx(
        np.array([10, 10, 7]) / 27
    )


def test_three_authors_share_a_paper_by_position_or_equally():
    def first_paper(**choices):
        network = scores_of(*BYLINES, **choices).network
        return network.inventor_shares.toarray()[0], network.shares[AUTHORS].toarray()[0]

    by_position, equal = pytest.approx([6 / 11, 3 / 11, 2 / 11]), pytest.approx([1 / 3] * 3)
    assert first_paper() == (by_position, equal)
    assert first_paper(by_position=True, inventors_by_position=False) == (equal, by_position)


def test_inventorrank_as_published_has_the_worked_values():
    scores = scores_of(*BYLINES, published_inventorrank=True)
    assert scores.inventors[0] == pytest.approx([0.467313, 0.353043, 0.179644], abs=1e-6)
    assert scores.inventors[1] == pytest.approx([0.472095, 0.527905], abs=1e-6)


def test_balanced_inventorrank_does_not_hand_everything_to_the_prolific():
    papers = [Paper(2020, ["Star"])] * 10 + [Paper(2020, [f"{n}"]) for n in range(30)]
    # Lone authors pass no score to each other, so each keeps their share of the 40 papers.
    assert scores_of(*papers).inventors[0][0] == pytest.approx(10 / 40)
    assert scores_of(*papers, published_inventorrank=True).inventors[0][0] > 0.9


def test_pagerank_of_one_citation():
    # citing = 1/4 + cited/4, as the cited paper's half is spread evenly; the two sum to 1.
    scores = scores_of(Paper(2010, ["Ana"]), Paper(2011, ["Bo"], cites=[0]))
    assert scores.of(PAPERS, "pagerank") == pytest.approx([0.6, 0.4])
    assert scores.of(AUTHORS, "pagerank") == pytest.approx([0.6, 0.4])
    assert scores.followed[1].tolist() == scores.of(AUTHORS, "citations").tolist() == [1, 0]


@pytest.mark.parametrize("seed", range(20))
def test_pagerank_agrees_with_networkx_on_random_graphs(seed):
    random = np.random.default_rng(seed)
    size, damping = random.integers(2, 80), random.uniform(0.05, 0.95)
    links = sparse.random_array((size, size), density=random.uniform(0, 0.2), rng=random).tocsr()
    graph = nx.from_scipy_sparse_array(links, create_using=nx.DiGraph)
    theirs = nx.pagerank(graph, damping, tol=TOLERANCE / size, max_iter=1000)
    assert np.abs(pagerank(links, damping) - list(theirs.values())).max() < 1e-8


@pytest.mark.parametrize("self_citations", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_the_three_walks_agree_with_networkx_on_random_corpora(seed, self_citations):
    snapshot = snapshot_of(random_papers(seed))
    scores = Scores(Network.of(snapshot, Choices(0.7, self_citations)))
    for (level, measure), theirs in by_networkx(snapshot, 0.7, self_citations).items():
        assert np.abs(scores.of(level, measure) - theirs).max() < 1e-8


def test_self_citations_give_no_pagerank_unless_asked_for():
    papers = Paper(2010, ["Ana"]), Paper(2011, ["Bo", "Ana"], cites=[0])
    assert scores_of(*papers).paper_pagerank == pytest.approx([0.5, 0.5])
    assert scores_of(*papers, self_citations=True).paper_pagerank == pytest.approx([0.6, 0.4])


@pytest.mark.parametrize(("size", "linked"), [(25, True), (26, False)])
def test_a_paper_of_over_25_authors_links_no_people(size, linked):
    crowd = Paper(2010, [f"{n}" for n in range(size)])
    scores = scores_of(crowd, Paper(2011, ["Bo"], cites=[0]))
    assert (scores.coauthors[[0]].nnz, scores.followed[1][0]) == ((24, 1) if linked else (0, 0))
    assert scores.of(AUTHORS, "citations")[0] == 1
    assert scores.of(AUTHORS, "influence")[0] == pytest.approx(scores.influence.total[0] / size)


def test_current_influence_of_one_citation():
    # The citing paper has twice the mean number of references, so its recency counts 1 + 2 times.
    old, new = np.exp(-0.3), 3
    recency = 0.3 * np.array([old, new]) / (old + new)
    # citing = recency + 0.2 cited / 2, as the cited paper cites nothing; the two sum to 1.
    citing = (recency[1] + 0.1) / 1.1
    scores = scores_of(Paper(2010, ["Ana", "Bo"]), Paper(2011, ["Cy"], cites=[0]))
    assert scores.influence.attention == pytest.approx([0.5, 0])
    assert scores.influence.recency == pytest.approx(recency)
    assert scores.of(AUTHORS, "influence") == pytest.approx([(1 - citing) / 2] * 2 + [citing])


def test_a_citation_fades_and_a_self_citation_weighs_as_asked():
    cited = [Paper(2010, [name]) for name in "ABC"]
    citing = (
        Paper(2019, ["D"], cites=[0]),
        Paper(2020, ["E"], cites=[1]),
        Paper(2020, ["C"], cites=[2]),
    )

    def attention(**choices):
        found = scores_of(*cited, *citing, **choices).influence.attention
        return found[:3] / found[1]

    # The self-citation keeps a fifth of its 1/2.7 of the attention, and the others share the rest.
    own = 0.2 / 2.7
    assert attention() == pytest.approx([0.7, 1, own / ((1 - own) / 1.7)])
    assert attention(self_citation_weight=0) == pytest.approx([0.7, 1, 0])
    assert attention(self_citations=True) == pytest.approx([0.7, 1, 1])
    assert attention(through=2019, self_citations=True) == pytest.approx([1, 1, 1])


def test_no_number_of_self_citations_outweighs_being_cited_by_others():
    own = [Paper(2020, ["Self"], cites=range(1, number)) for number in range(1, 30)]
    scores = scores_of(Paper(2020, ["Cited"]), *own, Paper(2020, ["Reader"], cites=[0]))
    attention = scores.network.shares[AUTHORS].T @ scores.influence.attention
    assert attention[1] < 0.1 < 0.4 < attention[0]


@pytest.mark.parametrize("years", [(2010, 2011), (UNKNOWN, 2011), (UNKNOWN, UNKNOWN)])
@pytest.mark.parametrize("cites", [[], [0]])
def test_current_influence_sums_to_one_whatever_is_missing(years, cites):
    scores = scores_of(Paper(years[0], ["Ana"]), Paper(years[1], [], cites=cites))
    assert scores.influence.total.sum() == pytest.approx(1)


def test_h_index_by_hand():
    credited = sparse.csr_array(np.array([[1, 1, 0], [1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 0, 0]]))
    assert counts.h_index(credited, np.array([9, 3, 1, 0, 3])).tolist() == [3, 1, 0]


def test_impact_is_against_the_same_year_and_field():
    years = np.array([2010, 2010, 2010, 2010, 2011, 2012, UNKNOWN])
    peers = counts.peer_groups(years, np.array([0, 0, 1, UNKNOWN, 0, 0, 0]), now=2011)
    impact = counts.normalised_impact(np.array([3, 1, 8, 2, 0, 5, 5]), peers)
    assert impact == pytest.approx([1.5, 0.5, 1, 1, np.nan, np.nan, np.nan], nan_ok=True)


def test_the_top_tenth_splits_ties():
    # Of 20 papers two are on top: the first, and a third of each of the three tied after it.
    citations = np.array([9, 4, 4, 4, *[1] * 16, 0, 0, 7])
    shares = counts.top_shares(citations, np.array([0] * 20 + [1, 1, UNKNOWN]))
    assert shares == pytest.approx([1, *[1 / 3] * 3, *[0] * 16, 0.1, 0.1, np.nan], nan_ok=True)


def test_a_mean_of_few_papers_is_shown_and_not_ranked():
    papers = [Paper(2010, ["Ana"])] * 5 + [Paper(2010, ["Bo"]), Paper(2011, ["Cy"], cites=[0, 5])]
    scores = scores_of(*papers)
    assert scores.of(AUTHORS, "impact") == pytest.approx([3 / 5, 3, np.nan], nan_ok=True)
    assert scores.ranks(AUTHORS, "impact").tolist() == [1, UNRANKED, UNRANKED]


def test_places_take_counts_in_full_and_scores_by_their_authors():
    where = {"Ana": "IN", "Bo": "IN NP"}  # Cy's third goes evenly to the paper's countries
    first = Paper(2010, ["Ana", "Bo", "Cy"], where, {"Ana": "Delhi", "Bo": "Delhi"}, times_cited=7)
    snapshot = snapshot_of([first, Paper(2011, ["Di"], "NP", "Patan", cites=[0])])
    scores = Scores(Network.of(snapshot, Choices()))
    assert snapshot.country_codes.tolist() == ["IN", "NP"]
    assert scores.of(Level.COUNTRIES, "papers").tolist() == [1, 2]
    assert scores.of(Level.COUNTRIES, "citations").tolist() == [1, 1]
    assert scores.of(Level.COUNTRIES, "pagerank") == pytest.approx([0.4, 0.2 + 0.4])
    assert snapshot.institution_ids.tolist() == [id_of("Delhi"), id_of("Patan")]
    assert scores.of(Level.INSTITUTIONS, "pagerank") == pytest.approx([0.6, 0.4])
    assert scores.of(Level.INSTITUTIONS, "times_cited") == pytest.approx([7, np.nan], nan_ok=True)


def test_a_paper_without_a_journal_rank_takes_the_median_or_one():
    papers = [Paper(2010, [name]) for name in "ABCD"]
    sjr = [0.2, 0.3, 0.9, np.nan]
    assert scores_of(*papers, sjr=sjr).of(AUTHORS, "sjr_pagerank") == pytest.approx(
        np.array([0.2, 0.3, 0.9, 0.3]) / 1.7
    )
    published = scores_of(*papers, sjr=sjr, median_for_unranked=False)
    assert published.of(PAPERS, "sjr_pagerank") == pytest.approx(np.array([0.2, 0.3, 0.9, 1]) / 2.4)
    assert "sjr_inventorrank" not in scores_of(*papers, sjr=[np.nan] * 4).available


def test_journal_ranks_reach_authors_through_inventorrank():
    papers = [Paper(2010, [name]) for name in "ABC"]
    low, middle, high = scores_of(*papers, sjr=[0.5, 1, 2]).of(AUTHORS, "sjr_inventorrank")
    assert low < middle < high
    even = scores_of(*BYLINES, sjr=[3, 3])
    assert even.of(AUTHORS, "sjr_inventorrank") == pytest.approx(even.of(AUTHORS, "inventorrank"))


def test_equal_scores_share_a_rank():
    assert ranks(np.array([0.1, 0.3, np.nan, 0.1 + 0.2, 0.2])).tolist() == [4, 1, UNRANKED, 1, 3]


@pytest.mark.parametrize("seed", range(5))
def test_rank_correlation_agrees_with_scipy(seed):
    a, b = np.random.default_rng(seed).integers(8, size=(2, 60)).astype(float)
    b = np.where(np.arange(60) < 5, np.nan, a + b)
    assert agreement.spearman(ranks(a), ranks(b)) == pytest.approx(stats.spearmanr(a[5:], b[5:])[0])
    assert agreement.spearman(ranks(a), ranks(a * 0)) is None


def test_a_tie_at_the_edge_of_the_top_is_split():
    in_top = agreement.in_top(ranks(np.array([*range(50, 32, -1), 5, 5, 5, 5, *[1] * 17, np.nan])))
    assert in_top.tolist() == [1] * 18 + [0.5] * 4 + [0] * 18
    assert agreement.shared_top(in_top, in_top) == 20
