"""The published model's network, features and table of examples."""

import random
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from apps.recommendations.methods.published.collinearity import inflation_factors, select_features
from apps.recommendations.methods.published.examples import (
    examples_of,
    hide_links,
    unlinked_pairs,
)
from apps.recommendations.methods.published.network import Network, kept_papers
from apps.science.errors import Refusal
from tests.snapshots import Paper, id_of, snapshot_of

# Three orthogonal columns of equal length, each with mean 0.
X, Y, Z = np.array([[1.0, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])


def network_of(papers):
    return Network.of(snapshot_of(papers), [])


def random_network(seed, people=40, papers=None):
    chance = random.Random(seed)
    names = [f"Person {number}" for number in range(people)]
    count = papers or chance.randint(3, 60)
    return network_of(
        [Paper(2020, chance.sample(names, chance.randint(1, 4))) for _ in range(count)]
    )


def graph_of(network, links=slice(None)):
    graph = nx.empty_graph(network.size)
    graph.add_edges_from(network.links[:, links].T.tolist())
    return graph


def test_the_filter_keeps_english_articles_from_two_members_and_nowhere_else():
    places = ["IN NP", "IN NP BT", "IN", "IN NP DE", "IN DE", ""]
    papers = [Paper(2020, ["Ana", "Bo"], countries) for countries in places]
    snapshot = snapshot_of([*papers, Paper(2020, ["Ana", "Bo"], "IN NP", english_article=False)])
    assert set(snapshot.paper_ids[kept_papers(snapshot, ["IN", "NP", "BT", "MV"])]) == {0, 1}
    assert set(snapshot.paper_ids[kept_papers(snapshot, [])]) == {0, 1, 2, 3, 4, 5}


@pytest.mark.parametrize(("authors", "links"), [(25, 300), (26, 0)])
def test_a_paper_over_25_authors_adds_no_links(authors, links):
    network = network_of([Paper(2020, [f"Person {number}" for number in range(authors)])])
    assert (network.size, network.link_count) == (authors, links)


@pytest.mark.parametrize("seed", range(5))
def test_the_network_features_agree_with_networkx(seed):
    network = random_network(seed)
    graph, pairs = graph_of(network), list(combinations(range(network.size), 2))
    indices = (nx.jaccard_coefficient, nx.adamic_adar_index, nx.preferential_attachment)
    expected = [[len(nx.common_neighbors(graph, *pair)) for pair in pairs]]
    expected += [[value for *_, value in index(graph, pairs)] for index in indices]
    found = network.features(*np.transpose(pairs))
    np.testing.assert_allclose(found[:, :4].T, expected, rtol=1e-6)


def test_similarities_are_jaccard_over_the_venues_and_keywords_of_kept_papers():
    snapshot = snapshot_of(
        [
            Paper(2020, ["Ana"], keywords=["rice", "flood"], venue="Water"),
            Paper(2020, ["Ana"], keywords=["rice", "soil"], venue="Crops"),
            Paper(2020, ["Ana"], keywords=["rice"], venue="Crops"),
            Paper(2020, ["Bo"], keywords=["rice", "wheat"], venue="Crops"),
            Paper(2020, ["Bo"], keywords=["flood"], venue="Water", english_article=False),
            Paper(2020, ["Cy"]),
            Paper(2020, ["Di"]),
        ]
    )
    network = Network.of(snapshot, [])
    ids = snapshot.author_ids[network.people].tolist()
    ana, bo, cy, di = (ids.index(id_of(name)) for name in ("Ana", "Bo", "Cy", "Di"))
    found = network.features(np.array([ana, cy]), np.array([bo, di]))
    assert found[:, 4:].tolist() == [[1 / 2, 1 / 4], [0, 0]]


@pytest.mark.parametrize("seed", range(30))
def test_hiding_takes_30_percent_where_it_can_and_never_splits_a_component(seed):
    network = random_network(seed)
    hidden = hide_links(network, np.random.default_rng(seed))
    components = nx.number_connected_components(graph_of(network))
    assert nx.number_connected_components(graph_of(network, ~hidden)) == components
    spare = network.link_count - (network.size - components)
    assert hidden.sum() == min(round(0.3 * network.link_count), spare)


@pytest.mark.parametrize("seed", range(5))
def test_negatives_are_drawn_from_exactly_the_unlinked_pairs(seed):
    network = random_network(seed)
    drawn = unlinked_pairs(network, 10_000, np.random.default_rng(seed))
    assert sorted(drawn.T.tolist()) == sorted(map(sorted, nx.non_edges(graph_of(network))))


def test_inflation_factors_match_values_worked_by_hand():
    # X + Y explains half of X's variance, and nothing explains Z.
    assert inflation_factors(np.column_stack([X, X + Y + 7, Z])).tolist() == [2, 2, 1]


def test_the_highest_factor_is_dropped_until_all_are_under_five():
    # The sum has variance 2.25, of which 0.25 is its own: 9. X and Y have exactly 5.
    table = np.column_stack([X, Y, X + Y + Z / 2, np.ones(4)])
    found = select_features(table, ["x", "y", "sum", "constant"])
    assert [(entry.first, entry.last, entry.kept) for entry in found] == [
        (5, 1, True),
        (5, 1, True),
        (9, 9, False),
        (None, None, False),
    ]


def test_one_of_two_identical_features_is_kept():
    found = select_features(np.column_stack([X, X, Y]), "abc")
    assert [entry.kept for entry in found] == [False, True, True]


def test_a_large_network_gives_the_studys_sample_as_distinct_rows_from_0_to_1():
    examples = examples_of(random_network(0, people=900, papers=2500), 0)
    counts = examples.counts
    assert counts["hidden"] == round(0.3 * counts["links"]) > 1146
    assert (counts["positives"], counts["negatives"]) == (1146, 12_431 - 1146)
    labelled = np.column_stack([examples.rows, examples.linked]).tolist()
    assert len(set(map(tuple, labelled))) == counts["rows"] == len(labelled)
    assert set(examples.rows.min(axis=0)) == {0}
    assert set(examples.rows.max(axis=0)) == {1}


def test_features_are_measured_without_the_hidden_links(monkeypatch):
    network, seen = random_network(0, people=200, papers=300), []
    measure = Network.features

    def watched(self, a, b):
        seen.append((self.link_count, self.neighbours[a, b].sum()))
        return measure(self, a, b)

    monkeypatch.setattr(Network, "features", watched)
    assert [(network.link_count - examples_of(network, 0).counts["hidden"], 0)] == seen


@pytest.mark.parametrize(
    ("triangles", "message"),
    [(0, "needs 50 .* give 0. Choose"), (54, "needs 50 .* give 49. Choose"), (55, "different")],
)
def test_too_few_or_identical_examples_are_refused_with_the_count(triangles, message):
    papers = [Paper(2020, [f"{seat}{team}" for seat in "ABC"]) for team in range(triangles)]
    with pytest.raises(Refusal, match=message):
        examples_of(network_of([*papers, Paper(2020, ["Ana"], english_article=False)]), 0)
