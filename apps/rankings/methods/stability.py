"""How much a rank owes to chance, and how it has moved."""

from dataclasses import replace

import numpy as np

from apps.rankings.methods.network import Level, Network
from apps.rankings.methods.scores import UNRANKED, Scores, ranks
from apps.science.arrays import Ints
from apps.science.snapshot import UNKNOWN

REPLICATES = 100
COVERAGE = 0.9
HISTORY_YEARS, YEARS_BACK = 10, 3
SUBJECTS_AT_A_TIME = 50_000

Ranks = dict[Level, Ints]


def draw(papers: int, seed: int, replicate: int) -> Ints:
    """As many papers as there are, with replacement."""
    return np.sort(np.random.default_rng([seed, replicate]).integers(papers, size=papers))


def resampled_ranks(network: Network, measure: str, actual: Ranks, rows: Ints) -> Ranks:
    """The ranks, among those who have an `actual` one, if the corpus were these rows.

    A person or place left without papers falls to the end. A paper that was not drawn has no
    rank, since its own being there is not in doubt; one drawn twice competes with itself.
    """
    scores = Scores(network.take(rows))
    found: Ranks = {}
    for level, ranked in actual.items():
        drawn = scores.of(level, measure)
        if level is Level.PAPERS:
            found[level] = np.full_like(ranked, UNRANKED)
            found[level][rows] = ranks(drawn)
        else:
            drawn = drawn if measure == "impact" else np.nan_to_num(drawn)
            found[level] = ranks(np.where(ranked == UNRANKED, np.nan, drawn))
    return found


def interval(actual: Ints, replicates: list[Ints]) -> tuple[Ints, Ints]:
    """The middle COVERAGE of each subject's resampled ranks, widened to hold its actual one."""
    best, worst = actual.copy(), actual.copy()
    for start in range(0, len(actual), SUBJECTS_AT_A_TIME):
        some = slice(start, start + SUBJECTS_AT_A_TIME)
        drawn = np.sort(np.column_stack([each[some] for each in replicates]))
        missing, last = (drawn == UNRANKED).sum(axis=1), len(replicates) - 1
        tail = np.round((last + 1 - missing) * (1 - COVERAGE) / 2 - 0.25).astype(int)
        subjects = np.flatnonzero((missing <= last) & (actual[some] != UNRANKED))
        low, high = (drawn[subjects, place[subjects]] for place in (missing + tail, last - tail))
        best[start + subjects] = np.minimum(low, actual[start + subjects])
        worst[start + subjects] = np.maximum(high, actual[start + subjects])
    return best, worst


def history_years(network: Network) -> list[int]:
    """The last ones with a ranking. The final one stands for the ranking of all papers."""
    dated = network.years[network.years != UNKNOWN]
    if not len(dated):
        return []
    last = min(int(dated.max()), network.now + 1)
    return list(range(max(int(dated.min()), last - HISTORY_YEARS + 1), last + 1))


def ranks_in(year: int, network: Network, measure: str, levels: list[Level]) -> Ranks:
    """The ranks as they were at the end of a year, from its papers and earlier ones alone."""
    rows = np.flatnonzero((network.years != UNKNOWN) & (network.years <= year))
    past = network.take(rows)
    scores = Scores(
        replace(past, now=int(past.years.max()), times_cited=np.full(len(rows), UNKNOWN))
    )
    found = {level: scores.ranks(level, measure) for level in levels}
    if Level.PAPERS in found:
        everyone = np.full(len(network.years), UNRANKED, np.int32)
        everyone[rows] = found[Level.PAPERS]
        found[Level.PAPERS] = everyone
    return {level: each * (measure in scores.available) for level, each in found.items()}
