"""Where each node of a network is drawn, and which community it is in."""

from typing import Any

import numpy as np

from apps.science.arrays import Floats, Ints, Matrix

ROUNDS = 150
WIDTH_OVER_HEIGHT = 1.7
GAP = 0.9  # between components, where a node's own room is about 1


def communities(ties: Matrix, seed: int) -> Ints:
    """Each node's community, numbered from 1 by size (Louvain: Blondel and others, 2008)."""
    import networkx as nx

    found = nx.community.louvain_communities(nx.from_scipy_sparse_array(ties), seed=seed)
    numbers = np.zeros(ties.shape[0], np.int32)
    for number, nodes in enumerate(sorted(found, key=lambda c: (-len(c), min(c))), 1):
        numbers[list(nodes)] = number
    return numbers


def positions(ties: Matrix, community: Ints, seed: int) -> Floats:
    """x and y of each node. Each component is laid out alone, and then packed around the largest.

    Within one, ForceAtlas2 in LinLog mode (Jacomy and others, 2014) draws communities together.
    """
    import networkx as nx

    graph = nx.from_scipy_sparse_array(ties.sqrt())
    random = np.random.default_rng(seed)
    placed = np.zeros((ties.shape[0], 2))
    taken = np.empty((0, 2))
    for nodes in sorted(map(sorted, nx.connected_components(graph)), key=lambda c: (-len(c), c)):
        shape = _shape(graph.subgraph(nodes), nodes, community, random)
        placed[nodes] = shape + _free_spot(shape, taken)
        taken = np.concatenate([taken, placed[nodes]])
    return placed


def _shape(graph: Any, nodes: list[int], community: Ints, random: np.random.Generator) -> Floats:
    """A component centred on 0, lying along x, with an area in proportion to its size."""
    import networkx as nx

    if len(nodes) <= 3:
        turn = 2 * np.pi * (np.arange(len(nodes)) / len(nodes) + random.random())
        return 0.4 * np.column_stack([np.cos(turn), np.sin(turn)])
    centres = {number: random.normal(size=2) for number in np.unique(community[nodes])}
    spread = len(nodes)
    start = {node: spread * (centres[community[node]] + random.normal(0, 0.2, 2)) for node in nodes}
    found = nx.forceatlas2_layout(
        graph, start, max_iter=ROUNDS, linlog=True, weight="weight", scaling_ratio=0.2
    )
    points = np.array([found[node] for node in nodes], float)
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    return points * 0.55 * np.sqrt(len(nodes) - 2) / np.sqrt((points**2).sum(axis=1).mean())


def _free_spot(shape: Floats, taken: Floats) -> Floats:
    """The first point along a spiral where the shape keeps clear of every node placed so far."""
    from scipy.spatial import KDTree

    if not len(taken):
        return np.zeros(2)
    radius = np.linalg.norm(shape, axis=1).max() + GAP
    reach = np.abs(taken).max() + 2 * radius
    step = np.arange(4000)
    distance, turn = 1.5 * reach * np.sqrt(step / len(step)), step * np.pi * (3 - np.sqrt(5))
    spots = np.column_stack([WIDTH_OVER_HEIGHT * np.cos(turn), np.sin(turn)]) * distance[:, None]
    clear = KDTree(taken).query(spots)[0] > radius
    return spots[np.argmax(clear)]
