"""The whole recommender on an invented field, checked against plain counting."""

from collections import Counter
from dataclasses import replace

import pytest

from apps.recommendations.analysis import Recommendations
from apps.recommendations.methods import scoring, selection
from apps.recommendations.methods.selection import Quotas
from apps.science.errors import Refusal
from apps.topics.methods import find_fields
from tests.recommendations.field import (
    COHORT,
    CROWD,
    FORMED,
    GROUP,
    INSTITUTIONS,
    PAPERS,
    PAST,
    POSSIBLE,
    WRITTEN,
    YEAR,
    analyse,
    coauthors,
    countries,
    crosses,
    named,
    rows_of,
)
from tests.snapshots import Paper, id_of, snapshot_of

NAMES = {id_of(name): name for name in WRITTEN}


def recommend(papers, **options):
    snapshot = snapshot_of(papers).until(YEAR)
    return rows_of(analyse(Recommendations(), snapshot, YEAR, **options).tables["pairs"])


@pytest.fixture(scope="module")
def pairs():
    return recommend(PAPERS)


def test_no_pair_has_met_shares_a_name_or_is_listed_twice(pairs):
    assert {"Li#1", "Li#2", *CROWD} <= set(COHORT)
    assert set(named(pairs)) <= POSSIBLE
    assert len(set(named(pairs))) == len(pairs)


def test_namesakes_would_be_paired_under_different_names():
    papers = [
        replace(p, authors=[{"Li#2": "Lu"}.get(name, name) for name in p.authors]) for p in PAPERS
    ]
    assert {id_of("Li#1"), id_of("Lu")} in [{pair["a"], pair["b"]} for pair in recommend(papers)]


def test_the_list_beats_chance_and_promises_about_what_it_delivers(pairs):
    hits = len(FORMED.intersection(named(pairs)[:1000]))
    chances = [pair["probability"] for pair in pairs]
    assert hits > 10 * 1000 * len(FORMED) / len(POSSIBLE)
    assert hits / 1.5 < sum(chances[:1000]) < hits * 1.5
    assert chances == sorted(chances, reverse=True)


def test_everyone_has_ten_pairs_even_without_a_link_to_anyone(pairs):
    counts = Counter(name for pair in named(pairs) for name in pair)
    assert min(counts[name] for name in COHORT) >= 10


def test_every_country_pair_is_covered_when_the_top_lists_are_short(monkeypatch):
    monkeypatch.setattr(selection, "BY_PROBABILITY", Quotas(0, 0, 10, 0, 0, 0))
    monkeypatch.setattr(selection, "BY_MERIT", Quotas(0, 0, 0, 0, 0, 0))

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
        (a, b)
        for paper in PAST
        for cited in paper.cites
        if PAPERS[cited].year <= YEAR
        for a in paper.authors
        for b in PAPERS[cited].authors
    )
    past = snapshot_of(PAPERS).until(YEAR)
    fields = find_fields(past)
    worked_in = {
        (name, fields.labels[field])
        for paper, field in zip(past.paper_ids, fields.of_paper, strict=True)
        for name in PAPERS[paper].authors
        if field >= 0
    }
    assert any(pair["title_words"] for pair in pairs)
    assert len({pair["topic"] for pair in pairs}) > 2
    for pair in pairs:
        a, b = NAMES[pair["a"]], NAMES[pair["b"]]
        shared = coauthors(a) & coauthors(b)
        words = set.intersection(*({w for p in WRITTEN[n] for w in p.keywords} for n in (a, b)))
        both_in = {f for f in fields.labels if {(a, f), (b, f)} <= worked_in}
        assert pair["shared_coauthors"] == len(shared)
        assert pair["go_between"] in ({id_of(name) for name in shared} or {None})
        assert pair["same_institution"] == (INSTITUTIONS.get(a, a) == INSTITUTIONS.get(b, b))
        assert pair["cross_border"] == crosses(a, b)
        assert pair["citations"] == links[a, b] + links[b, a]
        assert pair["citations_from_a"] == links[a, b]
        assert len(words.intersection(pair["keywords"])) == len(pair["keywords"])
        assert len(pair["keywords"]) == min(3, len(words))
        titled = set.intersection(
            *({w for p in WRITTEN[n] for w in p.title.split()} for n in (a, b))
        )
        assert len(titled.intersection(pair["title_words"])) == (
            0 if words else min(3, len(titled))
        )
        assert pair["topic"] in (both_in or {""})
        first = min(paper.year for paper in WRITTEN[a])
        assert pair["a_career_age"] == (YEAR - first if first > 2010 else None)


def test_untapped_pairs_are_active_strangers_ranked_by_fit_and_unlikeliness(pairs):
    def is_active(name):
        return max(paper.year for paper in WRITTEN[name]) > YEAR - 3

    assert sum(pair["untapped"] is not None for pair in pairs) > 500
    for pair, (a, b) in zip(pairs, named(pairs), strict=True):
        eligible = is_active(a) and is_active(b) and not coauthors(a) & coauthors(b)
        expected = pair["fit"] * (1 - pair["probability"]) if eligible else 0
        assert (pair["untapped"] or 0) == pytest.approx(expected, rel=1e-5)


def test_twins_in_countries_that_never_met_lead_the_untapped_list():
    homes = {"Here": "AF", "There": "BD"}
    twins = [Paper(YEAR, [name], homes, keywords=["glacier", "moraine"]) for name in [*homes] * 6]
    best = max(recommend(PAPERS + twins), key=lambda pair: pair["untapped"] or 0)
    assert {best["a"], best["b"]} == {id_of("Here"), id_of("There")}


@pytest.mark.parametrize("blocks", [2, 3])
def test_the_number_of_blocks_changes_nothing(pairs, blocks, monkeypatch):
    for quotas in ("BY_PROBABILITY", "BY_MERIT"):  # small enough that each block leaves pairs out
        monkeypatch.setattr(selection, quotas, Quotas(50, 60, 3, 5, 2, 1))
    whole = recommend(PAPERS)
    monkeypatch.setattr(scoring, "AUTHORS_PER_BLOCK", 50)
    assert len(whole) < len(pairs) / 2
    assert recommend(PAPERS, processes=blocks) == whole


@pytest.mark.parametrize("model", ["default", "published"])
def test_nothing_after_the_cut_off_changes_a_prediction(model):
    rewritten = Paper(
        YEAR + 1, ["Hermit", "Li#1", "New"], "FR", "Elsewhere", ["biograph"], "J1", "Rice", [5]
    )
    papers = [
        replace(paper, cites=[*paper.cites, len(PAPERS) - 1], times_cited=position)
        if paper.year <= YEAR
        else rewritten
        for position, paper in enumerate(PAPERS)
    ]
    assert recommend(papers, model=model) == recommend(PAPERS, model=model)


def test_an_unfinished_year_changes_facts_and_no_probability(pairs):
    later = rows_of(analyse(Recommendations(), PAPERS, YEAR).tables["pairs"])
    before = {both: pair["probability"] for both, pair in zip(named(pairs), pairs, strict=True)}
    after = {both: pair["probability"] for both, pair in zip(named(later), later, strict=True)}
    assert FORMED & before.keys()
    assert not FORMED & after.keys()
    assert all(after[both] == before[both] for both in before.keys() & after.keys())


def test_bylines_alone_are_enough():
    found = recommend([Paper(paper.year, paper.authors) for paper in PAPERS])
    assert len(FORMED.intersection(named(found)[:1000])) > 5 * 1000 * len(FORMED) / len(POSSIBLE)
    assert {(p["cross_border"], p["keywords"], p["topic"], p["untapped"]) for p in found} == {
        (False, (), "", None)
    }


def test_three_years_of_history_are_enough():
    hurried = [replace(paper, year=YEAR - (YEAR - paper.year) // 4) for paper in PAST]
    assert len({paper.year for paper in hurried}) == 3
    assert len(recommend(hurried)) > 1000


def test_the_published_model_lists_only_people_of_the_regional_network():
    members = {*GROUP, "DE", "LK"} - {"NP"}
    regional = set()
    for paper in PAST:
        places = set().union(*map(countries, paper.authors))
        if len(places) > 1 and places <= members:
            regional.update(paper.authors)
    found = recommend(PAPERS, model="published", members=sorted(members))
    assert len(found) > 100
    assert {name for both in named(found) for name in both} <= regional
    assert set(COHORT) - regional
    assert all(pair["untapped"] is None and 0 <= pair["probability"] <= 1 for pair in found)


def test_a_single_year_is_refused_with_the_counts():
    with pytest.raises(Refusal, match="papers: 705; years with papers: 1"):
        recommend([Paper(YEAR, paper.authors) for paper in PAST])
