"""The dashboards on corpora small enough to check by hand, and on thin ones."""

import html
import json
import re

import pytest
from plotly.graph_objects import Figure

from tests.exports import ANA, BIR, RIVERS, finish_all, ingest, jsonl, record, work, wos

PAGES = ["/", "/influencers/", "/collaborations/", "/network/", "/countries/", "/papers/"]
SAARC = "?corpus=rivers&group=SAARC"


@pytest.fixture
def open_on(corpus, signed_in):
    def analyst_of(*files):
        ingest(corpus, *files, then_analyse=True)
        finish_all()
        return signed_in(corpus, "analyst")

    return analyst_of


def heading(page):
    return html.unescape(re.search(r"<h1>(.*?)</h1>", page.text)[1])


def figures(page):
    found = re.findall(r'<script type="application/json">(.*?)</script>', page.text)
    return [json.loads(figure) for figure in found]


def test_each_page_opens_with_its_answer(open_on):
    analyst = open_on(RIVERS)
    assert [heading(analyst.get(page + SAARC)) for page in PAGES] == [
        "Of the 5 papers in this corpus with an author in SAARC, 3 join two or more members, "
        "and 1 joins one member with outsiders.",
        "Ana Abara, Birat Bista and Chaya Chakma are the most influential researchers in SAARC, "
        "but on very little evidence.",
        "Which new partnerships are worth backing in SAARC?",
        "4 of the most published researchers in SAARC form 2 communities, and 2 of their 2 ties "
        "cross a border.",
        "The strongest tie between two countries in SAARC joins India and Nepal, "
        "with 2 joint papers.",
        "5 papers with an author in SAARC",
    ]
    assert "too little history" in analyst.get(f"/collaborations/{SAARC}").text


def test_people_who_tie_are_not_ranked(open_on):
    analyst = open_on(wos(record(1, *(f"Name{letter}, Ana@IN" for letter in "abcde"))))
    assert "stands out" in heading(analyst.get(f"/influencers/{SAARC}"))


def test_the_kinds_of_paper_by_year(open_on):
    rows = open_on(RIVERS).get(f"/api/v1/collaboration/{SAARC}").json()["results"]
    kinds = ("domestic", "intra", "mixed", "extra")
    assert {row["year"]: [row[kind] for kind in kinds] for row in rows} == {
        2016: [0, 1, 0, 0],
        2017: [1, 0, 0, 0],
        2018: [0, 0, 0, 1],
        2019: [0, 0, 1, 0],
        2020: [0, 1, 0, 0],
    }


@pytest.mark.parametrize("scope", [SAARC, "?corpus=rivers", f"{SAARC}&since=2017&until=2019"])
def test_every_number_that_is_a_link_opens_that_many_papers(open_on, scope):
    analyst = open_on(RIVERS)
    for analysis in ("rankings", "maps"):
        analyst.post(f"/runs/start/{scope}&analysis={analysis}")
    finish_all()
    checked = 0
    for page in [*PAGES, "/countries/?partners=outsiders&"]:
        text = analyst.get((page + scope).replace("&?", "&")).text
        links = re.findall(r'(<td [^>]*>)?<a [^>]*href="(/papers/[^"]+)">(?:<strong>)?(\d+)<', text)
        for label, link, number in links:
            address = html.unescape(link).replace("/papers/", "/api/v1/publications/")
            papers = analyst.get(address).json()["results"]
            is_sum = "Citations" in label and "author=" in link
            assert int(number) == (
                sum(p["citations"] for p in papers) if is_sum else len(papers)
            ), link
            checked += 1
    assert checked > 20


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(RIVERS, id="small"),
        pytest.param(jsonl(work(1)), id="no authors"),
        pytest.param(wos(record(1, "Fry, Fen", "Gale, Gita", year=None)), id="no year or address"),
        pytest.param(wos(record(1, ANA)), id="one person"),
        pytest.param(wos(record(1, *(f"Name{n}, A.@IN" for n in range(3000)))), id="3,000 authors"),
    ],
)
def test_every_page_holds_on_thin_data_with_valid_figures(open_on, content):
    analyst = open_on(content)
    for group in ("", "SAARC", "MERCOSUR"):
        for page in PAGES:
            response = analyst.get(f"{page}?corpus=rivers&group={group}")
            assert response.status_code == 200
            assert "unexpected error" not in response.text
            for figure in figures(response):
                Figure(figure)  # raises on anything that Plotly does not know


def test_an_empty_corpus_and_no_corpus_say_so(corpus, signed_in):
    assert "no papers yet" in heading(signed_in(corpus, "viewer").get("/", follow=True))
    assert heading(signed_in().get("/")) == "No corpus yet"


def test_a_page_without_a_scope_returns_to_the_last_one(open_on):
    analyst = open_on(RIVERS)
    assert analyst.get("/network/").url == "/network/?corpus=rivers"
    analyst.get(f"/{SAARC}")
    assert analyst.get("/network/").url == f"/network/{SAARC}"


@pytest.mark.parametrize("mistake", ["group=MARS", "since=2020&until=2010", "damping=2"])
def test_a_mistaken_link_gets_a_page_that_names_the_fault(open_on, mistake):
    response = open_on(RIVERS).get(f"/influencers/?corpus=rivers&{mistake}")
    assert (response.status_code, f"{mistake.split('=')[0]}: " in response.text) == (400, True)


def test_shares_are_withheld_where_the_corpus_holds_one_countrys_papers(open_on, corpus):
    analyst = open_on(wos(*(record(n, ANA, *[BIR] * (n < 15)) for n in range(60))))
    page = analyst.get(f"/{SAARC}")
    assert "appears to hold only papers from India" in page.text
    assert "15 join two or more members" in heading(page)
    corpus.frame = "topic"
    corpus.save()
    assert "25% join two or more members" in heading(analyst.get(f"/{SAARC}"))


def test_every_page_of_a_synthetic_corpus_says_so(open_on, corpus):
    analyst = open_on(RIVERS)
    assert "Synthetic data" not in analyst.get(f"/{SAARC}").text
    corpus.synthetic = True
    corpus.save()
    assert all("Synthetic data" in analyst.get(page + SAARC).text for page in PAGES)


def test_markup_in_the_data_stays_text_on_pages_and_in_charts(open_on):
    name = "Eve <img src=x> Abara"
    works = [work(n, (n, name, "IN"), (9, "Bo Fry", "NP"), cites=[3]) for n in (1, 2)]
    analyst = open_on(jsonl(*works, work(3, (3, name, "IN"), title="A <img src=x> title")))
    for page in ("/", "/influencers/", "/network/", "/papers/"):
        response = analyst.get(page + SAARC)
        assert "&lt;img src=x&gt;" in response.text
        assert "<img src=x" not in response.text + json.dumps(figures(response))
