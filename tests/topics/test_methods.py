"""Fields of invented papers whose subjects are known."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from apps.science.snapshot import UNKNOWN
from apps.topics.methods import fields, find_fields
from apps.topics.methods.clusters import find_centres, nearest
from apps.topics.methods.fields import field_count
from apps.topics.methods.keywords import top_keywords
from apps.topics.methods.space import unit
from apps.topics.methods.words import key_of, stems_of
from tests.snapshots import Paper, snapshot_of

SUBJECTS = [
    ["river silt", "flood plains", "monsoon rainfall", "delta erosion", "embankments"],
    ["malaria vaccine", "mosquito nets", "drug resistance", "fever clinics", "parasites"],
    ["solar cells", "thin films", "battery storage", "power grids", "inverters"],
    ["school enrolment", "teacher training", "reading skills", "girls' literacy", "exams"],
    ["wheat yield", "soil nitrogen", "drip irrigation", "seed banks", "fertilisers"],
]
SCRIPTS = [
    ["речной ил", "поймы рек", "муссонные дожди", "эрозия дельты"],
    ["मलेरिया टीका", "मच्छर जाली", "दवा प्रतिरोध", "बुखार अस्पताल"],
    ["太阳能电池", "薄膜材料", "储能装置", "智能电网"],
    ["educación básica", "formación docente", "lectura temprana", "exámenes"],
    ["محصول القمح", "نيتروجين التربة", "الري بالتنقيط", "بنوك البذور"],
]
FRAMES = ["A study of {} and {}", "{}: an analysis with {} in Nepal", "Models of {} for {}"]


@pytest.fixture(autouse=True)
def as_many_fields_as_are_planted(monkeypatch):
    monkeypatch.setattr(fields, "field_count", lambda papers: min(field_count(papers), 5))


def planted(sizes, subjects=SUBJECTS, frames=FRAMES, seed=0):
    """Papers with a title and keywords, and the subject of each."""
    random = Random(seed)
    truth = [subject for subject, size in enumerate(sizes) for _ in range(size)]
    random.shuffle(truth)
    papers = [
        Paper(
            random.randint(2000, 2019),
            ["Ana"],
            title=random.choice(frames).format(*random.sample(subjects[subject], 2)),
            keywords=[*random.sample(subjects[subject], 3), "case study"],
        )
        for subject in truth
    ]
    return papers, truth


def fields_of(papers):
    """The labels, and each paper's field in the order given."""
    snapshot = snapshot_of(papers)
    found = find_fields(snapshot)
    return found.labels, found.of_paper[np.argsort(snapshot.paper_ids)].tolist()


SIZES = [260, 230, 200, 170, 140]
FORMS = {
    "both": lambda paper: paper,
    "titles only": lambda paper: replace(paper, keywords=[]),
    "keywords only": lambda paper: replace(paper, title=""),
    "old papers lack keywords": lambda p: replace(p, keywords=[]) if p.year < 2010 else p,
}


@pytest.mark.parametrize("form", FORMS)
def test_planted_subjects_are_found_largest_first_and_named_by_their_own_phrases(form):
    papers, truth = planted(SIZES)
    labels, found = fields_of([FORMS[form](paper) for paper in papers])
    assert found == truth
    for label, subject in zip(labels, SUBJECTS, strict=True):
        phrases = label.lower().split(", ")
        assert 2 <= len(phrases) <= 3 and len(label) <= 60
        assert set(phrases) <= set(subject)


@pytest.mark.parametrize("form", ["both", "titles only"])
def test_other_scripts(form):
    papers, truth = planted(SIZES, SCRIPTS, ["{}, {}"])
    labels, found = fields_of([FORMS[form](paper) for paper in papers])
    assert found == truth
    for label, subject in zip(labels, SCRIPTS, strict=True):
        assert set(label.lower().split(", ")) <= set(subject)


def test_a_sample_is_enough_to_place_every_paper(monkeypatch):
    monkeypatch.setattr(fields, "SAMPLE", 300)
    monkeypatch.setattr(fields, "BLOCK", 70)
    papers, truth = planted(SIZES)
    assert fields_of(papers)[1] == truth


def test_neither_threads_nor_the_order_of_keywords_change_the_result():
    random = Random(1)
    vocabulary = [phrase for subject in SUBJECTS for phrase in subject]
    # With no subjects to find, the least disturbance would show.
    papers = [Paper(2020, ["Ana"], keywords=random.sample(vocabulary, 4)) for _ in range(800)]
    with threadpool_limits(1):
        first = fields_of(papers)
    with threadpool_limits(4):
        assert fields_of([replace(p, keywords=p.keywords[::-1]) for p in papers]) == first


@pytest.mark.parametrize("seed", range(3))
def test_no_group_is_giant_or_tiny(seed):
    random = np.random.default_rng(seed)
    sizes = [700, 100, 100, 94, 3, 3]
    points = unit(np.repeat(np.eye(6, 12), sizes, axis=0) + random.normal(0, 0.03, (1000, 12)))
    found = np.bincount(nearest(points, find_centres(points, 6)))
    assert found.min() >= 1000 / 6 / 4 and found.max() <= 1000 / 6 * 2


def test_the_number_of_fields_follows_the_corpus():
    assert [field_count(10**power) for power in range(7)] == [1, 1, 3, 10, 16, 25, 40]


def test_a_wordless_paper_follows_most_of_its_neighbours_or_else_its_venue():
    papers, truth = planted(SIZES)
    rivers, solar = truth.index(0), truth.index(2)
    papers[solar] = replace(papers[solar], venue="Sun")
    papers[rivers] = replace(papers[rivers], cites=[1001])
    papers += [
        Paper(2020, ["Bo"], title="Editorial", cites=[rivers], venue="Sun"),
        Paper(2000, ["Bo"]),
        Paper(2020, ["Bo"], title="A case study", venue="Sun"),
        Paper(2020, ["Bo"], cites=[rivers, solar]),
        Paper(2020, ["Bo"], title="Nepal"),
    ]
    assert fields_of(papers)[1][1000:] == [0, 0, 2, UNKNOWN, UNKNOWN]


@pytest.mark.parametrize(
    ("titles", "labels", "found"),
    [
        ([], [], []),
        (["River silt"], [], [UNKNOWN]),
        (["", "?", "On the 12", "A study", "A study"], [], [UNKNOWN] * 5),
        (["River silt", "River silt", "Moths"], ["River silt"], [0, 0, UNKNOWN]),
        (["Silt dredging", "Silt traps"], ["Silt, traps, dredging"], [0, 0]),
        (["River silt"] * 300, ["River silt"], [0] * 300),
    ],
)
def test_thin_corpora(titles, labels, found):
    assert fields_of([Paper(2020, ["Ana"], title=title) for title in titles]) == (labels, found)


def test_a_label_says_nothing_twice_and_spells_as_the_titles_do():
    keywords = ["bed-nets", "bed-net", "hiv", "human immunodeficiency virus", "kenya", "models"]
    paper = Paper(2020, ["Ana"], title="On bed nets and HIV in Kenya", keywords=keywords)
    assert fields_of([paper] * 4)[0] == ["Bed nets, HIV"]


def test_words():
    assert stems_of("The H-Index of Universities: 2 Niños") == ["hindex", "universit", "nino"]
    assert stems_of("मलेरिया का टीका") == ["मलेरिया", "टीका"]
    assert stems_of("太阳能DNA") == ["太阳", "阳能", "dna"]
    assert len({key_of(each) for each in ("co-authors", "Coauthor", "co author")}) == 1


def test_top_keywords_are_frequent_in_the_field_and_rare_outside():
    lists = [["silt", "water", "study"], ["silt", "water"], ["silts", "dams", "water"]]
    snapshot = snapshot_of([Paper(2020, ["Ana"], keywords=k) for k in lists + [["water"]] * 7])
    two = fields.Fields(["Water", "Silt"], np.array([1] * 3 + [0] * 7))
    # Silt scores 2 * 2/2, dams 1 * 1/1, and water 3 * 3/10.
    assert top_keywords(snapshot, two, 9) == [["water"], ["silt", "dams", "water"]]
    assert top_keywords(snapshot, two, 1) == [["water"], ["silt"]]
