"""The cohort and its features, against values worked by hand."""

from math import hypot, log, sqrt

import numpy as np
import pytest
from scipy import sparse

from apps.recommendations.methods.candidates import DELEGATES, Search
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.features import Features
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import strongest
from apps.science.people import career_ages
from tests.snapshots import Paper, id_of, snapshot_of

COUNTRIES = {"Ana": "IN", "Bo": "NP", "Cy": "IN", "Di": "IN NP"}
INSTITUTIONS = {"Ana": "Lab", "Bo": "Lab", "Cy": "College"}
PAPERS = [
    Paper(2019, ["Ana", "Cy"], COUNTRIES, INSTITUTIONS, ["rice", "soil"], "Crops"),
    Paper(2020, ["Bo", "Cy", "Di"], COUNTRIES, INSTITUTIONS, ["rice"], cites=[0]),
    Paper(2020, ["Ana"], COUNTRIES, INSTITUTIONS, ["rice", "soil", "salt"], cites=[1, 3]),
    Paper(2018, ["Bo"], COUNTRIES, INSTITUTIONS, ["soil", "salt"], "Crops"),
    Paper(2020, ["Di"], COUNTRIES, keywords=["rice"]),
]


def key(cohort, *names):
    a, b = (np.flatnonzero(cohort.ids == id_of(name)) for name in names)
    return cohort.keys(a, b)


def features_of(*names):
    cohort = Cohort.at(snapshot_of(PAPERS), 2020)
    features, keys = Features(Profiles(cohort)), key(cohort, *names)
    return {k: v.item() for k, v in features.columns(keys).items()}


def test_the_cohort_has_two_papers_and_a_recent_one():
    years = {"Recent": [2001, 2016], "Lapsed": [2014, 2015], "Once": [2020], "Late": [2020, 2021]}
    papers = [Paper(year, [name]) for name in years for year in years[name]]
    assert Cohort.at(snapshot_of(papers), 2020).ids.tolist() == [id_of("Recent")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # Ties: Ana-Cy 0.7; Bo-Cy, Bo-Di and Cy-Di 0.5 each. Cy's add up to 1.7.
        ("shared_coauthors", 1),
        ("adamic_adar", 1 / log(3)),
        ("coauthor_overlap", 1 / 2),
        ("two_step_walk", 0.7 * 0.5 / 1.7),
        ("three_step_walk", 2 * 0.7 * (0.5 / 1.7) * (0.5 / 1)),  # Ana-Cy-Di-Bo, and back
        # Ana cites Bo twice, and Cy and Di; Bo cites Ana and Cy. Four members cite Cy, three Ana.
        (
            "citations",
            sqrt(2) * log(5) / hypot(sqrt(3) * log(5), log(2))
            + log(7 / 3) / hypot(log(7 / 3), log(2)),
        ),
        ("venues", 1),
        ("same_institution", 1),
        ("same_small_institution", 1 / 2),
        ("same_country", 0),
        ("cross_border", 1),
        ("partners_in_country", 0.5 + 0.5 / 2),  # Bo's partners: Cy, and half of Di
        ("higher_first_authorship", 1 / (1.49 + 0.5)),
        ("lower_variety", 1 / 2),
        ("higher_variety", 2 / 3),
        ("higher_closed_circle", (0.5 * 0.5 + 0.5 * 0.5 / 1.7)),  # Bo-Di-Cy and Bo-Cy-Di
        ("lower_activity", 1.49),
        ("higher_activity", 1.7),
        ("lower_career_years", 1),
        ("higher_career_years", 2),
        ("higher_idle_years", 0),
        ("higher_new_coauthors", 2),
    ],
)
def test_features_match_hand_worked_values(name, expected):
    assert features_of("Ana", "Bo")[name] == pytest.approx(expected)


def test_keyword_similarity_is_a_cosine_of_fresh_and_rare_words():
    rarity = np.array([log(1 + 4 / 4), log(1 + 4 / 3), log(1 + 4 / 2)])  # rice, soil, salt
    ana, bo = np.sqrt([1.7, 1.7, 1]) * rarity, np.sqrt([1, 0.49, 0.49]) * rarity
    assert features_of("Ana", "Bo")["keywords"] == pytest.approx(
        ana @ bo / sqrt(ana @ ana * (bo @ bo))
    )


def test_a_second_country_in_common_is_not_across_a_border():
    assert features_of("Bo", "Di")["cross_border"] == 0


def test_only_first_papers_of_small_teams_within_the_years_count_as_formed():
    crowd = [f"Guest {n}" for n in range(24)]
    later = [
        Paper(2021, ["Ana", "Bo"]),
        Paper(2021, ["Ana", "Cy"]),
        Paper(2022, ["Ana", "Di", *crowd]),
        Paper(2024, ["Ana", "Di"]),
    ]
    snapshot = snapshot_of(PAPERS + later)
    cohort = Cohort.at(snapshot, 2020)
    assert cohort.formed(snapshot, 2023).tolist() == key(cohort, "Ana", "Bo").tolist()


def test_two_countries_get_a_pair_when_their_most_active_people_have_all_met():
    leaders = [f"Leader {n}" for n in range(DELEGATES)]
    countries = dict.fromkeys([*leaders, "Quiet"], "IN") | {"Bo": "NP"}
    papers = [Paper(2020, [name], countries) for name in [*leaders, "Bo"]]
    papers += [Paper(2020, [*leaders, "Bo"], countries), *[Paper(2016, ["Quiet"], "IN")] * 2]
    cohort = Cohort.at(snapshot_of(papers), 2020)
    assert Search(Profiles(cohort)).from_country(0).tolist() == key(cohort, "Quiet", "Bo").tolist()


def test_strongest_keeps_the_largest_cells_and_breaks_ties_by_column():
    matrix = sparse.csr_array(np.array([[3, 1, 2, 0], [1, 1, 1, 1], [0, 0, 0, 5]], float))
    assert strongest(matrix, 2).toarray().tolist() == [[3, 0, 2, 0], [0, 0, 1, 1], [0, 0, 0, 5]]


def test_in_a_topic_those_who_met_outside_it_are_not_new_to_each_other_or_to_research():
    inside = [Paper(year, [name]) for name in ("Ana", "Bo", "Cy") for year in (2019, 2020)]
    outside = [Paper(2000, ["Cy"]), Paper(2010, ["Ana", "Bo"]), Paper(2021, ["Ana", "Cy"])]
    whole = snapshot_of([*inside, *outside])
    cohort = Cohort.at(whole.topic(whole.paper_ids < len(inside)), 2020)
    ana, bo, cy = (
        int(np.flatnonzero(cohort.ids == id_of(name))[0]) for name in ("Ana", "Bo", "Cy")
    )
    barred = cohort.ruled_out(np.array([ana])).toarray()[0]
    assert (cohort.past.paper_count, barred[bo], barred[cy]) == (6, 1, 0)  # 2021 is still to come
    assert career_ages(cohort.past, 2020)[cohort.authors[ana]] == 10
