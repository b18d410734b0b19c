import numpy as np
import pytest

from apps.rankings.measures import MEASURES
from apps.rankings.methods import stability
from apps.rankings.methods.bridging import Joint
from apps.rankings.methods.network import Choices, Level, Network
from apps.rankings.methods.scores import UNRANKED, Scores
from apps.runs.models import Run
from apps.science.counting import author_shares, byline_shares
from tests.rankings.corpora import random_export, random_papers
from tests.snapshots import Paper, snapshot_of


def test_an_interval_is_the_middle_nine_tenths_and_holds_the_actual_rank():
    # Per subject: always drawn; drawn 40 times; always worse than it is; never drawn; unranked.
    replicates = [np.array([n, n * (n <= 40), 9, UNRANKED, 3]) for n in range(1, 101)]
    best, worst = stability.interval(np.array([50, 20, 2, 7, UNRANKED]), replicates)
    assert best.tolist() == [6, 3, 2, 7, UNRANKED]
    assert worst.tolist() == [95, 38, 9, 7, UNRANKED]


def test_a_rank_that_rests_on_one_paper_is_less_sure_than_one_that_rests_on_many():
    steady = [Paper(2010, ["Steady"]) for _ in range(20)]
    others = [Paper(2010, [f"Other {n % 10}"]) for n in range(30)]
    citing = [Paper(2011, [f"Reader {n}"], cites=[0, 1 + n % 20, 21 + n % 30]) for n in range(60)]
    network = Network.of(
        snapshot_of([Paper(2010, ["Lucky"]), *steady, *others, *citing]), Choices()
    )
    actual = {Level.AUTHORS: Scores(network).ranks(Level.AUTHORS, "citations")}
    drawn = [
        stability.resampled_ranks(network, "citations", actual, stability.draw(111, 0, number))
        for number in range(100)
    ]
    _, worst = stability.interval(actual[Level.AUTHORS], [each[Level.AUTHORS] for each in drawn])
    assert actual[Level.AUTHORS][:2].tolist() == [1, 1]
    assert worst[1] <= 2 < 10 < worst[0]


def test_a_resample_is_a_corpus_with_some_papers_twice():
    papers = (
        Paper(2010, ["Ana", "Bo"]),
        Paper(2011, ["Cy"], cites=[0]),
        Paper(2011, ["Di"], cites=[0]),
    )
    scores = Scores(Network.of(snapshot_of(papers), Choices()).take(np.array([0, 0, 1])))
    assert scores.of(Level.AUTHORS, "papers").tolist() == [2, 2, 1, 0]
    assert scores.of(Level.AUTHORS, "citations").tolist() == [2, 2, 0, 0]


@pytest.mark.parametrize("measure", sorted(MEASURES.keys() - {"times_cited"}))
def test_a_past_rank_is_that_of_the_corpus_cut_at_that_year(measure):
    whole, sjr = snapshot_of(random_papers(1)), np.random.default_rng(0).uniform(0.1, 5, 80)
    past, levels = whole.until(2011), sorted(MEASURES[measure].levels)
    found = stability.ranks_in(2011, Network.of(whole, Choices(), sjr=sjr), measure, levels)
    then = Scores(Network.of(past, Choices(), sjr=sjr[: past.paper_count]))
    ids = {Level.AUTHORS: "author_ids", Level.PAPERS: "paper_ids"}
    ids |= {Level.INSTITUTIONS: "institution_ids", Level.COUNTRIES: "country_codes"}
    for level in levels:
        there = np.isin(getattr(whole, ids[level]), getattr(past, ids[level]))
        assert found[level][there].tolist() == then.ranks(level, measure).tolist()
        assert not found[level][~there].any()


def test_intervals_join_the_ranking_and_do_not_depend_on_the_number_of_parts(ranked, monkeypatch):
    analyst = ranked(random_export(0))
    columns = ("author_id", "rank", "best_rank", "worst_rank", "earlier_rank")
    first = analyst.rows("rank_stability/authors", *columns)
    assert first == analyst.rows("authors", *columns)
    assert all(best <= rank <= worst for _, rank, best, worst, _ in first)
    assert any(best < worst for _, _, best, worst, _ in first)
    analyst.compute("rankings", until=2011)
    earlier = dict(analyst.rows("authors", "author_id", "rank", until=2011))
    assert [row[4] for row in first] == [earlier.get(row[0]) for row in first]

    Run.objects.filter(kind="rank_stability").delete()
    monkeypatch.setattr("apps.rankings.stability.analysis.PAPERS_PER_PART", 20)
    analyst.compute("rank_stability")
    assert analyst.rows("rank_stability/authors", *columns) == first


def test_a_ranking_never_shows_the_intervals_of_another_measure_or_other_settings(ranked):
    analyst = ranked(random_export(0))
    analyst.compute("rankings", damping=0.9)
    for other in ({"measure": "pagerank"}, {"damping": 0.9}):
        assert set(analyst.rows("authors", "best_rank", **other)) == {(None,)}
        analyst.compute("rank_stability", **other)
        assert (None,) not in analyst.rows("authors", "best_rank", **other)


def test_rare_ties_count_for_more_and_a_consortium_no_more_than_its_members():
    common = [Paper(2020, ["Ana", "Bo"], {"Ana": "IN", "Bo": "BD"})] * 3
    rare = Paper(2020, ["Cy"], "IN NP")
    three = Paper(2020, ["Di"], "IN BD LK")
    snapshot = snapshot_of([*common, rare, three])
    shares = author_shares(snapshot, byline_shares(snapshot, by_position=False))
    # IN-BD has four papers, so each is worth 1/2. The last is worth (1/2 + 1 + 1) / 2.
    worth = np.array([0.75, 0.75, 1, 1.25])
    found = Joint(snapshot.paper_countries, shares).bridging(np.ones(5))
    assert found == pytest.approx(worth / worth.sum())
