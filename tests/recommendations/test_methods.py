"""The whole recommender on an invented field, checked against plain counting."""

import io
import random
from collections import Counter, defaultdict
from dataclasses import asdict, replace
from itertools import combinations
from math import log

import numpy as np
import pytest

from apps.recommendations import methods
from apps.recommendations.methods import TrackRecord
from apps.recommendations.methods.cohort import Cohort
from apps.science.errors import Refusal
from tests.snapshots import Paper, id_of, snapshot_of

YEAR = 2017
GROUP = {"IN", "NP", "BT"}
LABS = [[f"Person {lab}.{seat}" for seat in range(8)] for lab in range(30)]
LABS[0][0], LABS[1][0] = "Li#1", "Li#2"
CROWD = [lab[1] for lab in LABS]
HOMES = ["IN", "IN", "NP", "DE", "LK", "IN DE"]
COUNTRIES = {name: HOMES[n % 6] for n, lab in enumerate(LABS[:-1]) for name in lab}
COUNTRIES |= {"Hermit": "BT", "Recluse": "MV"}
INSTITUTIONS = {name: f"Institute{n // 2}" for n, lab in enumerate(LABS) for name in lab}


def invent_field():
    """Labs on a ring, whose people write with each other and with the next lab."""
    chance = random.Random(1)
    papers = [Paper(2016, [name], COUNTRIES) for name in ["Hermit", "Recluse"] * 2]
    papers.append(Paper(2012, CROWD, COUNTRIES, INSTITUTIONS))
    for year in range(2008, 2021):
        for _ in range(70):
            lab = chance.randrange(len(LABS))
            team = chance.sample(LABS[lab], 2) + chance.sample(LABS[lab - 1], chance.randrange(2))
            words = [f"topic {lab + step}" for step in chance.sample(range(5), 2)]
            cites = chance.sample(range(len(papers)), 2)
            papers.append(
                Paper(year, team, COUNTRIES, INSTITUTIONS, words, f"J{lab // 5}", cites=cites)
            )
    return papers


PAPERS = invent_field()


def quietly(fraction, message):
    assert 0 <= fraction <= 1


def saved(arrays):
    file = io.BytesIO()
    np.savez(file, **arrays)
    file.seek(0)
    return dict(np.load(file, allow_pickle=False))


def recommend(papers, blocks=1):
    snapshot = snapshot_of(papers)
    model = saved(methods.train(snapshot, YEAR, 0, quietly))
    scored = [saved(methods.score_block(snapshot, YEAR, model, b, blocks)) for b in range(blocks)]
    return methods.select(snapshot.select(snapshot.years <= YEAR), YEAR, scored[::-1])


def record_of(papers, year):
    groups = {"group": GROUP, "absent": {"FR", "ES"}}
    arrays = methods.track_record(snapshot_of(papers), year, 0, groups, quietly)
    return TrackRecord.from_arrays(saved(arrays))


def named(pairs):
    names = {id_of(name): name for paper in PAPERS for name in paper.authors}
    return [tuple(sorted((names[a], names[b]))) for a, b in zip(pairs.a, pairs.b, strict=True)]


def together(papers):
    return {pair for paper in papers for pair in combinations(sorted(paper.authors), 2)}


def countries(name):
    return set(COUNTRIES.get(name, "").split())


def crosses(a, b):
    return bool(countries(a) and countries(b) and not countries(a) & countries(b))


PAST = [paper for paper in PAPERS if paper.year <= YEAR]
WRITTEN = defaultdict(list)
for _paper in PAST:
    for _name in _paper.authors:
        WRITTEN[_name].append(_paper)
COHORT = sorted(n for n, own in WRITTEN.items() if len(own) > 1 and own[-1].year > YEAR - 5)
POSSIBLE = set(combinations(COHORT, 2)) - together(PAST) - {("Li#1", "Li#2")}
FORMED = POSSIBLE & together(paper for paper in PAPERS if paper.year > YEAR)


def coauthors(name):
    return {other for p in WRITTEN[name] if len(p.authors) <= 25 for other in p.authors} - {name}


@pytest.fixture(scope="module")
def pairs():
    return recommend(PAPERS)


@pytest.fixture(scope="module")
def record():
    return record_of(PAPERS, YEAR + 3)


def test_no_pair_has_met_shares_a_name_or_is_listed_twice(pairs):
    assert {"Li#1", "Li#2", *CROWD} <= set(COHORT)
    assert set(named(pairs)) <= POSSIBLE
    assert len(set(named(pairs))) == len(pairs)


def test_namesakes_would_be_paired_under_different_names():
    papers = [
        replace(p, authors=[{"Li#2": "Lu"}.get(name, name) for name in p.authors]) for p in PAPERS
    ]
    found = recommend(papers)
    assert {id_of("Li#1"), id_of("Lu")} in map(set, zip(found.a, found.b, strict=True))


def test_the_list_beats_chance_and_promises_about_what_it_delivers(pairs):
    hits = len(FORMED.intersection(named(pairs)[:1000]))
    assert hits > 10 * 1000 * len(FORMED) / len(POSSIBLE)
    assert pairs.probability[:1000].sum() == pytest.approx(hits, rel=0.3)
    assert (np.diff(pairs.probability) <= 0).all()


def test_everyone_has_ten_pairs_even_without_a_link_to_anyone(pairs):
    counts = Counter(name for pair in named(pairs) for name in pair)
    assert min(counts[name] for name in COHORT) >= 10


def test_every_country_pair_is_covered_when_the_top_lists_are_short(monkeypatch):
    for limit in ("TOP_OVERALL", "TOP_CROSS_BORDER", "TOP_PER_AUTHOR"):
        monkeypatch.setattr(methods.selection, limit, 0)

    def per_country_pair(some):
        crossing = [(a, b) for a, b in some if crosses(a, b)]
        return Counter(
            frozenset([x, y]) for a, b in crossing for x in countries(a) for y in countries(b)
        )

    found, possible = per_country_pair(named(recommend(PAPERS))), per_country_pair(POSSIBLE)
    assert found[frozenset(["BT", "MV"])] == 1
    assert all(found[both] >= min(10, count) for both, count in possible.items())


def test_every_reason_is_true(pairs):
    links = Counter(
        tuple(sorted((a, b)))
        for paper in PAST
        for cited in paper.cites
        if PAPERS[cited].year <= YEAR
        for a in paper.authors
        for b in PAPERS[cited].authors
    )
    for row, (a, b) in enumerate(named(pairs)):
        shared = coauthors(a) & coauthors(b)
        words = set.intersection(*({w for p in WRITTEN[n] for w in p.keywords} for n in (a, b)))
        assert pairs.shared_coauthors[row] == len(shared)
        assert pairs.go_between[row] in ({id_of(name) for name in shared} or {-1})
        assert pairs.same_institution[row] == (INSTITUTIONS.get(a, a) == INSTITUTIONS.get(b, b))
        assert pairs.cross_border[row] == crosses(a, b)
        assert pairs.citations[row] == links[a, b]
        assert len(words.intersection(pairs.keywords[row])) == len(pairs.keywords[row])
        assert len(pairs.keywords[row]) == min(3, len(words))


@pytest.mark.parametrize("blocks", [3, 10])
def test_the_number_of_blocks_changes_nothing(pairs, blocks):
    np.testing.assert_equal(asdict(recommend(PAPERS, blocks)), asdict(pairs))


def test_a_large_cohort_is_split_into_blocks(monkeypatch):
    assert methods.block_count(snapshot_of([]), YEAR) == 1
    monkeypatch.setattr(methods.scoring, "AUTHORS_PER_BLOCK", 100)
    assert methods.block_count(snapshot_of(PAPERS), YEAR) == 3


def test_nothing_after_the_cut_off_changes_a_prediction(pairs):
    rewritten = Paper(
        YEAR + 1, ["Hermit", "Li#1", "New"], "FR", "Elsewhere", ["topic 3"], "J1", "Rice", [5]
    )
    papers = [
        replace(paper, cites=[*paper.cites, len(PAPERS) - 1], times_cited=position)
        if paper.year <= YEAR
        else rewritten
        for position, paper in enumerate(PAPERS)
    ]
    np.testing.assert_equal(asdict(recommend(papers)), asdict(pairs))


def test_bylines_alone_are_enough():
    found = recommend([Paper(paper.year, paper.authors) for paper in PAPERS])
    assert len(FORMED.intersection(named(found)[:1000])) > 5 * 1000 * len(FORMED) / len(POSSIBLE)
    assert not found.cross_border.any()
    assert set(found.keywords) == {()}


def test_three_years_of_history_are_enough():
    hurried = [replace(paper, year=YEAR - (YEAR - paper.year) // 4) for paper in PAST]
    assert len({paper.year for paper in hurried}) == 3
    assert len(recommend(hurried)) > 1000


@pytest.mark.parametrize(
    ("papers", "counts"),
    [
        ([], "papers: 0; years with papers: 0"),
        ([Paper(YEAR, paper.authors) for paper in PAST], "papers: 705; years with papers: 1"),
        (
            [Paper(2010, [name]) for name in "AABBCC"] + [Paper(2013, ["A", "B"])],
            "authors: 1, where 20",
        ),
    ],
)
def test_thin_history_is_refused_with_the_counts(papers, counts):
    with pytest.raises(Refusal, match=counts):
        recommend(papers)


def test_a_corpus_where_every_pair_formed_is_refused():
    with pytest.raises(Refusal, match="All 28 possible pairs"):
        recommend([Paper(2016, [name]) for name in LABS[2] * 2] + [Paper(2017, LABS[2])])


def test_the_record_matches_plain_counting(pairs, record):
    def in_group(a, b):
        return crosses(a, b) and countries(a) & GROUP and countries(b) & GROUP

    for figures, admits, length in [
        (record.overall, lambda a, b: True, 1000),
        (record.cross_border, crosses, 1000),
        (record.groups["group"], in_group, 100),
    ]:
        possible = {pair for pair in POSSIBLE if admits(*pair)}
        formed = FORMED & possible
        top = [pair for pair in named(pairs) if pair in possible][:length]
        assert (figures.listed, figures.possible) == (length, len(possible))
        assert (figures.hits, figures.formed) == (len(formed.intersection(top)), len(formed))
        assert figures.chance_hits == pytest.approx(length * len(formed) / len(possible))

        scores = {
            (a, b): sum(1 / log(len(coauthors(z))) for z in coauthors(a) & coauthors(b))
            for a, b in possible
        }
        last = max(sorted(scores.values())[-length], 0.01)
        sure, tied = (sum(scores[pair] > last + gap for pair in formed) for gap in (1e-4, -1e-4))
        assert 0 < sure <= figures.adamic_adar_hits <= tied


def test_a_group_with_nobody_in_it_has_an_empty_record(record):
    assert set(asdict(record.groups["absent"]).values()) == {0}


def test_a_record_with_too_little_history_says_so():
    record = record_of(PAPERS, 2011)
    assert "too little history up to 2008" in record.refusal
    assert (record.overall, record.cross_border, record.groups) == (None, None, {})


def test_sampling_a_large_corpus_is_seeded(monkeypatch):
    monkeypatch.setattr(methods.training, "MOST_AUTHORS", 100)
    snapshot = snapshot_of(PAPERS)
    assert Cohort.at(snapshot, YEAR - 1).size > 100
    first, again, other = (methods.train(snapshot, YEAR, seed, quietly) for seed in (1, 1, 2))
    np.testing.assert_equal(first, again)
    assert (first["slopes"] != other["slopes"]).any()
