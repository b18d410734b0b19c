import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from apps.science.arrays import row_labels
from apps.science.people import whereabouts
from apps.science.snapshot import UNKNOWN
from apps.science.walks import pagerank
from tests.snapshots import Paper, id_of, snapshot_of

PAPERS = [
    Paper(2010, ["Ana", "Bo"], "IN", "Lotus", ["silt"], title="One", cites=[2], times_cited=9),
    Paper(2012, ["Ana"], title="Two", cites=[0]),
    Paper(2014, ["Cy", "Ana"], {"Cy": "NP", "Ana": "US GB"}, "Prairie", ["ice"], title="Three"),
    Paper(UNKNOWN, ["Di"], title="Undated"),
]


def of(name, snapshot, values):
    return values[snapshot.author_ids.tolist().index(id_of(name))]


def test_a_person_is_where_their_latest_address_is():
    snapshot = snapshot_of(PAPERS)
    countries, institutions = whereabouts(snapshot)
    assert of("Ana", snapshot, countries) == ["GB", "US"]
    assert of("Ana", snapshot, institutions) == id_of("Prairie")
    assert (of("Di", snapshot, countries), of("Di", snapshot, institutions)) == ([], None)


def test_until_hides_everything_later_and_derives_the_rest_after_the_cut():
    past = snapshot_of(PAPERS).until(2012)
    assert past.text().titles == ["One", "Two"]
    assert past.text().keywords == ["silt"]
    assert past.author_ids.tolist() == [id_of("Ana"), id_of("Bo")]
    assert past.country_codes.tolist() == ["IN"]
    assert row_labels(past.author_countries, past.country_codes) == [["IN"], ["IN"]]
    assert past.citations.toarray().tolist() == [[0, 0], [1, 0]]
    assert past.times_cited.tolist() == [UNKNOWN, UNKNOWN]


def test_a_cut_before_the_first_paper_is_empty():
    empty = snapshot_of(PAPERS).until(1990)
    assert (empty.paper_count, empty.author_count, empty.author_countries.shape) == (0, 0, (0, 0))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("damping", [0.5, 0.85])
def test_pagerank_agrees_with_networkx(seed, damping):
    links = sparse.random_array((60, 60), density=0.03, format="csr", rng=seed)
    graph = nx.from_scipy_sparse_array(links, create_using=nx.DiGraph)
    expected = nx.pagerank(graph, damping, tol=1e-14, max_iter=1000)
    assert np.allclose(pagerank(links, damping), [expected[n] for n in range(60)], 0, 1e-10)
