"""Papers by country, and joint papers by pair of countries."""

from dataclasses import dataclass

import numpy as np

from apps.science.arrays import Ints, Mask
from apps.science.snapshot import Snapshot


@dataclass(frozen=True)
class Flows:
    """Countries are columns of the snapshot. Full counting: a paper counts once in each."""

    papers: Ints  # of each country, written with or by a member
    a: Ints  # a member
    b: Ints
    joint_papers: Ints  # largest first


def country_flows(snapshot: Snapshot, members: Mask) -> Flows:
    """Every pair of countries that has a joint paper and includes a member."""
    countries = snapshot.paper_countries.astype(np.int64)
    countries = countries[np.flatnonzero(countries @ members)]
    joint = (countries.T @ countries).toarray()
    once = np.triu(np.ones_like(joint, bool), 1) | ~members[None, :]
    a, b = np.nonzero((joint > 0) & members[:, None] & once)
    order = np.argsort(-joint[a, b], kind="stable")
    return Flows(joint.diagonal(), a[order], b[order], joint[a, b][order])
