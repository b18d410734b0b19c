"""Where each node of a network is drawn, and which community it is in.

Distances are in units of the room that the smallest node needs.
"""

from typing import Any

import numpy as np

from apps.science.arrays import Floats, Ints, Matrix

ROUNDS = 120
WIDTH_OVER_HEIGHT = 1.9
LARGEST_ROOM = 2.6
GAP = 1.7  # between components


def communities(ties: Matrix, seed: int) -> Ints:
    """Each node's community, numbered from 1 by size (Louvain: Blondel and others, 2008)."""
    import networkx as nx

    found = nx.community.louvain_communities(nx.from_scipy_sparse_array(ties), seed=seed)
    numbers = np.zeros(ties.shape[0], np.int32)
    for number, nodes in enumerate(sorted(found, key=lambda c: (-len(c), min(c))), 1):
        numbers[list(nodes)] = number
    return numbers


def positions(ties: Matrix, community: Ints, sizes: Ints, seed: int) -> Floats:
    """x and y of each node. Each component is laid out alone, and then packed around the largest.

    Within one, ForceAtlas2 in LinLog mode (Jacomy and others, 2014) draws communities together.
    Nodes are then pushed apart until each has room in proportion to the root of its size.
    """
    import networkx as nx

    graph = nx.from_scipy_sparse_array(ties.sqrt())
    room = np.maximum(1, LARGEST_ROOM * np.sqrt(sizes / sizes.max(initial=1)))
    random = np.random.default_rng(seed)
    placed = np.zeros((ties.shape[0], 2))
    taken = np.empty((0, 2))
    for nodes in sorted(map(sorted, nx.connected_components(graph)), key=lambda c: (-len(c), c)):
        shape = _spaced(_shape(graph.subgraph(nodes), nodes, community, random), room[nodes])
        placed[nodes] = shape + _free_spot(shape, taken)
        taken = np.concatenate([taken, _along_ties(placed[nodes], ties[nodes][:, nodes])])
    return placed


def _shape(graph: Any, nodes: list[int], community: Ints, random: np.random.Generator) -> Floats:
    """A component centred on 0, lying along x, with an area in proportion to its size."""
    import networkx as nx

    if len(nodes) <= 4:
        turn = 2 * np.pi * (np.arange(len(nodes)) / len(nodes) + random.random())
        return 0.75 * np.column_stack([np.cos(turn), np.sin(turn)])
    centres = {number: random.normal(size=2) for number in np.unique(community[nodes])}
    spread = len(nodes)
    start = {node: spread * (centres[community[node]] + random.normal(0, 0.2, 2)) for node in nodes}
    with np.errstate(invalid="ignore"):  # it divides 0 by 0 on the diagonal, and discards that
        found = nx.forceatlas2_layout(
            graph, start, max_iter=ROUNDS, linlog=True, weight="weight", scaling_ratio=0.2
        )
    points = np.array([found[node] for node in nodes], float)
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    # LinLog throws loosely tied groups far out, which would leave the rest a speck.
    points /= np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-9) ** 0.35
    points *= [WIDTH_OVER_HEIGHT**0.5, 1] / points.std(axis=0).clip(min=0.3 * points.std())
    return points * 0.14 * len(nodes) ** 0.75


def _spaced(points: Floats, room: Floats) -> Floats:
    from scipy.spatial import KDTree

    for _ in range(ROUNDS):
        a, b = KDTree(points).query_pairs(room.max(), output_type="ndarray").T
        between = points[b] - points[a]
        distance = np.linalg.norm(between, axis=1).clip(min=1e-9)
        push = between * (((room[a] + room[b]) / 2 - distance).clip(min=0) / distance / 3)[:, None]
        if not push.any():
            break
        np.subtract.at(points, a, push)
        np.add.at(points, b, push)
    return points


def _along_ties(points: Floats, ties: Matrix) -> Floats:
    a, b = ties.nonzero()
    return np.concatenate([points[a] + (points[b] - points[a]) * t for t in np.linspace(0, 0.5, 6)])


def _free_spot(shape: Floats, taken: Floats) -> Floats:
    """The first point along a spiral where the shape keeps clear of all that is placed so far."""
    from scipy.spatial import KDTree

    if not len(taken):
        return np.zeros(2)
    radius = np.linalg.norm(shape, axis=1).max() + GAP
    reach = np.linalg.norm(taken, axis=1).max() + 2 * radius
    step = np.arange(2500)
    distance, turn = reach * np.sqrt(step / len(step)), step * np.pi * (3 - np.sqrt(5))
    spots = np.column_stack([WIDTH_OVER_HEIGHT * np.cos(turn), np.sin(turn)]) * distance[:, None]
    nearest = KDTree(taken).query(spots, distance_upper_bound=radius)[0]
    return spots[np.argmax(np.isinf(nearest))]
