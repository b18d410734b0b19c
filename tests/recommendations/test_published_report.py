"""The published model's report, as it is stored and as it is shown."""

import json
from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from apps.corpus.models import Corpus
from apps.corpus.scope import Scope
from apps.recommendations.methods import published
from apps.recommendations.published_report import learner_rows, report_context
from tests.recommendations.test_methods import PAPERS, YEAR
from tests.snapshots import snapshot_of


@pytest.fixture(scope="module")
def report():
    """Of a corpus without venues."""
    snapshot = snapshot_of([replace(paper, venue="") for paper in PAPERS])
    return json.loads(json.dumps(published.report(snapshot, YEAR, [], 0), allow_nan=False))


def page(report):
    context = report_context(report) | {"learners_download": "/learners.", "scope": Scope(Corpus())}
    return render_to_string("recommendations/published_report.html", context)


def test_resampling_inside_folds_is_judged_on_the_same_real_rows_as_none(report):
    def tested(protocol):
        stack = report["protocols"][protocol]["stack"]
        linked = stack["true_positives"] + stack["false_negatives"]
        return linked, stack["true_negatives"] + stack["false_positives"]

    linked, rows = report["counts"]["positive_rows"], report["counts"]["rows"]
    assert report["counts"]["papers"] == sum(paper.year <= YEAR for paper in PAPERS)
    assert tested("no_resampling") == tested("smote_in_folds")
    assert tested("no_resampling") == pytest.approx((0.3 * linked, 0.3 * (rows - linked)), abs=1)
    assert tested("smote_before_split") == pytest.approx((0.3 * (rows - linked),) * 2, abs=1)


def test_the_table_has_a_row_for_each_protocol_and_learner_and_marks_the_leaky_ones(report):
    columns = learner_rows(report)
    assert " ".join(columns) == (
        "protocol learner accuracy precision recall f1 auc best_threshold "
        "true_positives false_positives false_negatives true_negatives"
    )
    assert ["leaks" in protocol for protocol in columns["protocol"]] == [False] * 10 + [True] * 5
    assert columns["learner"] == ["KNN", "SVM", "Decision tree", "XGBoost", "Stack"] * 3
    assert columns["auc"][6] == report["protocols"]["smote_in_folds"]["svm"]["auc"]


def test_the_page_answers_from_our_protocol_and_keeps_the_papers_apart(report):
    aucs = {"no_resampling": 0.111, "smote_in_folds": 0.222, "smote_before_split": 0.123}
    cells = {"true_positives": 7, "false_negatives": 2, "false_positives": 3, "true_negatives": 997}
    marked = {
        name: results | {"stack": results["stack"] | cells | {"auc": aucs[name]}}
        for name, results in report["protocols"].items()
    }
    ours, papers = page(report | {"protocols": marked}).split("For comparison only")
    assert "finds 7 of 9 co-author links" in ours
    assert "mistakes 3 of 1,000 unlinked pairs for links (AUC 0.222)" in ours
    assert "0.111 → 0.222" in ours
    assert 'href="/learners.csv"' in ours
    assert "leaks, and ranks nothing" in papers
    assert "this corpus gives 0.123" in papers


def test_a_feature_that_the_export_lacks_is_shown_as_never_varying(report):
    assert [f["feature"] for f in report["features"] if f["first"] is None] == [
        "journal_similarity"
    ]
    assert page(report).count("Never varies") == 1


def test_every_best_threshold_is_drawn_inside_the_chart(report):
    shown = report_context(report)["published"]["protocols"]
    for entry, protocol in zip(shown, ("no_resampling", "smote_in_folds"), strict=True):
        traces, layout = entry["chart"].figure.values()
        dots = [trace["x"] + trace["y"] for trace in traces if trace["mode"] == "markers"]
        assert dots == [figures["best_point"] for figures in report["protocols"][protocol].values()]
        assert all(x < layout["xaxis"]["range"][1] for x, _ in dots)
        assert all(y > layout["yaxis"]["range"][0] for _, y in dots)
