"""The track record, against plain counting."""

from itertools import product
from math import log

import pytest

from apps.recommendations.analysis import Recommendations
from apps.recommendations.record.analysis import RecommendationRecord
from apps.science.errors import Refusal
from tests.recommendations.field import (
    COHORT,
    FORMED,
    GROUP,
    PAPERS,
    PAST,
    POSSIBLE,
    YEAR,
    analyse,
    coauthors,
    countries,
    crosses,
    named,
    rows_of,
)
from tests.snapshots import snapshot_of

MEMBERS = tuple(sorted(GROUP))
TIES = ("cross_border", "outside", "domestic", "all")


@pytest.fixture(scope="module")
def tables():
    both = [analyse(RecommendationRecord(), PAPERS, YEAR + 3, g).tables for g in ((), MEMBERS)]
    return {name: rows_of(both[0][name]) + rows_of(both[1][name]) for name in both[0]}


@pytest.fixture(scope="module")
def pairs():
    return rows_of(
        analyse(Recommendations(), snapshot_of(PAPERS).until(YEAR), YEAR).tables["pairs"]
    )


def admits(members, ties, a, b):
    inside = sum(not members or bool(countries(name) & {*members}) for name in (a, b))
    return {
        "cross_border": inside == 2 and crosses(a, b),
        "outside": inside == 1 and crosses(a, b),
        "domestic": any(not members or c in members for c in countries(a) & countries(b)),
        "all": inside > 0,
    }[ties]


def chosen(rows, **values):
    return [row for row in rows if values.items() <= row.items()]


@pytest.mark.parametrize(("members", "ties"), list(product([(), MEMBERS], TIES)))
def test_the_record_is_that_of_the_list_which_the_page_would_have_shown(
    tables, pairs, members, ties
):
    found = {
        row["method"]: row for row in chosen(tables["hits"], members=members, ties=ties, top=50)
    }
    possible = {pair for pair in POSSIBLE if admits(members, ties, *pair)}
    formed = FORMED & possible
    top = [(both, p) for both, p in zip(named(pairs), pairs, strict=True) if both in possible][:50]
    assert found.keys() == {"default", "published", "adamic_adar", "chance"}
    assert {(row["formed"], row["possible"]) for row in found.values()} == {
        (len(formed), len(possible))
    }
    assert found["default"]["hits"] == sum(both in formed for both, _ in top)
    assert found["default"]["promised"] == pytest.approx(sum(p["probability"] for _, p in top))
    (whole,) = chosen(tables["hits"], members=members, ties=ties, top=10_000, method="default")
    listed = possible.intersection(named(pairs))
    assert (whole["listed"], whole["hits"]) == (len(listed), len(listed & formed))
    if not possible:
        return
    assert found["chance"]["hits"] == pytest.approx(50 * len(formed) / len(possible))
    assert found["default"]["recall"] == found["default"]["hits"] / len(formed)
    scores = {
        (a, b): sum(1 / log(len(coauthors(z))) for z in coauthors(a) & coauthors(b))
        for a, b in possible
    }
    last = max(sorted(scores.values())[-50], 0.01)
    sure, tied = (sum(scores[pair] > last + gap for pair in formed) for gap in (1e-4, -1e-4))
    assert 0 < sure <= found["adamic_adar"]["hits"] <= tied


def test_calibration_bands_add_up_to_the_list(tables):
    for method in ("default", "published", "adamic_adar"):
        bands = chosen(tables["calibration"], members=(), ties="all", method=method)
        (whole,) = chosen(tables["hits"], members=(), ties="all", method=method, top=10_000)
        assert sum(band["pairs"] for band in bands) == whole["listed"]
        assert sum(band["formed"] for band in bands) == whole["hits"]
        assert all(band["low"] <= band["observed"] <= band["high"] for band in bands)


def test_chance_promises_the_rate_of_the_three_years_before(tables):
    earlier = rows_of(analyse(RecommendationRecord(), PAST, YEAR).tables["hits"])
    before = chosen(earlier, members=(), ties="all")[0]
    (band,) = chosen(tables["calibration"], members=(), ties="all", method="chance")
    assert band["predicted"] == before["formed"] / before["possible"]
    assert band["observed"] == len(FORMED) / len(POSSIBLE)


def test_the_breakdown_counts_places(tables, pairs):
    rows = chosen(tables["breakdown"], members=(), ties="all")
    for factor in ("country_size", "career_age", "coauthors"):
        kinds = chosen(rows, factor=factor)
        totals = [sum(row[name] for row in kinds) for name in ("people", "listed", "formed")]
        assert totals == [len(COHORT), 2000, 2 * len(FORMED)]
    (row,) = chosen(rows, stratum="5 to 19")
    kind = {name for name in COHORT if 5 <= len(coauthors(name)) < 20}
    assert row["people"] == len(kind)
    assert row["formed"] == sum(name in kind for both in FORMED for name in both)
    top = named(pairs)[:1000]
    assert row["hits"] == sum(name in kind for both in top if both in FORMED for name in both)


def test_a_group_with_nobody_in_it_has_an_empty_record(tables):
    asean = next(row["members"] for row in tables["hits"] if "BN" in row["members"])
    rows = chosen(tables["hits"], members=asean, ties="cross_border")
    assert {(row["listed"], row["hits"], row["possible"]) for row in rows} == {(0, 0, 0)}


def test_too_little_history_says_so():
    with pytest.raises(Refusal, match=r"cannot be checked on 2009 to 2011.*too little history"):
        analyse(RecommendationRecord(), PAPERS, 2011)
