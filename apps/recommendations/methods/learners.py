"""A logistic regression and boosted trees, blended, with the fitted model held as arrays."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import expit, logit

from apps.recommendations.methods.features import is_closeness
from apps.recommendations.methods.lessons import Lesson, pooled
from apps.recommendations.methods.linear import Linear
from apps.science.arrays import Arrays, Floats

if TYPE_CHECKING:
    import xgboost

PRIOR_FILE = Path(__file__).with_name("prior.json")  # written by benchmarks/links.py
# Both are large, since pairs form in clumps and so say less than their number suggests.
PRIOR_STIFFNESS = 3000
CORPUS_STIFFNESS = 1500
TREE_SHARE = 0.25
TREES = 150
TREE_SETTINGS = {
    "objective": "binary:logistic",
    "max_depth": 4,
    "eta": 0.05,
    "min_child_weight": 3,
    "lambda": 20,
    "subsample": 0.7,
    "colsample_bytree": 0.2,
    "max_bin": 32,
    "nthread": 1,  # sums in a fixed order, so the same trees on every machine size
}
# In later years, pairs above this chance formed less often than the learners expected.
BEND = logit(0.05)
SLOPE_ABOVE_BEND = 0.7


def shipped_prior() -> Linear:
    return Linear.from_json(PRIOR_FILE.read_text())


def fit_prior(lessons: list[Lesson]) -> Linear:
    """What the lessons of several corpora have in common, each at its own rate of new pairs."""
    table, formed, weights = pooled(lessons)
    groups = np.repeat(np.arange(len(lessons)), [len(lesson.formed) for lesson in lessons])
    blank = Linear.blank(lessons[0].names, table)
    return blank.corrected(table, formed, weights, groups, PRIOR_STIFFNESS)


def fit(lessons: list[Lesson], prior: Linear, seed: int) -> Arrays:
    """Learn from one corpus's lessons, in which both outcomes must be present."""
    import xgboost

    table, formed, weights = pooled(lessons)
    linear = prior.corrected(table, formed, weights, np.zeros(len(table), int), CORPUS_STIFFNESS)
    settings = TREE_SETTINGS | {
        "seed": seed,
        "base_score": np.average(formed, weights=weights),
        "monotone_constraints": tuple(int(is_closeness(name)) for name in prior.names),
    }
    booster = xgboost.train(
        settings, xgboost.DMatrix(table, formed, weight=weights, nthread=1), TREES
    )
    return linear.to_arrays() | {
        "ordinary": np.average(linear.logs(table), axis=0, weights=weights),
        "trees": np.frombuffer(booster.save_raw(), np.uint8),
    }


def predict(model: Arrays, table: Floats) -> Floats:
    """The probability for each row."""
    trees = _booster(model).inplace_predict(table, predict_type="margin")
    odds = TREE_SHARE * trees + (1 - TREE_SHARE) * Linear.from_arrays(model).log_odds(table)
    return expit(odds - (1 - SLOPE_ABOVE_BEND) * np.maximum(odds - BEND, 0))


def contributions(model: Arrays, table: Floats) -> Floats:
    """How far each feature moves each row's log-odds from those of an ordinary candidate."""
    import xgboost

    trees = _booster(model).predict(xgboost.DMatrix(table, nthread=1), pred_contribs=True)
    linear = replace(Linear.from_arrays(model), centres=model["ordinary"]).terms(table)
    return TREE_SHARE * trees[:, :-1] + (1 - TREE_SHARE) * linear


def _booster(model: Arrays) -> "xgboost.Booster":
    import xgboost

    return xgboost.Booster({"nthread": 1}, model_file=bytearray(model["trees"]))
