import networkx as nx
import numpy as np
from scipy.spatial import KDTree

from apps.maps.methods.coauthors import core_network
from apps.maps.methods.flows import country_flows
from apps.maps.methods.layout import communities, positions
from tests.snapshots import Paper, id_of, snapshot_of


def test_flows_count_each_pair_with_a_member_once():
    places = ["IN NP", "IN NP US", "BD US", "US GB", "NP"]
    snapshot = snapshot_of([Paper(2020, ["Ana"], each) for each in places])
    codes = snapshot.country_codes
    flows = country_flows(snapshot, np.isin(codes, ["IN", "NP", "BD"]))
    pairs = dict(zip(codes[flows.a] + codes[flows.b], flows.joint_papers, strict=True))
    assert pairs == {"INNP": 2, "BDUS": 1, "INUS": 1, "NPUS": 1}
    assert dict(zip(codes, flows.papers, strict=True)) == {
        "BD": 1, "GB": 0, "IN": 2, "NP": 3, "US": 2,
    }  # fmt: skip


def test_the_map_holds_eligible_people_with_a_tie_from_a_small_team():
    crowd = ["Ana", "Bo", "Ed", *map(str, range(30))]
    bylines = [["Ana", "Bo"], crowd, ["Ana", "Out"], ["Solo"], ["Solo"], ["Solo"]]
    snapshot = snapshot_of([Paper(2020, byline) for byline in bylines])
    network = core_network(snapshot, snapshot.author_ids != id_of("Out"), most=50)
    assert snapshot.author_ids[network.authors].tolist() == [id_of("Ana"), id_of("Bo")]
    assert network.joint_papers.toarray().tolist() == [[0, 2], [2, 0]]


def test_planted_groups_are_found_and_drawn_together_without_overlap():
    graph = nx.disjoint_union(nx.planted_partition_graph(5, 30, 0.3, 0.004, 1), nx.path_graph(2))
    ties = nx.to_scipy_sparse_array(graph, dtype=float)
    group, sizes = np.arange(152) // 30, np.ones(152, int)
    found = communities(ties, seed=0)
    points = positions(ties, found, sizes, seed=0)
    distances, neighbours = KDTree(points).query(points[:150], 6)
    assert len(set(zip(found, group, strict=True))) == 6
    assert (group[neighbours] == group[:150, None]).mean() > 0.9
    assert distances[:, 1].min() > 0.9
    assert (positions(ties, found, sizes, seed=0) == points).all()
