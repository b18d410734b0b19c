"""Pages, tables and analyses under a topic."""

import csv
from io import StringIO

import pytest
from django.core.management import call_command

from apps.corpus.models import Author, Corpus
from apps.corpus.scope import Scope
from apps.corpus.services import create_corpus
from apps.corpus.topic import read_topic
from apps.runs.analyses import analyses
from apps.science.errors import Refusal
from apps.topics import graphs
from tests.exports import ANA, BIR, CHA, DAN, finish_all, ingest, record, wos

REEDS = [
    record(1, ANA, BIR, year=2016, DE="reeds"),
    record(2, ANA, year=2017, cites=[1], DE="reeds"),
    record(3, CHA, ANA, year=2018, cites=[1, 2, 4], DE="Reeds"),
]
OTHERS = [record(4, BIR, CHA, year=2016), record(5, DAN, year=2020, cites=[1])]
SCOPE = {"corpus": "rivers", "about": "keyword:reeds"}


@pytest.fixture
def analyst(corpus, signed_in):
    ingest(corpus, wos(*REEDS, *OTHERS))
    return signed_in(corpus, "analyst")


def analyze(kind, *options, corpus="rivers"):
    out = StringIO()
    call_command("analyze", kind, "--corpus", corpus, *options, stdout=out, stderr=StringIO())
    return list(csv.DictReader(StringIO(out.getvalue())))


def test_every_analysis_takes_the_topic_and_equal_topics_share_a_run(corpus):
    for analysis in analyses().values():
        topics = [None, *map(read_topic, ["silt reeds", "Reeds AND silt", "reeds"])]
        none, one, same, other = (analysis.request(Scope(corpus, about=t)) for t in topics)
        assert one.key == same.key
        assert len({none.key, one.key, other.key}) == 3
        assert "about" not in none.inputs


def test_a_topic_ranks_as_a_corpus_of_its_papers_alone(analyst):
    ingest(create_corpus(Corpus(name="Reeds"), by=None), wos(*REEDS))
    columns = ("name", "papers", "citations", "pagerank", "authorrank", "inventorrank")
    within, alone = analyze("rankings", "--about", "reed"), analyze("rankings", corpus="reeds")
    assert len(within) == 3
    assert [[row[c] for c in columns] for row in within] == [[r[c] for c in columns] for r in alone]


def test_tables_hold_the_topic_and_count_its_own_citations(analyst):
    def rows(table):
        return analyst.get(f"/api/v1/{table}/", SCOPE).json()["results"]

    cited = {row["source_id"][-1]: row["citations"] for row in rows("publications")}
    assert cited == {"1": 2, "2": 1, "3": 0}
    ranked = analyze("rankings", "--about", "keyword:reeds", "--table", "papers")
    assert {row["source_id"][-1]: int(row["citations"]) for row in ranked} == cited
    assert [len(rows(name)) for name in ("authors", "authorships", "citations")] == [3, 5, 3]


def test_the_five_graphs_are_measured_and_listed(analyst):
    assert "3 papers</a> by 3 people" in analyst.get("/", SCOPE).text
    analyst.post(f"/runs/start/?analysis=graphs&corpus=rivers&about={SCOPE['about']}")
    finish_all()

    def edges(table, *weights):
        found = analyst.get(f"/api/v1/analyses/graphs/{table}/", SCOPE).json()["results"]
        return {(r["a_name"][0] + r["b_name"][0], *(r[w] for w in weights)) for r in found}

    assert edges("follows", "citations") == {("AA", 3), ("AB", 2), ("CA", 2), ("CB", 1)}
    assert edges("coauthors", "joint_papers") == {("AB", 1), ("AC", 1)}
    assert edges("ties", "citations", "joint_papers") == {
        *(("AA", 3, 0), ("AB", 2, 1), ("BA", 0, 1), ("AC", 0, 1), ("CA", 2, 1), ("CB", 1, 0))
    }
    sizes = {"citations": 3, "follows": 4, "coauthors": 2, "authorships": 5, "ties": 6}
    summary = analyst.get("/api/v1/analyses/graphs/", SCOPE).json()["summary"]
    assert summary == sizes | {"papers": 3, "people": 3}
    assert {
        t: len(analyze("graphs", "--about", SCOPE["about"], "--table", t)) for t in sizes
    } == sizes
    assert "4 edges" in analyst.get("/", SCOPE).text


def test_edges_are_refused_for_a_network_over_the_limit(analyst, monkeypatch):
    monkeypatch.setattr(graphs, "MOST_PAPERS", 4)
    with pytest.raises(Refusal, match="up to 4 papers, and this network has 5"):
        analyze("graphs")
    assert analyze("graphs", "--set", "edges=false") == []


def test_a_topic_that_selects_nothing_or_has_a_mistake_says_so(analyst):
    page = analyst.get("/influencers/", SCOPE | {"about": "reedz"})
    assert "This corpus has no paper about “reedz”." in page.text
    assert 'href="/influencers/?corpus=rivers&amp;about=reeds"' in page.text
    with pytest.raises(Refusal, match=r"no paper about “reedz”\. Did you mean reeds\?"):
        analyze("rankings", "--about", "reedz")
    page = analyst.get("/papers/", SCOPE | {"about": "reeds OR"})
    assert page.status_code == 400
    assert 'value="reeds OR"' in page.text
    refused = analyst.get("/api/v1/publications/", SCOPE | {"about": "reeds OR"})
    assert "incomplete" in refused.json()["fields"]["about"][0]


def test_a_pair_with_a_joint_paper_outside_the_topic_is_not_called_strangers(analyst):
    a, b = (Author.objects.get(name__startswith=name).pk for name in ("Birat", "Chaya"))
    page = analyst.get("/collaborations/pair/", SCOPE | {"a": a, "b": b}).text
    assert "have no joint paper in this topic" in page
    assert "1 paper</a> outside this topic" in page


def test_a_topic_stays_text_in_pages_and_file_names(analyst):
    scope = SCOPE | {"about": 'reeds OR "<script>ü/../\r\nx"'}
    page = analyst.get("/papers/", scope).text
    assert "3 papers in this topic" in page
    assert "<script>ü" not in page
    download = analyst.get("/api/v1/publications/", scope | {"download": "csv"})
    name = "rivers-reeds-or-scriptu-x-publications.csv"
    assert download["Content-Disposition"] == f'attachment; filename="{name}"'
