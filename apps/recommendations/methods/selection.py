"""Which pairs are stored: enough of each kind that any group, country or person is a filter."""

from dataclasses import dataclass

import numpy as np

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.rows import first_of_each, row_of_cells
from apps.science.arrays import Arrays, Floats, Ints, Mask


@dataclass(frozen=True)
class Quotas:
    overall: int
    cross_border: int  # deeper, since every group's list is drawn from these
    per_country_pair: int
    per_country: int  # of pairs with both there
    per_person: int
    abroad_per_person: int


BY_PROBABILITY = Quotas(1000, 5000, 20, 100, 10, 1)
BY_MERIT = Quotas(1000, 5000, 20, 100, 3, 1)


def worth_listing(cohort: Cohort, keys: Ints, probability: Floats, merit: Floats) -> Mask:
    """Marks the best of the sorted keys by probability, and by any positive untapped merit.

    What is left out of a part of the candidates would be left out of the whole as well.
    """
    kept = _best(cohort, keys, probability, BY_PROBABILITY)
    sought = np.flatnonzero(merit)
    kept[sought] |= _best(cohort, keys[sought], merit[sought], BY_MERIT)
    return kept


def merged(blocks: list[Arrays]) -> Arrays:
    """The blocks' columns as one, in the order of the keys, with each pair once."""
    first = np.unique(np.concatenate([block["keys"] for block in blocks]), return_index=True)[1]
    pairs = {name: np.concatenate([block[name] for block in blocks])[first] for name in blocks[0]}
    for block in blocks:  # only a block that searched for a pair's fit has its merit
        np.maximum.at(pairs["merit"], np.searchsorted(pairs["keys"], block["keys"]), block["merit"])
    return pairs


def select(cohort: Cohort, blocks: list[Arrays]) -> Arrays:
    """The columns of the pairs to store, the most probable first."""
    pairs = merged(blocks)
    kept = np.flatnonzero(
        worth_listing(cohort, pairs["keys"], pairs["probability"], pairs.pop("merit"))
    )
    order = kept[np.argsort(-pairs["probability"][kept], kind="stable")]
    return {name: values[order] for name, values in pairs.items()}


def _best(cohort: Cohort, keys: Ints, scores: Floats, quotas: Quotas) -> Mask:
    order = np.argsort(-scores, kind="stable")
    a, b = cohort.members(keys[order])
    crossing = np.flatnonzero(cohort.cross_border(a, b))
    kept = _best_of_people(a, b, quotas.per_person)
    kept[: quotas.overall] = True
    kept[crossing[: quotas.cross_border]] = True
    shared = cohort.countries[a].multiply(cohort.countries[b])
    kept[row_of_cells(shared)[first_of_each(shared.indices, quotas.per_country)]] = True
    a, b = a[crossing], b[crossing]
    kept[crossing[_best_of_people(a, b, quotas.abroad_per_person)]] = True
    kept[crossing[_best_of_country_pairs(cohort, a, b, quotas.per_country_pair)]] = True
    chosen = np.empty(len(keys), bool)
    chosen[order] = kept
    return chosen


def _best_of_people(a: Ints, b: Ints, count: int) -> Mask:
    favoured = first_of_each(np.column_stack([a, b]).astype(np.int32).ravel(), count)
    return favoured[::2] | favoured[1::2]


def _best_of_country_pairs(cohort: Cohort, a: Ints, b: Ints, count: int) -> Ints:
    """Places in a ranked list. A person in two countries counts for both."""
    of_a = cohort.countries[a]
    places = row_of_cells(of_a)
    of_b = cohort.countries[b[places]]
    combinations = row_of_cells(of_b)
    ours, theirs = of_a.indices[combinations], of_b.indices
    country_pairs = np.minimum(ours, theirs) * of_a.shape[1] + np.maximum(ours, theirs)
    return places[combinations[first_of_each(country_pairs, count)]]
