"""Training, scoring and evaluating the published model."""

import json
from dataclasses import replace
from functools import wraps

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from sklearn.svm import SVC

from apps.corpus.snapshots import load_snapshot
from apps.recommendations.methods import published
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.published import evaluation, stack
from apps.recommendations.methods.published.examples import examples_of
from apps.recommendations.methods.published.network import Network
from apps.science.errors import Refusal
from tests.exports import ingest
from tests.recommendations.field import PAPERS, YEAR, saved
from tests.shared import SHARED, real_exports
from tests.snapshots import Paper, id_of, snapshot_of

SNAPSHOT = snapshot_of(PAPERS)
COHORT = Cohort.at(SNAPSHOT, YEAR)
KEYS = COHORT.keys(*np.triu_indices(COHORT.size, 1))


@pytest.fixture(scope="module")
def model():
    return saved(published.train(SNAPSHOT, YEAR, [], 0))


@pytest.fixture(scope="module")
def examples():
    return examples_of(Network.of(COHORT.past, []), 0)


def test_scores_equal_scikit_learns_own_prediction_on_the_whole_network(model, examples):
    fitted = stack.fit_stack(examples.rows, examples.linked, 0, resample=True)
    network, keys = Network.of(COHORT.past, []), KEYS[::7]
    assert network.size == COHORT.past.author_count  # so both number people alike
    table = network.features(*COHORT.authors[np.array(COHORT.members(keys))], examples.features)
    expected = fitted.predict_proba((table - examples.lowest) / examples.span)[:, 1]
    assert np.ptp(expected) > 0.5
    np.testing.assert_allclose(published.scores(COHORT, model, keys), expected, atol=1e-9)


def test_a_score_does_not_depend_on_the_other_keys(model):
    together = published.scores(COHORT, model, KEYS)
    for chosen in (slice(None, None, -13), slice(5, 6), slice(0)):
        assert published.scores(COHORT, model, KEYS[chosen]).tolist() == together[chosen].tolist()


def test_nothing_after_the_cut_off_matters(model):
    past = [replace(paper, cites=()) for paper in PAPERS if paper.year <= YEAR]
    later = Paper(YEAR + 1, ["Aaron", "Hermit", "P3x3"], "FR", "New", ["biograph"], "J0")
    other = snapshot_of([*past, later])
    found = published.scores(Cohort.at(other, YEAR), published.train(other, YEAR, [], 0), KEYS)
    assert found.tolist() == published.scores(COHORT, model, KEYS).tolist()


def test_a_regional_model_sees_only_regional_papers_and_scores_outsiders_zero():
    regional = [replace(paper, countries="IN NP") for paper in PAPERS]
    outside = [Paper(2016, ["Abroad", "P3x3", "P9x3"], "IN NP DE")] * 2
    snapshot = snapshot_of(regional + outside)
    model, cohort = (
        saved(published.train(snapshot, YEAR, ["IN", "NP"], 0)),
        Cohort.at(snapshot, YEAR),
    )
    known = published.in_network(cohort, model)
    assert cohort.ids[~known].tolist() == [id_of("Abroad")]
    a, b = np.triu_indices(cohort.size, 1)
    found = published.scores(cohort, model, cohort.keys(a, b))
    assert ((found > 0) == (known[a] & known[b])).all()
    assert model["rows"].tolist() == published.train(SNAPSHOT, YEAR, [], 0)["rows"].tolist()


@pytest.mark.parametrize("work", [published.train, published.report])
@pytest.mark.parametrize(("year", "members"), [(YEAR, ["BT", "MV"]), (1990, [])])
def test_a_group_or_a_year_without_joint_papers_is_refused(work, year, members):
    with pytest.raises(Refusal, match="give 0"):
        work(SNAPSHOT, year, members, 0)


@pytest.mark.parametrize(
    ("protocol", "trains_on_synthetic", "tests_on_synthetic"),
    [("no_resampling", 0, 0), ("smote_in_folds", 6, 0), ("smote_before_split", 6, 6)],
)
def test_only_the_papers_protocol_lets_synthetic_rows_into_held_out_folds(
    monkeypatch, examples, protocol, trains_on_synthetic, tests_on_synthetic
):
    """Five validation folds and the test rows, as one of the learners sees them."""
    real = set(map(tuple, examples.rows))
    seen = {"fit": [], "decision_function": []}

    def watch(name, method):
        @wraps(method)
        def watched(self, rows, *labels):
            seen[name].append(not real.issuperset(map(tuple, rows)))
            return method(self, rows, *labels)

        monkeypatch.setattr(SVC, name, watched)

    for name in seen:
        watch(name, getattr(SVC, name))
    evaluation.evaluate(examples.rows, examples.linked, protocol, 0)
    assert [len(calls) for calls in seen.values()] == [6, 6]
    assert [sum(calls) for calls in seen.values()] == [trains_on_synthetic, tests_on_synthetic]


def test_the_ranking_model_never_resamples_a_resampled_table(monkeypatch, examples):
    given, resample = [], SMOTE.fit_resample

    def watched(self, rows, labels):
        given.append(len(rows))
        return resample(self, rows, labels)

    monkeypatch.setattr(SMOTE, "fit_resample", watched)
    published.train(SNAPSHOT, YEAR, [], 0)
    shares = [round(count / len(examples.rows), 2) for count in given]
    assert set(shares) == {0.8, 1}
    assert shares.count(0.8) == 4 * 5  # each learner in each fold


def test_figures_match_values_worked_by_hand():
    truth = np.array([1, 1, 0, 1, 1, 0, 0, 0, 0, 0], bool)
    found = evaluation.figures(truth, np.array([0.9, 0.8, 0.7, 0.4, 0.35, 0.3, 0.2, 0.2, 0.1, 0]))
    assert found.pop("roc") == [
        [0, 0],
        [0, 0.25],
        [0, 0.5],
        [0.1667, 0.5],
        [0.1667, 1],
        [0.3333, 1],
        [0.6667, 1],
        [1, 1],
    ]
    assert found.pop("best_point") == [0.1667, 1]
    assert found == pytest.approx(
        {
            "accuracy": 0.7,
            "precision": 2 / 3,
            "recall": 1 / 2,
            "f1": 4 / 7,
            "auc": 22 / 24,
            "best_threshold": 0.35,
            "true_positives": 2,
            "false_positives": 1,
            "false_negatives": 2,
            "true_negatives": 5,
        }
    )


def test_a_long_curve_is_thinned_and_keeps_its_ends_and_its_best_point():
    random = np.random.default_rng(0)
    truth = random.random(5000) < 0.3
    found = evaluation.figures(truth, (truth + random.normal(5, 1, 5000)) / 10)
    assert 50 < len(found["roc"]) <= 61
    assert all(point in found["roc"] for point in ([0, 0], [1, 1], found["best_point"]))


@real_exports
def test_the_papers_protocol_reproduces_its_auc_on_a_real_corpus(corpus):
    ingest(corpus, (SHARED / "corpora" / "wos-tropmed-belgium.zip").read_bytes())
    corpus.refresh_from_db()
    report = published.report(load_snapshot(corpus, corpus.version), 2017, [], 0)
    stored = json.loads(json.dumps(report, allow_nan=False))
    assert stored["protocols"]["smote_before_split"]["stack"]["auc"] >= 0.98
