"""KNN, an SVM, a decision tree and XGBoost under logistic regression, at the libraries' defaults.

A fitted stack travels as plain arrays, since a pickle is unsafe to load and tied to one version.
"""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit

from apps.recommendations.methods.rows import slices
from apps.science.arrays import Arrays, Floats, Mask

FOLDS = 5
KERNEL_CELLS_AT_ONCE = 60_000  # small enough to stay in the processor's cache


def smote(seed: int) -> Any:
    from imblearn.over_sampling import SMOTE  # type: ignore[import-untyped]

    return SMOTE(random_state=seed)


def base_learners(seed: int) -> dict[str, Any]:
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier
    from xgboost import XGBClassifier

    return {
        "knn": KNeighborsClassifier(algorithm="kd_tree"),
        "svm": SVC(),  # gives the stack its margin; probabilities would cost five more fits
        "tree": DecisionTreeClassifier(random_state=seed),
        "xgboost": XGBClassifier(random_state=seed, n_jobs=1),
    }


def fit_stack(rows: Floats, linked: Mask, seed: int, *, resample: bool) -> Any:
    """scikit-learn's fitted stack. Resampling is a step of each learner's own fit, so the
    held-out folds, on which the regression weighs the learners, have only real rows.
    """
    from imblearn.pipeline import make_pipeline  # type: ignore[import-untyped]
    from sklearn.ensemble import StackingClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    learners = [
        (name, make_pipeline(smote(seed), learner) if resample else learner)
        for name, learner in base_learners(seed).items()
    ]
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    with threadpool_limits(1):
        return StackingClassifier(learners, LogisticRegression(), cv=folds).fit(rows, linked)


def fit(rows: Floats, linked: Mask, seed: int) -> Arrays:
    """The stack with resampling. KNN and the tree are quick to refit, so their rows are kept."""
    stack = fit_stack(rows, linked, seed, resample=True)
    svm, boosted = (stack.named_estimators_[name][-1] for name in ("svm", "xgboost"))
    balanced, labels = smote(seed).fit_resample(rows, linked)
    return {
        "seed": np.array(seed),
        "rows": balanced,
        "linked": labels,
        "support_vectors": svm.support_vectors_,
        "support_weights": svm.dual_coef_[0],
        "support_intercept": svm.intercept_,
        "gamma": np.array(1 / (balanced.shape[1] * balanced.var())),  # SVC's gamma="scale"
        "booster": np.frombuffer(boosted.get_booster().save_raw(), np.uint8),
        "weights": stack.final_estimator_.coef_[0],
        "intercept": stack.final_estimator_.intercept_,
    }


def predict(model: Arrays, rows: Floats) -> Floats:
    """What the fitted stack's `predict_proba` gives for a link, several times faster."""
    import xgboost

    learners = base_learners(int(model["seed"]))
    knn, tree = (
        learners[name].fit(model["rows"], model["linked"]).predict_proba(rows)[:, 1]
        for name in ("knn", "tree")
    )
    booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(model["booster"]))
    votes = np.column_stack([knn, _svm_margins(model, rows), tree, booster.inplace_predict(rows)])
    return expit((votes * model["weights"]).sum(axis=1) + model["intercept"])


def _svm_margins(model: Arrays, rows: Floats) -> Floats:
    vectors, margins = model["support_vectors"], np.empty(len(rows))
    # No matrix product: it may round a row differently according to its place in the table.
    for part in slices(len(rows), max(KERNEL_CELLS_AT_ONCE // len(vectors), 1)):
        kernel = cdist(rows[part], vectors, "sqeuclidean")
        kernel *= -model["gamma"]
        np.exp(kernel, out=kernel)
        kernel *= model["support_weights"]
        margins[part] = kernel.sum(axis=1)
    return margins + model["support_intercept"]
