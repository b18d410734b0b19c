"""Train the recommender on a corpus's own earlier years."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from apps.recommendations.methods import learners
from apps.recommendations.methods.candidates import Search
from apps.recommendations.methods.cohort import HORIZON, Cohort
from apps.recommendations.methods.features import Features
from apps.recommendations.methods.profiles import Profiles
from apps.science.arrays import Arrays, Floats, Ints, Mask
from apps.science.errors import Refusal
from apps.science.snapshot import Snapshot

Progress = Callable[[float, str], None]

# The two latest cut-offs have had under three years to play out, but they know the present
# best, and they let a short corpus be learnt from at all.
YEARS_BACK = (1, 2, 3, 4, 5)
FEWEST_EXAMPLES = 20
# Per cut-off, so that fitting costs the same on any large corpus.
MOST_AUTHORS = 5000
MOST_UNFORMED = 12_000


@dataclass(frozen=True)
class Lesson:
    """The candidates of one earlier year, and what became of them."""

    table: Floats
    formed: Mask
    weights: Floats
    closeness_count: int
    formed_ids: set[tuple[int, int]]


def train(snapshot: Snapshot, year: int, seed: int, progress: Progress) -> Arrays:
    """The model for predictions made at the end of `year`. It sees nothing later.

    Supervised link prediction: features at an earlier cut-off, outcomes from the years after
    it, pooled over several cut-offs. The design is ours; docs/methods/recommendations.md has it.
    Raises Refusal when the corpus holds too few first-time pairs to learn from.
    """
    past = snapshot.until(year)
    random = np.random.default_rng(seed)
    lessons = []
    for step, back in enumerate(YEARS_BACK):
        progress(
            step / (len(YEARS_BACK) + 1), f"Learning from the pairs formed after {year - back}"
        )
        cohort = Cohort.at(past, year - back)
        if cohort.size > 1:
            lessons.append(_lesson(cohort, past, min(back, HORIZON), random))
    examples = len(set().union(*(lesson.formed_ids for lesson in lessons)))
    if examples < FEWEST_EXAMPLES:
        raise Refusal(_too_little_history(past, year, examples))
    if all(lesson.formed.all() for lesson in lessons):
        raise Refusal(
            f"All {examples} possible pairs up to {year} went on to write together, "
            "so there is nothing to tell likely pairs from unlikely ones."
        )
    progress(len(YEARS_BACK) / (len(YEARS_BACK) + 1), "Fitting the model")
    model = learners.fit(
        np.concatenate([lesson.table for lesson in lessons]),
        np.concatenate([lesson.formed for lesson in lessons]),
        np.concatenate([lesson.weights for lesson in lessons]),
        lessons[0].closeness_count,
        seed,
    )
    return model | {"examples": np.array(examples)}


def _lesson(cohort: Cohort, past: Snapshot, horizon: int, random: np.random.Generator) -> Lesson:
    profiles = Profiles(cohort)
    members = _sample(np.arange(cohort.size), MOST_AUTHORS, random)
    keys = Search(profiles).find(members, np.arange(0))
    hit = np.isin(keys, cohort.formed(past, cohort.year + horizon))
    formed, unformed = keys[hit], _sample(keys[~hit], MOST_UNFORMED, random)
    # An unformed pair stands for those left out, and for less if it was watched only briefly.
    weight = (~hit).sum() / max(len(unformed), 1) * horizon / HORIZON
    counts = [len(formed), len(unformed)]
    a, b = cohort.members(formed)
    features = Features(profiles)
    return Lesson(
        closeness_count=features.closeness_count,
        table=features.table(np.concatenate([formed, unformed])),
        formed=np.repeat([True, False], counts),
        weights=np.repeat([1, weight], counts),
        formed_ids=set(zip(cohort.ids[a].tolist(), cohort.ids[b].tolist(), strict=True)),
    )


def _sample(values: Ints, most: int, random: np.random.Generator) -> Ints:
    return np.sort(random.choice(values, min(most, len(values)), replace=False))


def _too_little_history(past: Snapshot, year: int, examples: int) -> str:
    return (
        f"There is too little history up to {year} to learn who starts working together "
        f"(papers: {past.paper_count:,}; years with papers: {len(np.unique(past.years))}; "
        f"usable first-time pairs of established authors: {examples}, "
        f"where {FEWEST_EXAMPLES} are needed)."
    )
