"""The published model's stored report, as a sentence, tables and charts."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from apps.recommendations.methods.published.collinearity import LIMIT
from apps.ui.charts import AXIS, INK, PALETTE, QUIET, Chart, figure, hover

Report = Mapping[str, Any]

BEFORE, AFTER, LEAKY = "no_resampling", "smote_in_folds", "smote_before_split"
PROTOCOLS = {
    BEFORE: "No resampling",
    AFTER: "SMOTE inside training folds",
    LEAKY: "SMOTE before the split (the paper's protocol; leaks)",
}
LEARNERS = {
    "knn": "KNN",
    "svm": "SVM",
    "tree": "Decision tree",
    "xgboost": "XGBoost",
    "stack": "Stack",
}
RATES = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "auc": "AUC",
    "best_threshold": "Best threshold",
}
CELLS = {
    "true_positives": "True positives",
    "false_positives": "False positives",
    "false_negatives": "False negatives",
    "true_negatives": "True negatives",
}
FEATURES = {
    "common_neighbours": "Common neighbours",
    "jaccard": "Jaccard",
    "adamic_adar": "Adamic-Adar",
    "preferential_attachment": "Preferential attachment",
    "journal_similarity": "Journal similarity",
    "keyword_similarity": "Keyword similarity",
}


def learner_rows(report: Report) -> dict[str, list[Any]]:
    """The columns of a table with a row for each protocol and learner."""
    rows = [(protocol, learner) for protocol in PROTOCOLS for learner in LEARNERS]
    return {
        "protocol": [PROTOCOLS[protocol] for protocol, _ in rows],
        "learner": [LEARNERS[learner] for _, learner in rows],
    } | {
        column: [report["protocols"][protocol][learner][column] for protocol, learner in rows]
        for column in RATES | CELLS
    }


def report_context(report: Report) -> dict[str, Any]:
    """What `recommendations/published_report.html` reads, under the one name `published`."""
    results = report["protocols"]
    reach = _reach(results[BEFORE], results[AFTER])
    return {
        "published": {
            "year": report["year"],
            "regional": bool(report["members"]),
            "counts": report["counts"],
            "answer": _answer(results[AFTER]["stack"]),
            "rates": _table(RATES, ".3f", results[BEFORE], results[AFTER]),
            "cells": _table(CELLS, ",", results[BEFORE], results[AFTER]),
            "protocols": [
                {"chart": _roc_chart(name, results[name], reach), "stack": results[name]["stack"]}
                for name in (BEFORE, AFTER)
            ],
            "features": [
                entry | {"label": FEATURES[entry["feature"]]} for entry in report["features"]
            ],
            "inflation_limit": LIMIT,
            "leaky": {
                "rates": _table(RATES, ".3f", results[LEAKY]),
                "stack": results[LEAKY]["stack"],
            },
        }
    }


def _answer(stack: Report) -> str:
    found, alarms = stack["true_positives"], stack["false_positives"]
    return (
        f"It finds {found:,} of {found + stack['false_negatives']:,} "
        f"co-author links that were hidden from it, and mistakes {alarms:,} of "
        f"{alarms + stack['true_negatives']:,} unlinked pairs for links (AUC {stack['auc']:.3f})."
    )


def _table(columns: dict[str, str], style: str, *protocols: Report) -> dict[str, Any]:
    """A row for each learner. With two protocols, a cell reads "before → after"."""
    rows = {
        name: {
            label: " → ".join(format(results[learner][column], style) for results in protocols)
            for column, label in columns.items()
        }
        for learner, name in LEARNERS.items()
    }
    return {"headings": list(columns.values()), "rows": rows}


def _reach(*protocols: Report) -> float:
    """How far from the top left corner to draw: good curves differ only there."""
    points = [figures["best_point"] for results in protocols for figures in results.values()]
    furthest = max(max(false_rate, 1 - true_rate) for false_rate, true_rate in points)
    return min(max(ceil(20 * furthest), 1) / 10, 1)


def _roc_chart(protocol: str, results: Report, reach: float) -> Chart:
    traces = []
    for (learner, name), colour in zip(LEARNERS.items(), (*PALETTE[:4], INK), strict=True):
        figures = results[learner]
        false_rates, true_rates = map(list, zip(*figures["roc"], strict=True))
        best_x, best_y = figures["best_point"]
        curve = {
            "x": false_rates,
            "y": true_rates,
            "mode": "lines",
            "line": {"color": colour, "width": 2.5 if learner == "stack" else 1.5},
            "hoverinfo": "skip",
        }
        notes = (f"{RATES[rate]} {figures[rate]:.3f}" for rate in ("best_threshold", "auc"))
        dot = {
            "x": [best_x],
            "y": [best_y],
            "mode": "markers",
            "marker": {"color": colour, "size": 9, "line": {"color": "white", "width": 1}},
            "hovertext": hover(name, *notes),
            "hoverinfo": "text",
            "showlegend": False,
        }
        traces += [{"type": "scatter", "name": name, "legendgroup": name} | t for t in (curve, dot)]
    edge = reach / 40
    curves = figure(
        traces,
        xaxis=_axis("Unlinked pairs mistaken", -edge, reach),
        yaxis=_axis("Hidden links found", 1 - reach, 1 + edge),
        showlegend=True,
    )
    zoom = " Only the top left corner is shown." if reach < 1 else ""
    caption = f"Each dot is a learner's best threshold.{zoom}"
    return Chart(f"roc-{protocol}", f"ROC: {PROTOCOLS[protocol]}", caption, curves)


def _axis(title: str, low: float, high: float) -> dict[str, Any]:
    label = {"text": title, "font": {"size": 13, "color": QUIET}, "standoff": 10}
    return AXIS | {"title": label, "range": [low, high], "tickformat": ".0%"}
