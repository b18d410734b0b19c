"""Training the stack on hidden links, and scoring pairs on the whole network."""

import numpy as np

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.published import stack
from apps.recommendations.methods.published.examples import examples_of
from apps.recommendations.methods.published.network import Network, kept_papers, people_on
from apps.science.arrays import Arrays, Floats, Ints, Mask
from apps.science.snapshot import Snapshot


def train(snapshot: Snapshot, year: int, members: list[str], seed: int) -> Arrays:
    """Learn from the papers up to `year`. Without `members` there is no regional filter.

    Raises `Refusal` where the filter leaves too few links.
    """
    examples = examples_of(Network.of(snapshot.until(year), members), seed)
    return stack.fit(examples.rows, examples.linked, seed) | {
        "members": np.array(sorted(members), str),
        "features": np.array(examples.features),
        "lowest": examples.lowest,
        "span": examples.span,
    }


def in_network(cohort: Cohort, model: Arrays) -> Mask:
    """Which of the cohort's people wrote a paper that passes the model's filter."""
    papers = kept_papers(cohort.past, model["members"].tolist())
    return np.isin(cohort.authors, people_on(cohort.past, papers))


def scores(cohort: Cohort, model: Arrays, keys: Ints) -> Floats:
    """Each pair's score from 0 to 1, and 0 where either person is outside the network.

    Negatives were sampled, so a score orders pairs and is not a probability.
    """
    a, b = cohort.members(keys)
    known = in_network(cohort, model)
    inside, result = known[a] & known[b], np.zeros(len(keys))
    if inside.any():
        network = Network.of(cohort.past, model["members"].tolist())
        place = np.searchsorted(network.people, cohort.authors)
        table = network.features(place[a[inside]], place[b[inside]], model["features"])
        rows, row_of = np.unique(table, axis=0, return_inverse=True)
        result[inside] = stack.predict(model, (rows - model["lowest"]) / model["span"])[row_of]
    return result
