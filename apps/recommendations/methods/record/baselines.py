"""The simple rules that a model has to beat."""

from dataclasses import dataclass

import numpy as np

from apps.recommendations.methods.acquaintance import are_strangers
from apps.recommendations.methods.cohort import HORIZON, Cohort
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.record.lists import DEEPEST, Lists, PairList
from apps.recommendations.methods.rows import compact, row_of_cells
from apps.science.arrays import Floats, Ints

PAIRS_HELD = 3_000_000


@dataclass(frozen=True, eq=False)
class Ranking:
    """One method's pairs, the best first."""

    keys: Ints
    chances: Floats | None  # what the method says of each, where it says anything

    @classmethod
    def by(cls, scores: Floats, keys: Ints, seed: int) -> "Ranking":
        shuffled = np.random.default_rng(seed).permutation(len(keys))  # ties fall at random
        order = shuffled[np.argsort(-scores[shuffled], kind="stable")]
        return cls(keys[order], scores[order])


def baselines(lists: Lists, seed: int) -> tuple[Ranking, dict[PairList, float]]:
    """Adamic and Adar's ranking (Social Networks 25, 2003), and each list's chance of any pair.

    Neither rule has probabilities of its own, so both promise what came true of them in the
    three years before: Adamic-Adar by an isotonic fit to its scores.
    """
    from sklearn.isotonic import IsotonicRegression

    now = lists.cohort
    keys, scores = _adamic_adar(lists, seed)
    before = Lists(Cohort.at(now.past, now.year - HORIZON), lists.groups)
    formed = before.cohort.formed(now.past, now.year)
    happened, possible = before.admitted(formed), before.possible()
    rates = {each: len(happened[each]) / possible[each] for each in lists if possible[each]}
    earlier_keys, earlier_scores = _adamic_adar(before, seed)
    if not (len(keys) and len(earlier_keys)):
        return Ranking(keys, None), rates
    curve = IsotonicRegression(out_of_bounds="clip")
    curve.fit(earlier_scores, np.isin(earlier_keys, formed))
    return Ranking(keys, curve.predict(scores)), rates


def _adamic_adar(lists: Lists, seed: int) -> tuple[Ints, Floats]:
    """The pairs that head any of the lists, best first, from all with a shared co-author."""
    cohort, random = lists.cohort, np.random.default_rng(seed)
    profiles = Profiles(cohort)
    known_to = compact(profiles.coauthors.T)
    held: list[tuple[Ints, Floats]] = [(np.empty(0, np.int64), np.empty(0))]
    for members in cohort.batches():
        found = cohort.without_ruled_out(profiles.adamic_adar[members] @ known_to, members)
        a, b = members[row_of_cells(found)], found.indices
        once = a < b
        jitter = 1 + 1e-6 * random.random(once.sum())  # ties fall at random
        held.append((cohort.keys(a[once], b[once]), found.data[once] * jitter))
        if sum(len(keys) for keys, _ in held) > PAIRS_HELD:
            held = [_heads(lists, held)]
    keys, scores = _heads(lists, held)
    eligible = are_strangers(cohort, *cohort.members(keys))  # the rule that the models keep to
    return keys[eligible], scores[eligible]


def _heads(lists: Lists, held: list[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    keys, scores = (np.concatenate(column) for column in zip(*held, strict=True))
    order = np.argsort(-scores, kind="stable")
    heads = order[np.unique(np.concatenate([*lists.admitted(keys[order], DEEPEST).values()]))]
    return keys[heads], scores[heads]
