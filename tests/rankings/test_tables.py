"""The rankings through the API, on papers whose every figure can be worked out by hand."""

import pytest

from apps.corpus.models import Author
from apps.rankings.methods.journals import Journals, Ranked
from tests.exports import ANA, BIR, CHA, DAN, RIVERS, finish_all, ingest, record, wos
from tests.rankings.corpora import random_export

SCIMAGO = (
    b"Rank;Sourceid;Title;Issn;SJR;SJR Best Quartile;Total Docs. (%d)\n"
    b'1;11;"Renamed Letters";"00123455";%s;Q1;40\n'
    b'2;12;"The Silt and Sand Review";"20493630";0,500;Q2;40\n'
)


def test_plain_measures_of_people_and_places(ranked):
    analyst = ranked(RIVERS)
    assert analyst.rows(
        "authors",
        "name",
        "papers",
        "citations",
        "h_index",
        "rank",
        measure="citations",
        group="SAARC",
    ) == [
        ("Ana Abara", 3, 5, 2, 1),
        ("Birat Bista", 2, 3, 1, 2),
        ("Chaya Chakma", 2, 1, 1, 3),
        ("Ela Engel", 1, 0, 0, 5),  # Dana, outside the group, shares third place
    ]
    countries = analyst.rows("countries", "country", "papers", "citations", sort="country")
    assert countries == [("BD", 2, 1), ("IN", 4, 5), ("NP", 2, 3), ("US", 3, 1)]
    assert analyst.rows("institutions", "name", "papers", country="NP") == [
        ("Rhododendron Univ", 2)
    ]


def test_a_group_narrows_a_ranking_and_changes_no_figure(ranked):
    analyst = ranked(random_export(2))
    for table, column in (("authors", "country"), ("papers", "countries")):
        everyone = analyst.rows(table)
        assert sum(row["influence"] for row in everyone) == pytest.approx(1)
        assert [row["rank"] for row in everyone] == sorted(
            row["influence_rank"] for row in everyone
        )
        inside = [row for row in everyone if {"IN", "NP", "BD"} & set(row[column])]
        assert analyst.rows(table, group="SAARC") == inside != everyone


def test_the_first_year_keeps_those_with_a_paper_since(ranked):
    analyst = ranked(wos(record(1, ANA, BIR, year=2010), record(2, ANA), record(3, CHA, year=None)))
    assert analyst.rows("authors", "name", "papers", since=2011) == [("Ana Abara", 2)]
    assert analyst.rows("countries", "country", since=2010, sort="country") == [("IN",), ("NP",)]


def test_career_stage_and_those_who_have_left(ranked):
    analyst = ranked(
        wos(
            record(1, ANA, year=2000),
            record(2, BIR, "Dunne, Dana@IN", year=2012),
            record(3, ANA, BIR, CHA, DAN, year=2020, cites=[1]),
        )
    )

    def names(**filters):
        return [name for (name,) in analyst.rows("authors", "name", sort="name", **filters)]

    assert names(stage="early") == ["Chaya Chakma"]
    assert names(stage="senior") == ["Ana Abara"]
    assert names(stage="established", group="SAARC") == ["Ana Abara", "Birat Bista"]
    assert names(formerly="true", group="SAARC") == names(formerly="true") == ["Dana Dunne"]
    assert names(formerly="true", country="NP") == []


def test_journal_ranks_are_joined_by_issn_then_title_in_the_nearest_year(ranked, corpus):
    analyst = ranked(
        wos(
            record(1, ANA, year=2015, SN="0012-3455"),
            record(2, ANA, year=2021, SN="0012-3455", cites=[1]),
            record(3, BIR, year=2021, SO="SILT & SAND REVIEW"),
            record(4, BIR, year=2021, SO="UNRANKED NOTES"),
        )
    )
    path = "/api/v1/analyses/rankings/papers/?corpus=rivers&measure=sjr_pagerank"
    assert "no ranking by SJR-weighted PageRank" in analyst.get(path).json()["detail"]
    assert (
        "needs a SCImago file"
        in analyst.get("/influencers/?corpus=rivers&measure=sjr_pagerank").text
    )

    ingest(corpus, SCIMAGO % (2016, b"2,000"), SCIMAGO % (2020, b"3,000"))
    assert analyst.get("/api/v1/analyses/rankings/papers/?corpus=rivers").json()["stale"]
    analyst.compute("rankings")
    assert analyst.rows("papers", "sjr", sort="source_id") == [(2,), (3,), (0.5,), (None,)]
    page = analyst.get("/influencers/?corpus=rivers&measure=sjr_pagerank").text
    assert "journals of 3 of the 4 papers (75%): 2 matched by ISSN" in page


def test_a_title_that_two_journals_share_matches_neither():
    journals = Journals([Ranked("Silt", ["1"], 2020, 1.5), Ranked("The Silt", ["2"], 2020, 0.2)])
    assert journals.find("SILT", []) == journals.find("", []) == ("", [])
    assert [row.sjr for row in journals.find("SILT", ["9", "2"])[1]] == [0.2]


@pytest.mark.parametrize("chosen", [{}, {"self_citations": "true", "shares": "position"}])
def test_the_sources_of_a_score_add_up_to_it(ranked, chosen):
    analyst = ranked(random_export(3))
    analyst.compute("rankings", **chosen)
    people = analyst.rows("authors", **chosen)

    def left_over(person, table, measure):
        parts = analyst.rows(table, "part", author=person["author_id"], **chosen)
        return person[measure] - sum(part for (part,) in parts)

    some = people[::7]
    assert [left_over(p, "paper_sources", "influence") for p in some] == pytest.approx(
        [0] * len(some)
    )
    for table, measure in (("follower_sources", "pagerank"), ("coauthor_sources", "authorrank")):
        # What no link passes on is the same for everyone, and at least half of an even share.
        starts = [left_over(person, table, measure) for person in some]
        assert starts == pytest.approx([starts[0]] * len(some))
        assert 0.5 - 1e-9 <= starts[0] * len(people) < 0.7


def test_a_table_of_sources_needs_a_person_of_this_corpus(ranked):
    analyst = ranked(RIVERS)
    for asked in ("", f"&author={Author.objects.latest('pk').pk + 1}"):
        answer = analyst.get(f"/api/v1/analyses/rankings/paper_sources/?corpus=rivers{asked}")
        assert (answer.status_code, "`author`" in answer.json()["detail"]) == (400, True)


def test_bridge_builders_are_those_on_papers_that_join_members(ranked):
    analyst = ranked(RIVERS)
    columns = ("name", "joint_papers", "joined", "rank")
    assert analyst.rows("bridges/builders", *columns, group="SAARC", sort="name") == [
        ("Ana Abara", 2, ["IN", "NP"], 1),
        ("Birat Bista", 2, ["IN", "NP"], 1),
        ("Chaya Chakma", 1, ["BD", "IN"], 3),
        ("Ela Engel", 1, ["BD", "IN"], 3),
    ]
    shares = dict(
        analyst.rows("bridges/builders", "name", "share", group="SAARC", outsiders="true")
    )
    assert shares["Dana Dunne"] == pytest.approx(2**-0.5 / 3 / (2 * 2**-0.5 + 1))
    assert analyst.rows("bridges/builders", group="EU27") == []


def test_a_corpus_of_retracted_papers_is_refused_with_the_reason(corpus):
    ingest(corpus, wos(record(1, ANA, DT="Article; Retracted Publication")), then_analyse=True)
    finish_all()
    assert "retracted" in corpus.runs.get(kind="rankings").message
    assert corpus.runs.filter(kind="bridges").exclude(state="done").count() == 0
