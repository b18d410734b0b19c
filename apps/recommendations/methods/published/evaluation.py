"""The study's own test: how well each learner tells hidden links from unlinked pairs."""

from dataclasses import asdict
from typing import Any

import numpy as np
from scipy.special import expit

from apps.recommendations.methods.published.examples import examples_of
from apps.recommendations.methods.published.network import Network
from apps.recommendations.methods.published.stack import fit_stack, smote
from apps.science.arrays import Floats, Mask
from apps.science.snapshot import Snapshot

TEST_SHARE = 0.3
CURVE_POINTS = 60
# "smote_before_split" is the paper's own protocol. It tests on rows made from its training rows.
PROTOCOLS = ("no_resampling", "smote_in_folds", "smote_before_split")


def report(snapshot: Snapshot, year: int, members: list[str], seed: int) -> dict[str, Any]:
    """Counts, inflation factors, and figures by protocol and learner, ready for JSON.

    It uses the rows that `train` uses, and refuses when that does.
    """
    examples = examples_of(Network.of(snapshot.until(year), members), seed)
    return {
        "year": year,
        "members": sorted(members),
        "counts": examples.counts,
        "features": [asdict(entry) for entry in examples.inflation],
        "protocols": {
            protocol: evaluate(examples.rows, examples.linked, protocol, seed)
            for protocol in PROTOCOLS
        },
    }


def evaluate(rows: Floats, linked: Mask, protocol: str, seed: int) -> dict[str, dict[str, Any]]:
    """The figures of the four learners and the stack, on 30% of the rows."""
    from sklearn.model_selection import train_test_split

    if protocol == "smote_before_split":
        rows, linked = smote(seed).fit_resample(rows, linked)
    seen, unseen, labels, truth = train_test_split(
        rows, linked, test_size=TEST_SHARE, stratify=linked, random_state=seed
    )
    stack = fit_stack(seen, labels, seed, resample=protocol == "smote_in_folds")
    votes = stack.transform(unseen)
    by_learner = dict(zip(stack.named_estimators_, votes.T, strict=True))
    by_learner["svm"] = expit(by_learner["svm"])  # so that 0.5 is every learner's boundary
    by_learner["stack"] = stack.final_estimator_.predict_proba(votes)[:, 1]
    return {name: figures(truth, scores) for name, scores in by_learner.items()}


def figures(truth: Mask, scores: Floats) -> dict[str, Any]:
    """Counts and rates for "linked if over 0.5", and the ROC curve.

    The best threshold is the score from which the true positive rate most exceeds the false
    positive rate (Youden's J).
    """
    from sklearn import metrics

    called = scores > 0.5
    confusion = metrics.confusion_matrix(truth, called).ravel().tolist()
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        truth, called, average="binary", zero_division=0
    )
    false_rates, true_rates, thresholds = metrics.roc_curve(truth, scores)
    best = 1 + np.argmax((true_rates - false_rates)[1:])  # the first threshold is infinite
    # Even steps along the curve, which keeps its corner however sharp that is.
    steps = np.searchsorted(false_rates + true_rates, np.linspace(0, 2, CURVE_POINTS))
    curve = np.column_stack([false_rates, true_rates]).round(4)
    cells = ("true_negatives", "false_positives", "false_negatives", "true_positives")
    return {
        "accuracy": float(np.mean(called == truth)),
        "precision": float(precision),
        "recall": float(recall),
        "f1": float(f1),
        "auc": float(metrics.auc(false_rates, true_rates)),
        "best_threshold": float(thresholds[best]),
        **dict(zip(cells, confusion, strict=True)),
        "roc": curve[np.union1d(steps, best)].tolist(),  # [false positive rate, true positive rate]
        "best_point": curve[best].tolist(),
    }
