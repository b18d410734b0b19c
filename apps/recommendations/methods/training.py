"""Train the recommender on a corpus's own earlier years, starting from what others showed."""

from collections.abc import Callable

import numpy as np

from apps.recommendations.methods import learners
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.lessons import Lesson
from apps.science.arrays import Arrays
from apps.science.errors import Refusal
from apps.science.snapshot import Snapshot

Progress = Callable[[float, str], None]

# Most useful first. The two latest cut-offs have had under three years to play out, but they
# know the present best, and they let a short corpus be learnt from at all.
YEARS_BACK = (3, 1, 2, 4, 5)
# Either is enough: among many pairs watched, even a few that formed set the prior's level.
FEWEST_EXAMPLES = 20
FEWEST_WATCHED = 2000
# A large corpus stops going back once it has both of these.
ENOUGH_MEMBERS = 50_000
ENOUGH_EXAMPLES = 200


def train(snapshot: Snapshot, year: int, seed: int, progress: Progress) -> Arrays:
    """The model for predictions made at the end of `year`. It sees nothing later.

    Supervised link prediction: features at an earlier cut-off, outcomes from the years after
    it, pooled over several cut-offs. The design is ours; docs/methods/collaboration-model.md
    has it. Raises Refusal when the corpus holds too few first-time pairs to learn from.
    The model's `examples` is their number; with few, it rests mostly on the shipped prior.
    """
    lessons = lessons_before(snapshot, year, seed, progress)
    examples = _examples(lessons)
    watched = sum(len(lesson.formed) for lesson in lessons)
    if examples < (FEWEST_EXAMPLES if watched < FEWEST_WATCHED else 1):
        raise Refusal(_too_little_history(snapshot.until(year), year, examples))
    if all(lesson.formed.all() for lesson in lessons):
        raise Refusal(
            f"All {examples} possible pairs up to {year} went on to write together, "
            "so there is nothing to tell likely pairs from unlikely ones."
        )
    progress(len(YEARS_BACK) / (len(YEARS_BACK) + 1), "Fitting the model")
    return learners.fit(lessons, learners.shipped_prior(), seed) | {"examples": np.array(examples)}


def lessons_before(snapshot: Snapshot, year: int, seed: int, progress: Progress) -> list[Lesson]:
    past = snapshot.until(year)
    random = np.random.default_rng(seed)
    lessons, members = [], 0
    for step, back in enumerate(YEARS_BACK):
        progress(
            step / (len(YEARS_BACK) + 1), f"Learning from the pairs formed after {year - back}"
        )
        cohort = Cohort.at(past, year - back)
        if cohort.size > 1:
            lessons.append(Lesson.of(cohort, past, year, random))
        members += cohort.size
        if members >= ENOUGH_MEMBERS and _examples(lessons) >= ENOUGH_EXAMPLES:
            break
    return lessons


def _examples(lessons: list[Lesson]) -> int:
    return len(set().union(*(lesson.formed_ids for lesson in lessons)))


def _too_little_history(past: Snapshot, year: int, examples: int) -> str:
    return (
        f"There is too little history up to {year} to learn who starts working together "
        f"(papers: {past.paper_count:,}; years with papers: {len(np.unique(past.years))}; "
        f"usable first-time pairs of established authors: {examples}, "
        f"where {FEWEST_EXAMPLES} are needed)."
    )
