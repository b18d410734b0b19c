"""The stored fields, in the API."""

from tests.exports import finish_all, ingest, jsonl, work
from tests.topics.corpora import RIVERS, SOLAR, TWO_FIELDS


def rows(client, table, **values):
    values = {"corpus": "rivers", "page_size": 100} | values
    return client.get(f"/api/v1/analyses/topics/{table}/", values).json()["results"]


def test_fields_are_found_after_an_upload_and_counted_in_a_scope(corpus, signed_in):
    ingest(corpus, TWO_FIELDS, then_analyse=True)
    finish_all()
    viewer = signed_in(corpus, "viewer")

    def counted(**scope):
        found = rows(viewer, "fields", **scope)
        return [(f["label"], f["papers"], f["first_year"], f["last_year"]) for f in found]

    assert counted() == [(RIVERS, 40, 2011, 2014), (SOLAR, 30, 2013, 2015)]
    assert counted(group="SAARC") == [(RIVERS, 40, 2011, 2014), (SOLAR, 10, 2013, 2013)]
    assert counted(since=2015) == [(SOLAR, 20, 2015, 2015), (RIVERS, 0, None, None)]
    assert [f["keywords"] for f in rows(viewer, "fields", search="films")] == [
        ["solar cells", "thin films"]
    ]
    papers = sorted(rows(viewer, "papers"), key=lambda paper: paper["source_id"])
    assert [paper["field"] for paper in papers] == [RIVERS] * 40 + [SOLAR] * 30 + [None]
    assert (papers[-1]["title"], papers[-1]["year"]) == ("Editorial", None)
    assert len(rows(viewer, "papers", group="SAARC", since=2013)) == 30


def test_a_corpus_without_words_has_no_fields(corpus, signed_in):
    ingest(corpus, jsonl(work(1)), then_analyse=True)
    finish_all()
    viewer = signed_in(corpus, "viewer")
    assert rows(viewer, "fields") == []
    assert [paper["field"] for paper in rows(viewer, "papers")] == [None]
