"""Examples to learn from: the candidate pairs of an earlier year, and what became of them."""

from dataclasses import dataclass

import numpy as np

from apps.recommendations.methods.candidates import Search
from apps.recommendations.methods.cohort import HORIZON, Cohort
from apps.recommendations.methods.features import Features
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import pair_dots
from apps.science.arrays import Floats, Ints, Mask
from apps.science.snapshot import Snapshot

# Per lesson, so that fitting costs the same on any large corpus.
MOST_AUTHORS = 5000
UNFORMED_KEPT = 15_000


@dataclass(frozen=True, eq=False)
class Lesson:
    """A row per pair: every candidate that formed, and a weighted sample of the rest."""

    names: list[str]
    table: Floats
    formed: Mask
    weights: Floats
    formed_ids: set[tuple[int, int]]

    @classmethod
    def of(
        cls, cohort: Cohort, later: Snapshot, until: int, random: np.random.Generator
    ) -> "Lesson":
        """Outcomes are read from `later`, for three years or up to `until`."""
        profiles, years = Profiles(cohort), min(until - cohort.year, HORIZON)
        members = np.sort(random.permutation(cohort.size)[:MOST_AUTHORS])
        keys = Search(profiles).find(members, np.arange(0))
        hit = np.isin(keys, cohort.formed(later, cohort.year + years))
        formed = keys[hit]
        unformed, stands_for = _sample(profiles, keys[~hit], random)
        a, b = cohort.members(formed)
        features = Features(profiles)
        return cls(
            names=features.names,
            table=features.table(np.concatenate([formed, unformed])),
            formed=np.repeat([True, False], [len(formed), len(unformed)]),
            # A pair that has not formed says less if it was watched only briefly.
            weights=np.append(_by_event(cohort, later, formed), stands_for * years / HORIZON),
            formed_ids=set(zip(cohort.ids[a].tolist(), cohort.ids[b].tolist(), strict=True)),
        )


def pooled(lessons: list[Lesson]) -> tuple[Floats, Mask, Floats]:
    """The rows, outcomes and weights of all the lessons."""
    return (
        np.concatenate([lesson.table for lesson in lessons]),
        np.concatenate([lesson.formed for lesson in lessons]),
        np.concatenate([lesson.weights for lesson in lessons]),
    )


def _sample(profiles: Profiles, keys: Ints, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Some of the pairs, and how many each stands for.

    Promising pairs are kept more often, since the top of a list is decided among them.
    """
    a, b = profiles.cohort.members(keys)
    near = sum(
        pair_dots(rows, rows, a, b) for rows in (profiles.network.circle, profiles.title_words)
    )
    promise = (near + 0.05) * np.sqrt(profiles.activity[a] * profiles.activity[b])
    chance = np.minimum(1, UNFORMED_KEPT * promise / promise.sum())
    kept = random.random(len(keys)) < chance
    return keys[kept], 1 / chance[kept]


def _by_event(cohort: Cohort, later: Snapshot, formed: Ints) -> Floats:
    """Weights with a mean of 1, lower for the many pairs that a single paper brings about."""
    if not len(formed):
        return np.empty(0)
    after = np.flatnonzero(later.years > cohort.year)
    papers = cohort.papers_among(later.small_team_authors[after], later.author_ids)
    a, b = cohort.members(formed)
    joint = papers[a].multiply(papers[b])
    firsts = joint.indices[joint.indptr[:-1]]
    weights = np.bincount(firsts)[firsts] ** -0.5
    return weights / weights.mean()
