"""What a trained model says about any pairs of a cohort, and why."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary, proxy

import numpy as np

from apps.recommendations.methods import learners
from apps.recommendations.methods.features import Features
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import PAIRS_AT_ONCE, slices
from apps.science.arrays import Arrays, Floats, Ints, reciprocal

_features: WeakKeyDictionary[Profiles, Features] = WeakKeyDictionary()


def probabilities(profiles: Profiles, model: Arrays, keys: Ints) -> Floats:
    """Each pair's chance of a first joint paper, whichever other pairs are asked about."""
    parts = [learners.predict(model, table) for table in _tables(profiles, keys)]
    return np.concatenate([np.empty(0), *parts]).astype(np.float32)


def drivers(profiles: Profiles, model: Arrays, keys: Ints) -> dict[str, float]:
    """Each family of evidence's share of what lifts or lowers these pairs' log-odds.

    The shares sum to 1, or are all 0 when there are no pairs.
    """
    features = _features_of(profiles)
    families = features.families(keys[:0])
    belongs = np.array(
        [[name in family for family in families.values()] for name in features.names]
    )
    moved = np.zeros(len(families))
    for table in _tables(profiles, keys):
        moved += np.abs(learners.contributions(model, table) @ belongs).sum(axis=0)
    return dict(zip(families, (moved * reciprocal(moved.sum())).tolist(), strict=True))


def _tables(profiles: Profiles, keys: Ints) -> Iterator[Floats]:
    features = _features_of(profiles)
    return (features.table(keys[part]) for part in slices(len(keys), PAIRS_AT_ONCE))


def _features_of(profiles: Profiles) -> Features:
    """Kept for as long as the profiles are, and no longer."""
    return _features.setdefault(profiles, Features(proxy(profiles)))
