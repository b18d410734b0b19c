"""Current influence: where the citations of the next few years are likely to go.

After AttRank: Kanellos, Vergoulis, Sacharidis, Dalamagas and Vassiliou, "Ranking papers by their
short-term scientific impact", 2021.
"""

from dataclasses import dataclass

import numpy as np

from apps.science.arrays import Floats, Ints, Matrix, reciprocal
from apps.science.snapshot import UNKNOWN
from apps.science.walks import pagerank

WALK, ATTENTION = 0.2, 0.5
CITATION_FADING, PAPER_FADING = 0.7, np.exp(-0.3)  # what is left after each year
MOST_GROUNDING = 5


@dataclass(frozen=True)
class Influence:
    """Each paper's score, and the two parts of it that do not come from the walk."""

    total: Floats
    attention: Floats
    recency: Floats


def current_influence(
    citations: Matrix, counted: Matrix, weight: float, years: Ints, now: int
) -> Influence:
    """s = 0.2 (walk along citations) + 0.5 (share of recent citations) + 0.3 (recency).

    AttRank counts the last three years' citations alike; here each fades with its age. Recency
    also grows with a paper's references inside the corpus: a new paper that builds on this
    literature is the likelier to be cited by it. Papers after `now` have age 0, and those without
    a year neither give attention nor have recency.

    Citations that are not `counted` stay out of the walk, and keep only `weight` of their share
    of attention, however many they are. Attention that no citation takes goes to recency.
    """
    dated, ages = years != UNKNOWN, np.maximum(now - years, 0)
    worth = CITATION_FADING**ages * dated
    cited, lesser = counted.T @ worth, (citations - counted).T @ worth
    lesser *= weight * reciprocal(cited.sum() + lesser.sum())
    attention = ATTENTION * (lesser + (1 - lesser.sum()) * cited * reciprocal(cited.sum()))
    references = weight * np.diff(citations.indptr) + (1 - weight) * np.diff(counted.indptr)
    grounding = 1 + references * len(years) * reciprocal(citations.nnz)
    fresh = PAPER_FADING**ages * dated * np.minimum(grounding, MOST_GROUNDING)
    recency = (1 - WALK - attention.sum()) * fresh * reciprocal(fresh.sum())
    jump_to = (attention + recency) / (1 - WALK) if dated.any() else None
    return Influence(pagerank(counted, WALK, jump_to), attention, recency)
