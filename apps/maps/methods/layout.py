"""Where each node of a network is drawn, and which community it is in.

Distances are in units of the room that the smallest node needs.
"""

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from apps.science.arrays import Floats, Ints, Matrix

ROUNDS = 200
WIDTH_OVER_HEIGHT = 1.9
LARGEST_ROOM = 2.6
GAP = 1.7  # between components


def communities(ties: Matrix, seed: int) -> Ints:
    """Each node's community, numbered from 1 by size (Louvain: Blondel and others, 2008)."""
    found = nx.community.louvain_communities(nx.from_scipy_sparse_array(ties), seed=seed)
    numbers = np.zeros(ties.shape[0], np.int32)
    for number, nodes in enumerate(sorted(found, key=lambda c: (-len(c), min(c))), 1):
        numbers[list(nodes)] = number
    return numbers


def positions(ties: Matrix, community: Ints, sizes: Ints, seed: int) -> Floats:
    """x and y of each node. Each component is laid out alone, and then packed around the largest.

    Nodes are pushed apart until each has room in proportion to the root of its size.
    """
    room = np.maximum(1, LARGEST_ROOM * np.sqrt(sizes / sizes.max(initial=20)))
    random = np.random.default_rng(seed)
    component = connected_components(ties, directed=False)[1]
    placed = np.zeros((ties.shape[0], 2))
    taken = np.empty((0, 2))
    for number in np.argsort(-np.bincount(component), kind="stable"):
        nodes = np.flatnonzero(component == number)
        own_ties = ties[nodes][:, nodes]
        shape = _spaced(_shape(own_ties, community[nodes], random), room[nodes])
        placed[nodes] = shape + _free_spot(shape, taken)
        taken = np.concatenate([taken, _along_ties(placed[nodes], own_ties)])
    return placed


def _shape(ties: Matrix, community: Ints, random: np.random.Generator) -> Floats:
    """A component centred on 0 and lying along x."""
    size = len(community)
    if size <= 4:
        turn = 2 * np.pi * (np.arange(size) / size + random.random())
        return 0.75 * np.column_stack([np.cos(turn), np.sin(turn)])
    start = random.normal(size=(community.max() + 1, 2))[community]
    points = _balance(ties, start + random.normal(0, 0.2, start.shape))
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    points *= [WIDTH_OVER_HEIGHT * 0.9, 1] / points.std(axis=0).clip(min=0.3 * points.std())
    return points * 0.125 * size**0.75


def _balance(ties: Matrix, points: Floats) -> Floats:
    """Noack's LinLog forces (2007), which draw communities together, cooled to a balance.

    All nodes repel by degree over distance, and ties pull. Here the pull grows slowly with
    distance, since a constant one throws loosely tied groups far off the page.
    """
    a, b = ties.nonzero()
    strength = np.sqrt(ties.data)
    mass = np.bincount(a, strength) ** 0.75
    mass *= np.sqrt(strength.sum()) / mass.sum()
    for longest_step in np.geomspace(0.3, 0.004, ROUNDS):
        squared = cdist(points, points, "sqeuclidean") + 1e-4
        push = mass / squared
        force = mass[:, None] * (points * push.sum(axis=1, keepdims=True) - push @ points)
        pull = sparse.csr_array((strength * squared[a, b] ** -0.36, (a, b)), ties.shape)
        stiffness = pull.sum(axis=1)[:, None]
        step = (force + pull @ points - stiffness * points) / stiffness
        points = points + _at_most(step, longest_step)
    return points


def _at_most(steps: Floats, length: float) -> Floats:
    return steps * length / np.linalg.norm(steps, axis=1, keepdims=True).clip(min=length)


def _spaced(points: Floats, room: Floats) -> Floats:
    for _ in range(ROUNDS):
        a, b = KDTree(points).query_pairs(room.max(), output_type="ndarray").T
        between = points[b] - points[a]
        distance = np.linalg.norm(between, axis=1).clip(min=1e-9)
        push = between * (((room[a] + room[b]) / 2 - distance).clip(min=0) / distance / 3)[:, None]
        if not push.any():
            break
        step = np.zeros_like(points)
        np.subtract.at(step, a, push)
        np.add.at(step, b, push)
        points = points + _at_most(step, 0.2)  # a tight group must swell, not burst
    return points


def _along_ties(points: Floats, ties: Matrix) -> Floats:
    a, b = ties.nonzero()
    return np.concatenate([points[a] + (points[b] - points[a]) * t for t in np.linspace(0, 0.5, 6)])


def _free_spot(shape: Floats, taken: Floats) -> Floats:
    """The first point along a spiral where the shape keeps clear of all that is placed so far."""
    if not len(taken):
        return np.zeros(2)
    radius = np.linalg.norm(shape, axis=1).max() + GAP
    reach = np.linalg.norm(taken, axis=1).max() + 2 * radius
    step = np.arange(2500)
    distance, turn = reach * np.sqrt(step / len(step)), step * np.pi * (3 - np.sqrt(5))
    spots = np.column_stack([WIDTH_OVER_HEIGHT * np.cos(turn), np.sin(turn)]) * distance[:, None]
    nearest = KDTree(taken).query(spots, distance_upper_bound=radius)[0]
    return spots[np.argmax(np.isinf(nearest))]
