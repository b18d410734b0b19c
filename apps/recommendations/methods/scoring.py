"""Give each candidate pair its probability, one block of authors at a time."""

import numpy as np

from apps.recommendations.methods import learners
from apps.recommendations.methods.candidates import Search
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.features import Features
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import slices
from apps.science.arrays import Arrays
from apps.science.snapshot import Snapshot

# Every block builds all profiles again, so blocks are large and few.
AUTHORS_PER_BLOCK = 20_000
MOST_BLOCKS = 8
PAIRS_PER_TABLE = 100_000


def block_count(snapshot: Snapshot, year: int) -> int:
    """How many blocks are worth scoring apart: at least one."""
    return min(1 + Cohort.at(snapshot, year).size // AUTHORS_PER_BLOCK, MOST_BLOCKS)


def score_block(snapshot: Snapshot, year: int, model: Arrays, block: int, blocks: int) -> Arrays:
    """The `keys` and `probability` of the candidates of one block, numbered from 0.

    A pair found by two blocks has the same probability in both. An empty block gives no pairs.
    """
    return score(Profiles(Cohort.at(snapshot, year)), model, block, blocks)


def score(profiles: Profiles, model: Arrays, block: int = 0, blocks: int = 1) -> Arrays:
    members, countries = (np.arange(block, n, blocks) for n in profiles.cohort.countries.shape)
    keys = Search(profiles).find(members, countries)
    features = Features(profiles)
    probability = np.empty(len(keys), np.float32)
    for part in slices(len(keys), PAIRS_PER_TABLE):
        probability[part] = learners.predict(model, features.table(keys[part]))
    return {"keys": keys, "probability": probability}
