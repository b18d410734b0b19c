import csv

import pytest
from django.core.management import call_command

from apps.corpus.models import Corpus
from apps.corpus.services import create_corpus
from apps.science.errors import Refusal
from tests.exports import ANA, BIR, RIVERS, contents, ingest, jsonl, record, upload, work, wos

# Two namesakes whom only their ORCIDs keep apart, a paper in two databases, and one without an id.
MORE = wos(
    record(8, ANA, OI="Abara, Ana/0000-0002-1825-0097", EM="ana@example.org", cites=[9]),
    record(9, ANA, OI="Abara, Ana/0000-0001-5109-3700", UT=""),
)
ELSEWHERE = jsonl(
    work(1, (7, "Ana Abara", "IN"), year=2016), work(10, (8, "Bo Fry", "NP"), cites=[1])
)


@pytest.fixture
def exported(corpus, tmp_path):
    ingest(corpus, RIVERS, MORE, ELSEWHERE)

    def export(name):
        call_command("export", "rivers", "--out", tmp_path / name)
        return (tmp_path / name).read_bytes()

    return export


def test_json_lines_read_back_as_the_same_corpus(corpus, exported):
    copy, lines = create_corpus(Corpus(name="Copy"), by=None), exported("out.jsonl")
    assert b"example.org" not in lines
    assert ingest(copy, lines)["rejected"] == 0
    assert (copy.totals, copy.complete_through) == (corpus.totals, corpus.complete_through)
    assert [p[1:] for p in contents(copy)["people"] if p[4] > 1] == [
        p[1:] for p in contents(corpus)["people"] if p[4] > 1
    ]
    totals = corpus.totals
    ingest(corpus, lines)
    assert corpus.totals == totals


def test_csv_has_a_row_for_each_authorship(corpus, exported):
    rows = list(csv.DictReader(exported("out.csv").decode().splitlines()))
    fourth = [row for row in rows if row["paper_source_id"] == f"WOS:{4:015}"]
    assert len(rows) == corpus.authorship_count
    assert len({row["author_id"] for row in rows}) == corpus.author_count
    assert [(row["position"], row["name"], row["countries"]) for row in fourth] == [
        ("1", "Ana Abara", "IN"),
        ("2", "Birat Bista", "NP"),
        ("3", "Dana Dunne", "US"),
    ]


def test_other_endings_and_a_cut_file_are_refused(corpus, exported):
    with pytest.raises(Refusal, match=r"\.jsonl or \.csv"):
        exported("out.pdf")
    assert "upload the .jsonl" in upload(corpus, exported("out.csv")).message
    assert "cut short" in upload(corpus, exported("out.jsonl")[:-9]).message


def test_citation_counts_stay_with_their_source(corpus, signed_in):
    ingest(
        corpus, wos(record(1, BIR, TC="4")), jsonl(work(1, (1, "B. Bista", "NP"), cited_by_count=9))
    )
    viewer = signed_in(corpus, "viewer")
    (listed,) = viewer.get("/api/v1/publications/?corpus=rivers").json()["results"]
    served = viewer.get(f"/api/v1/publications/{listed['id']}/").json()
    assert (served["times_cited"], served["times_cited_by_source"]) == (
        4,
        {"wos": 4, "openalex": 9},
    )
    assert served["source_ids"] == [f"WOS:{1:015}", "https://openalex.org/W1"]
