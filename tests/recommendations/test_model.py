"""The default model's parts: its regression, its lessons and what it says of pairs."""

from dataclasses import replace
from math import log, sqrt

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from apps.recommendations.methods import candidates, learners, lessons, training
from apps.recommendations.methods.candidates import Search
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.features import Features
from apps.recommendations.methods.lessons import Lesson
from apps.recommendations.methods.linear import SWITCHES, Linear
from apps.recommendations.methods.model import drivers, probabilities
from apps.recommendations.methods.profiles import Profiles
from tests.recommendations.field import LABS, PAPERS, YEAR, quietly
from tests.snapshots import Paper, id_of, snapshot_of

FIELD = snapshot_of(PAPERS)
NAMES = [*SWITCHES, "likeness"]


def searched(snapshot):
    profiles = Profiles(Cohort.at(snapshot, YEAR))
    return profiles, Search(profiles).find(np.arange(profiles.cohort.size), np.arange(0))


@pytest.fixture(scope="module")
def model():
    return training.train(FIELD, YEAR, 0, quietly)


def test_the_prior_has_exactly_the_features_of_the_model():
    assert learners.shipped_prior().names == Features(Profiles(Cohort.at(FIELD, YEAR))).names


def test_a_pair_takes_the_slopes_of_its_cases():
    slopes = np.array([[0, 0, 3], [0, 0, 1], [0, 0, 2], [0, 0, 10], [0, 0, 20]])
    linear = Linear(NAMES, np.full(3, 2), np.ones(3), np.full(3, 0.5), slopes, -3)
    table = np.array([[0, 0, 6], [4, 0, 6], [0, 1, 6]])
    expected = (3 + np.array([11, 12, 21]) / 2) * (log(1 + 6 / 2) - 1) / 0.5 - 3
    assert linear.log_odds(table) == pytest.approx(expected)
    assert Linear.from_json(linear.to_json()).log_odds(table) == pytest.approx(expected)


def invented_examples():
    random = np.random.default_rng(0)
    table = np.column_stack([np.zeros((2000, 2)), random.exponential(size=2000)])
    return table, random.random(2000) < expit(table[:, 2] - 3), random.uniform(1, 2, 2000)


def test_from_a_blank_start_the_regression_agrees_with_scikit_learn():
    table, formed, weights = invented_examples()
    blank = Linear.blank(NAMES, table)
    ours = blank.corrected(table, formed, weights, np.zeros(2000, int), 100)
    scores = (np.log1p(table / blank.units) - blank.centres) / blank.spreads
    # Each row takes a slope and half of two adjustments, which eases the penalty on their sum.
    theirs = LogisticRegression(C=(1 + 2 / 4) / 100, tol=1e-8).fit(scores, formed, weights)
    assert ours.log_odds(table) == pytest.approx(theirs.decision_function(scores), abs=0.01)


def test_a_stiff_prior_keeps_its_slopes_and_takes_the_level_of_the_corpus():
    table, formed, weights = invented_examples()
    prior = replace(Linear.blank(NAMES, table), slopes=np.full((5, 3), -0.2))
    fitted = prior.corrected(table, formed, weights, np.zeros(2000, int), 1e8)
    assert fitted.slopes == pytest.approx(prior.slopes, abs=1e-4)
    assert weights @ expit(fitted.log_odds(table)) == pytest.approx(weights @ formed, rel=1e-3)


def test_the_pairs_of_one_paper_weigh_less_each():
    papers = [Paper(2016, [name]) for name in "ABCDE" * 2]
    snapshot = snapshot_of([*papers, Paper(2017, list("ABC")), Paper(2017, list("DE"))])
    lesson = Lesson.of(Cohort.at(snapshot, 2016), snapshot, 2017, np.random.default_rng(0))
    lone = 4 / (1 + sqrt(3))
    assert sorted(lesson.weights[lesson.formed]) == pytest.approx([lone / sqrt(3)] * 3 + [lone])
    assert lesson.weights[~lesson.formed] == pytest.approx([1 / 3] * 6)  # one year of three


def test_a_sample_of_unformed_pairs_stands_for_all_of_them(monkeypatch):
    monkeypatch.setattr(lessons, "UNFORMED_KEPT", 2000)
    profiles, keys = searched(FIELD)
    lesson = Lesson.of(profiles.cohort, FIELD, YEAR + 3, np.random.default_rng(0))
    assert len(lesson.formed) < len(keys) / 4
    assert lesson.weights.sum() == pytest.approx(len(keys), rel=0.1)


def test_a_corpus_with_plenty_of_examples_stops_going_back(monkeypatch):
    monkeypatch.setattr(training, "ENOUGH_MEMBERS", 300)
    monkeypatch.setattr(training, "ENOUGH_EXAMPLES", 20)
    assert len(training.lessons_before(FIELD, YEAR, 0, quietly)) == 2


def test_a_corpus_with_few_examples_leans_on_the_prior():
    early = [replace(paper, year=YEAR - 1, cites=()) for paper in PAPERS if paper.year < 2014]
    snapshot = snapshot_of([*early, Paper(YEAR, [LABS[5][0], LABS[7][0]])])
    model = training.train(snapshot, YEAR, 0, quietly)
    profiles, keys = searched(snapshot)
    best = keys[np.argsort(-probabilities(profiles, model, keys))[:100]]
    assert model["examples"] == 1
    assert (Features(profiles).columns(best)["shared_coauthors"] > 0).mean() > 0.9


def test_a_large_cohort_gets_a_narrow_search_that_still_serves_everyone(monkeypatch):
    monkeypatch.setattr(candidates, "PAIRS_WANTED", 1)
    monkeypatch.setattr(candidates, "HUBS", 0)
    profiles, keys = searched(FIELD)
    assert len(keys) <= 18 * profiles.cohort.size
    assert np.bincount(np.concatenate(profiles.cohort.members(keys))).min() >= 10


def test_a_probability_does_not_depend_on_the_other_pairs_asked_about(model):
    profiles, keys = searched(FIELD)
    some = np.random.default_rng(0).permutation(len(keys))[:777]
    apart = probabilities(Profiles(profiles.cohort), model, keys[some])
    np.testing.assert_array_equal(apart, probabilities(profiles, model, keys)[some])


def test_evidence_that_a_corpus_lacks_drives_nothing():
    bylines = snapshot_of([Paper(paper.year, paper.authors) for paper in PAPERS])
    profiles, keys = searched(bylines)
    shares = drivers(profiles, training.train(bylines, YEAR, 0, quietly), keys[::20])
    assert sum(shares.values()) == pytest.approx(1)
    assert {family for family, share in shares.items() if share < 1e-6} == {
        "Similar work",
        "Citations",
        "Institutions",
        "Countries",
    }


def test_subjects_join_people_who_share_no_word(monkeypatch):
    monkeypatch.setattr("apps.recommendations.methods.subjects.DIMENSIONS", 2)
    topics = [["rice", "paddy", "grain"], ["quark", "boson", "gluon"], ["verb", "noun", "tense"]]
    papers = [
        Paper(YEAR, [f"Guest {n}"], title=" ".join(words))
        for size, words in enumerate(topics)
        for n in range(4 + 3 * size)
    ]
    titles = {"Ana": "rice", "Bo": "paddy", "Cy": "quark"}
    papers += [Paper(YEAR, [name], title=title) for name, title in titles.items()] * 2
    profiles = Profiles(Cohort.at(snapshot_of(papers), YEAR))
    rows = [profiles.cohort.ids.tolist().index(id_of(name)) for name in titles]
    ana, bo, cy = profiles.subjects.directions[rows]
    assert ana @ bo == pytest.approx(1, abs=0.01)
    assert ana @ cy == pytest.approx(0, abs=0.01)
