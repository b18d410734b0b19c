"""Reasons, fit and who counts as a stranger, against values worked by hand."""

import numpy as np
import pytest

from apps.recommendations.methods.acquaintance import are_strangers
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.namesakes import Marks
from apps.recommendations.methods.scoring import Block, reasons_for
from apps.science.snapshot import UNKNOWN
from tests.snapshots import Paper, id_of, snapshot_of

PAPERS = [
    Paper(2019, ["Ana", "Cy"], keywords=["rice", "soil"]),
    Paper(2020, ["Bo", "Cy", "Di"], keywords=["rice"], cites=[0]),
    Paper(2020, ["Ana"], keywords=["rice", "soil", "salt"], cites=[1, 3]),
    Paper(2018, ["Bo"], keywords=["soil", "salt"]),
    Paper(2020, ["Di"], keywords=["rice"]),
]


def ana_and_bo(papers):
    snapshot = snapshot_of(papers)
    block = Block(snapshot, Cohort.at(snapshot, 2020))
    listed = block.listed(np.full(len(block.candidates), 0.25), are_probabilities=True)
    listed |= reasons_for(snapshot, block.cohort, listed["keys"])
    for row, both in enumerate(zip(*block.cohort.members(listed["keys"]), strict=True)):
        if (ids := block.cohort.ids[list(both)].tolist()) and {*ids} == {id_of("Ana"), id_of("Bo")}:
            found = {name: values[row].tolist() for name, values in listed.items()}
            words = [snapshot.text().keywords[k] for k in found["keywords"]]
            return found | {"keywords": words, "ana_first": ids[0] == id_of("Ana")}
    return None


def test_the_rarest_shared_keyword_comes_first():
    assert ana_and_bo(PAPERS)["keywords"] == ["salt", "soil", "rice"]


def test_citations_are_counted_each_way():
    pair = ana_and_bo(PAPERS)
    assert pair["citations"] == ([2, 1] if pair["ana_first"] else [1, 2])


def test_the_go_between_has_the_strongest_ties_to_both():
    assert ana_and_bo(PAPERS)["go_between"] == id_of("Cy")
    closer = [Paper(2020, ["Ana", "Ed"]), Paper(2020, ["Bo", "Ed"])]
    assert ana_and_bo(PAPERS + closer)["go_between"] == id_of("Ed")


@pytest.mark.parametrize("year", [2021, UNKNOWN])
def test_a_joint_paper_that_the_model_cannot_see_rules_a_pair_out(year):
    assert ana_and_bo([*PAPERS, Paper(year, ["Ana", "Cy"])])
    assert ana_and_bo([*PAPERS, Paper(year, ["Ana", "Bo"])]) is None


def test_a_go_between_of_the_unfinished_year_takes_a_pair_off_the_untapped_list():
    alike = [Paper(2020, [name], keywords=["rice"]) for name in ["Ana", "Bo"] * 3]
    assert ana_and_bo(alike)["untapped"] == pytest.approx(3 / 6 * (1 - 0.25))
    pair = ana_and_bo([*alike, Paper(2021, ["Ana", "Ed"]), Paper(2021, ["Bo", "Ed"])])
    assert (pair["untapped"], pair["go_between"]) == (0, id_of("Ed"))


@pytest.mark.parametrize(
    ("coauthor", "stranger", "doubtful"),
    [
        ("Li#1", "Li#Yan", True),
        ("Li#Yan", "Li#1", True),
        ("Li#Yan1", "Li#Yan2", True),
        ("Li#1", "Li#2", True),
        ("Li#Yan", "Li#Yu", False),
        ("Li#Yan", "Wu#Yan", False),
    ],
)
def test_the_namesake_of_a_coauthor_is_not_a_stranger(coauthor, stranger, doubtful):
    snapshot = snapshot_of([Paper(2020, ["Ana", coauthor]), Paper(2020, [stranger])] * 2)
    strangers = are_strangers(Cohort.at(snapshot, 2020), np.array([0, 2]), np.array([2, 0]))
    assert strangers.tolist() == [not doubtful] * 2


@pytest.mark.parametrize(
    ("one", "other", "may_be_one"),
    [
        ("J. Andrew Okoro", "Andy Okoro", True),
        ("Bill Okoro", "William Okoro", True),
        ("Marta Okoro", "Marta Okoro Ruiz", True),
        ("M. Ruiz", "Marta Okoro-Ruiz", True),
        ("O. Katja", "Katja Okoro", True),
        ("U. Alessi", "Ugo D'Alessi", True),
        ("Wei Okoro", "Okoro Wei", True),
        ("Sara Mohammed", "S. Muhamad", True),
        ("Jörg Müller", "J. Mueller", True),
        ("Pieter van der Plas", "P. Plas", True),
        ("Nick Tembelele", "Ibrahim Tembelele", True),  # a rare surname
        ("Ada Okoro", "Chidi Okoro", False),  # a frequent one
        ("David Smith", "David Stone", False),
        ("Pieter van Dam", "Paul van Loon", False),
        ("Author 100235", "Author 102335", False),
        ("李伟", "王芳", False),
    ],
)
def test_names_that_may_be_one_persons(one, other, may_be_one):
    names = [one, other, *(f"{initial}. Okoro" for initial in "QRSTUV")]
    marks = Marks.of(names).alike(np.arange(len(names)))
    assert bool((marks @ marks.T)[0, 1]) == may_be_one


@pytest.mark.parametrize(
    ("coauthor", "stranger", "doubtful"),
    [
        ("Jaiver Okoro-Ruiz", "Javier Okoro-Ruiz", True),
        ("Joan Okoro Ruiz", "Joan Okoro-Ruiz", True),
        ("Andreu Okoro Ruiz", "A. Okoro", True),
        ("O. Katja", "Katja Okoro", True),
        ("Nick Tembelele", "Ibrahim Tembelele", False),
        ("Yan Wang", "Yu Wang", False),  # too many are a Y. Wang
        ("Yan Wang", "Wang Yan", True),
    ],
)
def test_a_coauthor_under_another_spelling_is_not_a_stranger(coauthor, stranger, doubtful):
    others = Paper(2001, [f"Y{ending} Wang" for ending in ("i", "ing", "ong", "ue", "un", "ao")])
    papers = [Paper(2020, ["Ana", coauthor]), Paper(2020, ["Ana"]), *[Paper(2020, [stranger])] * 2]
    cohort = Cohort.at(snapshot_of([others, *papers]), 2020)
    assert are_strangers(cohort, np.array([0]), np.array([1])).tolist() == [not doubtful]
