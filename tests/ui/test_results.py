"""One analysis through the command, the API and the downloads."""

import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import networkx as nx
import pytest
from django.core.management import call_command

from apps.runs.models import Run
from apps.science.errors import Refusal
from tests.exports import ANA, RIVERS, finish_all, ingest, record, wos

AUTHORS = "/api/v1/analyses/rankings/authors/?corpus=rivers"


@pytest.fixture
def analyst(corpus, signed_in):
    ingest(corpus, RIVERS)
    return signed_in(corpus, "analyst")


def analyze(*arguments):
    out = StringIO()
    call_command("analyze", *map(str, arguments), stdout=out, stderr=StringIO())
    return list(csv.DictReader(StringIO(out.getvalue())))


def start(client, **values):
    return client.post(
        "/api/v1/analyses/rankings/", {"corpus": "rivers"} | values, "application/json"
    )


def names(response):
    return [row["name"] for row in response.json()["results"]]


def test_paper_pagerank_from_the_command_agrees_with_networkx(analyst):
    links = [(3, 1), (3, 2), (5, 1), (6, 2)]
    for arguments, edges in [
        ([], links),
        (["--set", "self_citations=true"], [*links, (2, 1), (4, 3)]),
    ]:
        graph = nx.DiGraph(edges)
        graph.add_nodes_from(range(1, 8))
        rows = analyze("rankings", "--table", "papers", *arguments)
        found = {int(row["source_id"][4:]): float(row["pagerank"]) for row in rows}
        assert found == pytest.approx(nx.pagerank(graph, 0.5, tol=1e-13), abs=1e-10)


def test_a_group_filters_stored_rows_and_a_last_year_needs_a_new_run(analyst):
    everyone, members = analyze("rankings"), analyze("rankings", "--group", "saarc")
    assert {"source_id", "name", "country", "pagerank", "authorrank", "inventorrank"} <= {
        *everyone[0]
    }
    assert members == [row for row in everyone if row["country"] in ("IN", "NP", "BD")]
    assert (len(everyone), len(members), Run.objects.filter(kind="rankings").count()) == (6, 4, 1)
    assert [row["papers"] for row in analyze("rankings", "--until", 2017)] == ["2", "1"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rankings --corpus lakes", "no corpus 'lakes'. Choose from rivers"),
        ("rankings --group MARS", "no group 'MARS'"),
        ("rankings --table cats", "Its tables are authors, papers"),
        ("rankings --set colour=red", "one of damping"),
        ("rankings --set damping=1", "damping: "),
        ("rankings --set damping=nan", "damping: "),
        ("rankings --until soon", "until: "),
        ("rankings --until 1990", "no papers from these years"),
        ("rankings --out no/such/folder.csv", "folder that exists"),
        ("rankings --out ranks.json", "as .csv or .xlsx"),
        ("recommendations --since 2017", "does not use --since"),
        ("recommendations", "too little history"),
    ],
)
def test_a_mistake_gets_one_clear_line(analyst, arguments, message):
    with pytest.raises(Refusal, match=message):
        analyze(*arguments.split())


def test_a_get_starts_nothing_and_a_post_gives_a_run_to_poll(analyst):
    assert "POST" in analyst.get(AUTHORS).json()["detail"]
    assert "Compute" in analyst.get("/influencers/?corpus=rivers").text
    assert not Run.objects.filter(kind="rankings").exists()
    response = start(analyst)
    assert (response.status_code, start(analyst, group="G7").json()) == (202, response.json())
    finish_all()
    assert analyst.get(response["Location"]).json()["state"] == "done"
    assert names(analyst.get(AUTHORS)) == [row["name"] for row in analyze("rankings")]
    assert analyst.get(f"{AUTHORS}&damping=0.85").status_code == 404


def test_rows_filter_search_sort_and_page(analyst):
    analyze("rankings")
    assert names(analyst.get(f"{AUTHORS}&country=IN&sort=-name")) == ["Ela Engel", "Ana Abara"]
    assert names(analyst.get(f"{AUTHORS}&search=ÁBARA+lotus")) == ["Ana Abara"]
    assert names(analyst.get(f"{AUTHORS}&search=united+states")) == ["Dana Dunne"]
    assert names(analyst.get(f"{AUTHORS}&search=%25")) == []
    assert names(analyst.get(f"{AUTHORS}&group=SAARC&since=2020&sort=name")) == [
        "Chaya Chakma",
        "Ela Engel",
    ]
    first = analyst.get(f"{AUTHORS}&page_size=4")
    assert names(first) + names(analyst.get(first.json()["next"])) == names(analyst.get(AUTHORS))


@pytest.mark.parametrize(
    "mistake", ["gruop=G7", "group=MARS", "sort=password", "country=in", "since=x", "search=%00"]
)
def test_a_mistaken_request_names_its_field(analyst, mistake):
    analyze("rankings")
    response = analyst.get(f"{AUTHORS}&{mistake}")
    assert (response.status_code, list(response.json()["fields"])) == (400, [mistake.split("=")[0]])


def test_a_mistyped_path_or_filter_of_runs_is_an_error_with_a_sentence(analyst):
    for path, status in {
        "analyses/ranking/": 404,
        "runs/?corpus=x": 404,
        "runs/?stat=a": 400,
    }.items():
        response = analyst.get(f"/api/v1/{path}")
        assert (response.status_code, bool(response.json()["detail"])) == (status, True)


def test_a_stale_result_stays_readable_and_marked(analyst, corpus):
    analyze("rankings")
    assert analyst.get(AUTHORS).json()["stale"] is False
    ingest(corpus, wos(record(8, "Gale, Gita@IN")))
    served, page = analyst.get(AUTHORS).json(), analyst.get("/influencers/?corpus=rivers").text
    assert (served["stale"], served["count"]) == (True, 6)
    assert "Out of date" in page
    assert "Ana Abara" in page


def test_downloads_hold_every_row_and_no_formula(analyst, corpus, tmp_path):
    ingest(corpus, wos(record(8, ANA, TI='=HYPERLINK("x")')))
    address = "/api/v1/publications/?corpus=rivers&page_size=1&download="
    rows = list(
        csv.DictReader(StringIO(analyst.get(f"{address}csv").getvalue().decode("utf-8-sig")))
    )
    assert (len(rows), rows[-1]["title"]) == (8, '\'=HYPERLINK("x")')
    analyze("rankings", "--table", "papers", "--out", tmp_path / "papers.xlsx")
    for workbook in (BytesIO(analyst.get(f"{address}xlsx").getvalue()), tmp_path / "papers.xlsx"):
        sheet = ZipFile(workbook).read("xl/worksheets/sheet1.xml").decode()
        assert (sheet.count("<row "), "<t>=HYPERLINK" in sheet, "<f>" in sheet) == (9, True, False)


def test_the_schema_is_valid_and_describes_every_table(db, tmp_path):
    schema = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", schema)
    for route in ("analyses/recommendations/pairs", "analyses/maps/flows", "uploads", "citations"):
        assert f"/api/v1/{route}/:" in schema.read_text()


def test_a_csv_holds_the_values_of_the_api(analyst, corpus):
    title, keywords = 'The "100%" rule, a \\. and {0} in ná Ελλάδα', "-5 degrees; ice, thin"
    ingest(corpus, wos(record(8, ANA, TI=title, DE=keywords, UT="", year=None)))

    def downloaded(query):
        response = analyst.get(f"/api/v1/publications/?corpus=rivers&download=csv&{query}")
        return list(csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig"))))

    (row,) = downloaded("search=100%25")
    assert (row["title"], row["keywords"]) == (title, "'-5 degrees;ice, thin")
    assert (row["year"], row["source_id"], row["retracted"]) == ("", "", "false")
    assert downloaded("cites=987654") == []
