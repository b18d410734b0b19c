"""The table that the learners see: hidden links against pairs that were never linked."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from apps.recommendations.methods.published.collinearity import Inflation, select_features
from apps.recommendations.methods.published.network import FEATURES, Network
from apps.science.arrays import Floats, Ints, Mask
from apps.science.errors import Refusal

HIDDEN_SHARE = 0.3
STUDY_ROWS, STUDY_POSITIVES = 12_431, 1_146  # the proportion of every sample, and its largest size
FEWEST_POSITIVES = 50
FEWEST_DISTINCT = 20  # of each outcome, so that every training fold has enough rows for SMOTE
REMEDY = "Choose a larger country group or none, import more papers, or use the default model."


@dataclass(frozen=True, eq=False)
class Examples:
    rows: Floats  # distinct, with a column from 0 to 1 for each kept feature
    linked: Mask
    inflation: list[Inflation]  # of all six features
    lowest: Floats  # a column holds (value - lowest) / span
    span: Floats
    counts: dict[str, int]

    @property
    def features(self) -> list[str]:
        return [entry.feature for entry in self.inflation if entry.kept]


def examples_of(network: Network, seed: int) -> Examples:
    random = np.random.default_rng(seed)
    hidden = hide_links(network, random)
    hidden_count = int(hidden.sum())
    if hidden_count < FEWEST_POSITIVES:
        raise Refusal(
            f"The published model needs {FEWEST_POSITIVES} co-author links to hide and learn from, "
            f"and the papers that pass its filter give {hidden_count}. {REMEDY}"
        )
    count = min(hidden_count, STUDY_POSITIVES)
    positives = network.links[:, random.choice(np.flatnonzero(hidden), count, replace=False)]
    negatives = unlinked_pairs(network, count * STUDY_ROWS // STUDY_POSITIVES - count, random)
    a, b = np.hstack([positives, negatives])
    table = replace(network, links=network.links[:, ~hidden]).features(a, b)
    inflation = select_features(table, FEATURES)
    kept = table[:, [entry.kept for entry in inflation]]
    distinct = np.unique(np.column_stack([kept, np.arange(len(a)) < count]), axis=0)
    rows, linked = distinct[:, :-1], distinct[:, -1] == 1
    if min(linked.sum(), (~linked).sum()) < FEWEST_DISTINCT:
        raise Refusal(
            f"The published model needs {FEWEST_DISTINCT} different examples each of linked and "
            f"unlinked pairs, and the papers that pass its filter give {linked.sum():,} and "
            f"{(~linked).sum():,}. {REMEDY}"
        )
    counts = {
        "papers": network.paper_count,
        "people": network.size,
        "links": network.link_count,
        "hidden": hidden_count,
        "positives": count,
        "negatives": negatives.shape[1],
        "rows": len(rows),
        "positive_rows": int(linked.sum()),
    }
    lowest, span = rows.min(axis=0), np.ptp(rows, axis=0)
    return Examples((rows - lowest) / span, linked, inflation, lowest, span, counts)


def hide_links(network: Network, random: np.random.Generator) -> Mask:
    """Marks 30% of the links, or as many as can go without splitting a component.

    Taking links in random order and sparing each one that has become a bridge spares exactly
    the spanning forest that prefers late links, so one call finds them all.
    """
    count = network.link_count
    order = random.permutation(count)
    weights = sparse.csr_array(
        (np.arange(count, 0.0, -1), tuple(network.links[:, order])), (network.size, network.size)
    )
    bridges = count - minimum_spanning_tree(weights).data.astype(int)
    hidden = np.zeros(count, bool)
    hidden[np.delete(order, bridges)[: round(HIDDEN_SHARE * count)]] = True
    return hidden


def unlinked_pairs(network: Network, count: int, random: np.random.Generator) -> Ints:
    """A uniform sample of distinct pairs with no link, or all of them if there are fewer."""
    # Pair (a, b) with a < b has the number starts[b] + a, and the draw skips the links' numbers.
    people = np.arange(network.size + 1, dtype=np.int64)
    starts = people * (people - 1) // 2
    taken = np.sort(starts[network.links[1]] + network.links[0])
    free = int(starts[-1]) - len(taken)
    drawn = random.choice(free, min(count, free), replace=False)
    numbers = drawn + np.searchsorted(taken - np.arange(len(taken)), drawn, side="right")
    b = np.searchsorted(starts, numbers, side="right") - 1
    return np.array([numbers - starts[b], b])
