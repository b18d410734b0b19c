"""Logistic regression and boosted trees, averaged, with the fitted model held as arrays."""

import numpy as np
from scipy.special import expit

from apps.science.arrays import Arrays, Floats, Mask

INVERSE_PENALTY = 0.002  # scikit-learn's C: small, since a corpus may have only dozens of new pairs
TREES = 150
TREE_SETTINGS = {
    "objective": "binary:logistic",
    "max_depth": 4,
    "eta": 0.05,
    "min_child_weight": 3,
    "lambda": 20,
    "subsample": 0.7,
    "colsample_bytree": 0.4,
    "max_bin": 32,
    "nthread": 1,  # sums in a fixed order, so the same trees on every machine size
}


def fit(table: Floats, formed: Mask, weights: Floats, rising: int, seed: int) -> Arrays:
    """Learn from a row of features per pair. Both outcomes must be present.

    The trees may only rise with the first `rising` features, which steadies them on few examples.
    """
    import xgboost
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    # Features differ in scale by orders of magnitude, so each has its own unit inside the log.
    units = 0.4 * np.array([np.median(c[c > 0]) if c.any() else 1 for c in table.T])
    logs = _logs(table, units)
    centre, spread = logs.mean(axis=0), np.maximum(logs.std(axis=0), 0.1)
    with threadpool_limits(1):
        linear = LogisticRegression(C=INVERSE_PENALTY, solver="newton-cholesky", tol=1e-6)
        linear.fit((logs - centre) / spread, formed, sample_weight=weights)
    slopes = linear.coef_[0] / spread
    settings = TREE_SETTINGS | {
        "seed": seed,
        "base_score": np.average(formed, weights=weights),
        "monotone_constraints": (1,) * rising + (0,) * (table.shape[1] - rising),
    }
    booster = xgboost.train(
        settings, xgboost.DMatrix(table, formed, weight=weights, nthread=1), TREES
    )
    return {
        "units": units,
        "centre": centre,
        "slopes": slopes,
        "intercept": linear.intercept_ - (slopes * centre).sum(),
        "trees": np.frombuffer(booster.save_raw(), np.uint8),
    }


def predict(model: Arrays, table: Floats) -> Floats:
    """The probability for each row, from the mean of the two learners' log-odds."""
    import xgboost

    booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(model["trees"]))
    trees = booster.inplace_predict(table, predict_type="margin")
    # A matrix product may round a row differently according to its place in the table.
    linear = (_logs(table, model["units"]) * model["slopes"]).sum(axis=1) + model["intercept"]
    return expit((linear + trees) / 2)


def contributions(model: Arrays, table: Floats) -> Floats:
    """How far each feature moves each row's log-odds from those of an ordinary candidate."""
    import xgboost

    booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(model["trees"]))
    trees = booster.predict(xgboost.DMatrix(table, nthread=1), pred_contribs=True)[:, :-1]
    return ((_logs(table, model["units"]) - model["centre"]) * model["slopes"] + trees) / 2


def _logs(table: Floats, units: Floats) -> Floats:
    return np.log1p(table.astype(float) / units)
