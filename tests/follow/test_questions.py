"""Follow queries on an imported corpus, through the API, the page and the command."""

import csv
import re
from html import unescape
from io import BytesIO, StringIO
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from apps.corpus.models import Author, Corpus
from apps.corpus.services import create_corpus
from apps.follow import scores, tables
from apps.follow.methods.published import PUBLISHED
from apps.follow.methods.queries import Kind
from apps.runs.models import Run
from apps.science.errors import Refusal
from tests.exports import ANA, BIR, CHA, DAN, ELA, ingest, jsonl, paper, record, work, wos
from tests.imports.test_corrections import Manager

# Paper 3 cites 1 and 2, and is cited by 4, 5 and 6, and by 7, which is retracted.
# Of these citations, 5 to 3 (Chaya) and 6 to 2 (Birat) are self-citations.
DELTA = wos(
    record(1, ANA, year=2014, TC="40"),
    record(2, BIR, year=2015, TC="3"),
    record(3, CHA, year=2016, cites=[1, 2], DE="tides"),
    record(4, ANA, DAN, year=2017, cites=[3], DE="tides"),
    record(5, CHA, ELA, year=2018, cites=[3, 4, 1]),
    record(6, BIR, DAN, year=2019, cites=[3, 2, 1], DE="tides"),
    record(7, ELA, year=2019, cites=[3, 6], DT="Article; Retracted Publication"),
    record(8, ELA, year=2020, cites=[5], TI="=SUM(A1) <b>of</b> number 8"),
)
PAGE = "/influencers/questions/"
CHAYA = 'person("Chaya Chakma")'


@pytest.fixture
def viewer(corpus, signed_in):
    ingest(corpus, DELTA)
    return signed_in(corpus, "viewer")


@pytest.fixture
def ask(viewer):
    def get(query, **values):
        return viewer.get("/api/v1/follow/", {"corpus": "rivers", "query": query} | values)

    return get


def column(response, name):
    """By a paper's number or a person's first name, in the answer's order."""
    assert response.status_code == 200, response.text
    return [
        (int(row["source_id"][4:]) if "title" in row else row["name"].split()[0], row[name])
        for row in response.json()["results"]
    ]


def weights(response):
    return dict(column(response, "weight"))


def analyze(*arguments):
    out, said = StringIO(), StringIO()
    call_command("analyze", *map(str, arguments), stdout=out, stderr=said)
    return list(csv.DictReader(StringIO(out.getvalue()))), said.getvalue()


def test_the_seven_published_queries(corpus, ask):
    answers = [ask(example.about(paper(corpus, 3).pk)) for example in PUBLISHED]
    assert list(map(weights, answers)) == [
        {4: 1, 5: 1, 6: 1},
        {"Dana": 2, "Ana": 1, "Birat": 1, "Chaya": 1, "Ela": 1},
        {1: 2, 2: 1, 4: 1},
        {5: 2, 6: 3},
        {1: 1, 2: 1},
        {1: 1, 2: 1},
        {1: 2, 2: 1, 4: 1},
    ]
    assert column(answers[5], "value") == [(1, 3), (2, 2)]
    assert column(answers[6], "value")[0][0] == 1
    assert answers[0].json()["sentence"] == (
        "This corpus holds 3 papers citing “Silt and floods in river basin number 3”."
    )
    assert not Run.objects.exclude(kind="import").exists()


def test_the_switch_for_self_citations(ask):
    assert weights(ask('fin(paper("10.5555/3"))', self_citations=False)) == {4: 1, 6: 1}
    assert weights(ask(f"fin({CHAYA})")) == {"Dana": 2, "Ana": 1, "Birat": 1}
    assert weights(ask(f"fin({CHAYA})", self_citations=True))["Ela"] == 2
    assert weights(ask(f"fr({CHAYA})")) == {"Ana": 4, "Dana": 3, "Birat": 2}


def test_what_each_part_of_the_scope_does(ask):
    followers = f"fin({CHAYA})"
    assert weights(ask(followers, until=2017)) == {"Ana": 1, "Dana": 1}
    assert weights(ask('fout(paper("10.5555/6"))', about="tides")) == {3: 1}
    unnarrowed = ask(followers, group="SAARC", since=2018)
    assert weights(unnarrowed).keys() == {"Dana", "Ana", "Birat"}
    assert "in SAARC since 2018, add & people_in(scope)" in unnarrowed.json()["notes"][0]
    narrowed = f"{followers} & people_in(scope)"
    assert weights(ask(narrowed, group="SAARC")).keys() == {"Ana", "Birat"}
    assert weights(ask(narrowed, group="SAARC", since=2018)).keys() == {"Birat"}
    for place in ("np", "Nepal"):
        assert weights(ask(f'papers_in("{place}")')) == {2: None, 6: None}


def test_size_edges_and_ties(corpus, ask):
    assert ask(f"size(fin({CHAYA}))").json()["results"] == [{"size": 3}]
    edges = ask(f'weights(fin({CHAYA}) & authors(paper("10.5555/6")))').json()["results"]
    assert {(e["from_kind"], e["step"], e["name"], e["weight"]) for e in edges} == {
        ("person", "fin", "Dana Dunne", 2),
        ("person", "fin", "Birat Bista", 1),
        ("paper", "authors", "Dana Dunne", 1),
        ("paper", "authors", "Birat Bista", 1),
    }
    assert {e["from_id"] for e in edges if e["from_kind"] == "paper"} == {paper(corpus, 6).pk}
    assert ask(f"top(2, fin({CHAYA}), weight)").json()["notes"] == [
        "In the top 2 by weight, the last is tied with 1 left out."
    ]
    known = ask("top(5, papers_in(scope), times_cited)")
    assert column(known, "value") == [(1, 40), (2, 3)]
    assert "5 with no rank" in known.json()["notes"][0]


@pytest.mark.parametrize("scope", [{}, {"until": 2018}, {"about": "tides"}])
def test_values_are_those_of_the_rankings_whether_or_not_they_are_stored(ask, monkeypatch, scope):
    def values(kind, key):
        answer = ask(f"values({kind.plural}_in(scope), {key})", **scope)
        return answer.json().get("detail") or dict(column(answer, "value"))

    def every_value():
        return {(kind, key): values(kind, key) for kind in Kind for key in scores.MEASURES[kind]}

    computed = every_value()
    assert "It needs a SCImago file" in computed[Kind.PAPER, "sjr_pagerank"]
    options = [part for name, value in scope.items() for part in (f"--{name}", value)]
    people, _ = analyze("rankings", *options)
    papers, _ = analyze("rankings", "--table", "papers", *options)
    monkeypatch.setattr(scores, "MOST_PAPERS_RANKED_IN_A_REQUEST", 0)
    assert every_value() == computed
    monkeypatch.setattr(scores, "MOST_LOOKED_UP", 0)
    assert every_value() == computed
    for key in ("influence", "citations"):
        stored = {int(row["source_id"][4:]): float(row[key]) for row in papers}
        assert computed[Kind.PAPER, key] == pytest.approx(stored)
    for key in ("pagerank", "papers"):
        stored = {row["name"].split()[0]: float(row[key]) for row in people}
        assert computed[Kind.PERSON, key] == pytest.approx(stored)


@pytest.mark.parametrize("switch", [{}, {"self_citations": True}])
def test_followers_agree_with_the_rankings(ask, switch):
    people, _ = analyze("rankings", *[f"--set={name}={v}" for name, v in switch.items()])
    sizes = [ask(f"fin(person({row['author_id']}))", **switch).json()["size"] for row in people]
    assert sizes == [int(row["followers"]) for row in people]
    assert sum(sizes) > 8


def test_citing_papers_agree_with_the_papers_page(corpus, viewer, ask):
    for number in (1, 2, 3, 4, 5, 6, 8):
        pk = paper(corpus, number).pk
        listed = viewer.get("/api/v1/publications/", {"corpus": "rivers", "cites": pk}).json()
        answer = ask(f"fin(paper({pk}))").json()
        assert {r["publication_id"] for r in answer["results"]} == {
            r["id"] for r in listed["results"]
        }


@pytest.mark.parametrize(
    ("step", "papers"),
    [("fin", [[4, 6], [4], [6]]), ("fout", [[3, 5], [3], [5]]), ("coauthors", [[5]])],
)
def test_an_edge_between_people_opens_its_papers(viewer, step, papers):
    values = {"corpus": "rivers", "query": f"weights({step}({CHAYA}))"}
    links = re.findall(r'href="/papers/(\?[^"]*author=[^"]*)"', viewer.get(PAGE, values).text)
    lists = [viewer.get(f"/api/v1/publications/{unescape(link)}") for link in links]
    assert sorted(sorted(dict(column(each, "year"))) for each in lists) == sorted(papers)


def test_a_corpus_or_a_scope_with_nothing_in_it(corpus, signed_in):
    client, query = signed_in(corpus, "viewer"), "top(3, fin(people_in(scope)), influence)"
    values = {"corpus": "rivers", "query": query}
    assert client.get("/api/v1/follow/", values).json()["results"] == []
    ingest(corpus, wos(record(1, ANA, BIR)))
    for scope in ({}, {"until": 1990}):
        page = client.get(PAGE, values | scope).text
        assert "holds no people" in page
        assert "No paper cites another" in page


def test_a_large_network_is_not_ranked_inside_a_request(viewer, ask, monkeypatch):
    monkeypatch.setattr(scores, "MOST_PAPERS_RANKED_IN_A_REQUEST", 6)
    query = f"top(1, fin({CHAYA}), influence)"
    assert "not computed yet" in ask(query).json()["detail"]
    page = viewer.get(PAGE, {"corpus": "rivers", "query": query})
    assert "An analyst of this corpus can start it" in page.text
    rows, said = analyze("follow", "--set", f"query={query}")
    assert [row["name"] for row in rows] == ["Ana Abara"]
    assert said.startswith("Ana Abara is the top person by current influence among the people")
    assert not Run.objects.exclude(kind="import").exists()


def test_a_paper_by_any_of_its_names(ask):
    title = "SILT and floods in river basin, number 3"
    for key in ("https://doi.org/10.5555/3", "WOS:000000000000003", title):
        assert weights(ask(f'paper("{key}")')) == {3: None}


def test_a_doubtful_name_gets_candidates_and_no_guess(corpus, ask):
    assert weights(ask('person("chakma, chayá")')) == {"Chaya": None}
    for near in ("Chaya Chakna", "Chakma"):
        (offer,) = ask(f'fin(person("{near}"))').json()["suggestions"]
        assert offer["about"].startswith("Chaya Chakma (Jute Inst")
        assert ask(offer["query"]).json()["size"] == 3
    orcids = ["0000-0002-1825-0097", "0000-0001-5109-3700"]
    namesakes = [
        record(20 + n, "Wu, Li@US", OI=f"Wu, Li/{orcid}") for n, orcid in enumerate(orcids)
    ]
    ingest(corpus, wos(*namesakes))
    mistake = ask('papers(person("Li Wu"))').json()
    assert "Several people go by “Li Wu”" in mistake["detail"]
    assert {n for s in mistake["suggestions"] for n in weights(ask(s["query"]))} == {20, 21}
    assert weights(ask(f'papers(person("{orcids[1]}"))')) == {21: 1}


def test_a_name_of_initials_is_not_crowded_out_by_fuller_ones(corpus, ask, monkeypatch):
    monkeypatch.setattr("apps.corpus.index.finding.CANDIDATES", 2)
    fuller = [(n, f"{given} Li", "US") for n, given in enumerate(["Lan", "Lei", "Lin"], 101)]
    ingest(corpus, jsonl(work(31, *fuller), work(32, *fuller), work(33, (104, "L. Li", "US"))))
    assert ask('size(papers(person("Li, L")))').json()["size"] == 1
    ingest(corpus, jsonl(work(34, (105, "L. Li", "IN"))))
    assert "Several people" in ask('person("L. Li")').json()["detail"]


MISTAKES = [
    ("fim(paper(1))", {}, "fim", "Did you mean fin?"),
    ("fin(paper(999999999))", {}, "paper(999999999)", "no paper with that id"),
    ('fin(paper("10.5555/7"))', {}, 'paper("10.5555/7")', "is retracted"),
    ('paper("10.5555/6")', {"until": 2018}, 'paper("10.5555/6")', "not in this corpus up to"),
    ('person("Ela Engel")', {"about": "tides"}, 'person("Ela Engel")', "paper in this topic"),
    ('people_in("Nepaul")', {}, 'people_in("Nepaul")', 'Did you mean people_in("Nepal")'),
    ("papers_in(scope)", {}, "papers_in(scope)", "7 rows, and the limit is 6"),
]


def test_a_mistake_is_pointed_at_everywhere(viewer, ask, monkeypatch):
    monkeypatch.setattr(tables, "MOST_ROWS", 6)
    for query, values, at, says in MISTAKES:
        response = ask(query, **values)
        body = response.json()
        assert (response.status_code, query[body["start"] : body["end"]]) == (400, at)
        assert says in body["detail"]
        page = viewer.get(PAGE, {"corpus": "rivers", "query": query} | values)
        assert (page.status_code, f"<mark>{at}</mark>" in unescape(page.text)) == (400, True)
        with pytest.raises(Refusal, match=re.escape(f"»{at}«")):
            analyze("follow", "--set", f"query={query}", *[f"--{k}={v}" for k, v in values.items()])


def test_bad_parameters(ask):
    for values in ({"colour": "red"}, {"sort": "colour"}, {"self_citations": "maybe"}):
        assert ask(CHAYA, **values).status_code == 400
    assert {ask(query).status_code for query in ("", "\0", "(" * 5000)} == {400}
    for arguments, says in [([], "needs a query"), (["--table", "people"], "leave out --table")]:
        with pytest.raises(Refusal, match=says):
            analyze("follow", *arguments)


def test_paging_sorting_searching_and_downloads_give_the_same_rows(ask):
    query = "values(papers_in(scope), citations)"
    whole = column(ask(query), "value")
    assert whole == [(1, 3), (3, 3), (2, 2), (4, 1), (5, 1), (6, 0), (8, 0)]
    pages = [column(ask(query, page_size=3, page=page), "value") for page in (1, 2, 3)]
    assert pages == [whole[:3], whole[3:6], whole[6:]]
    assert column(ask(query, sort="-year", page_size=2), "year") == [(8, 2020), (6, 2019)]
    found = ask(query, search="nepal", page_size=1).json()
    assert (found["size"], found["count"], found["results"][0]["countries"]) == (7, 2, ["NP"])
    text = b"".join(ask(query, download="csv").streaming_content).decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(text)))
    assert rows == analyze("follow", "--set", f"query={query}")[0]
    assert (len(rows), rows[-1]["title"][:5]) == (7, "'=SUM")
    workbook = ZipFile(BytesIO(b"".join(ask(query, download="xlsx").streaming_content)))
    assert workbook.read("xl/worksheets/sheet1.xml").count(b"<row ") == 8


def test_a_withheld_person_is_in_no_answer_and_no_path(corpus, signed_in, ask):
    dana = Author.objects.get(name="Dana Dunne")
    assert "Dana" in weights(ask(f"fin({CHAYA})"))
    Manager(signed_in(corpus, "manager"), corpus).does("withhold", person=dana.pk)
    assert weights(ask(f"fin({CHAYA})")).keys() == {"Ana", "Birat"}
    assert weights(ask('papers(authors(paper("10.5555/4")))')).keys() == {1, 4}
    for key in (dana.pk, '"Dana Dunne"', '"(name withheld)"'):
        refused = ask(f"person({key})").json()
        assert ("results" in refused, refused["suggestions"]) == (False, [])


def test_only_members_ask_and_only_about_their_corpus(corpus, viewer, ask, signed_in):
    for address in ("/api/v1/follow/", "/influencers/questions/", "/influencers/questions/next/"):
        assert signed_in().get(address, {"corpus": "rivers", "query": CHAYA}).status_code == 404
    other = create_corpus(Corpus(name="Lakes"), by=None)
    ingest(other, wos(record(30, "Secret, Sam@US")))
    for query in (f"paper({paper(other, 30).pk})", 'person("Sam Secret")'):
        response = ask(query)
        assert (response.status_code, response.json()["suggestions"]) == (400, [])
        assert "number 30" not in response.text


def test_every_link_of_the_builder_and_every_ready_question_answers(corpus, viewer):
    chaya = Author.objects.get(name="Chaya Chakma")
    starts = [
        "/influencers/questions/?corpus=rivers",
        f"/influencers/questions/?corpus=rivers&group=SAARC&query=fin(person({chaya.pk}))",
        f"/people/{chaya.pk}/?corpus=rivers&group=SAARC",
        f"/papers/{paper(corpus, 3).pk}/?corpus=rivers",
    ]
    for start, fewest in zip(starts, (7, 18, 5, 7), strict=True):
        links = set(
            re.findall(
                r'href="(/influencers/questions/\?[^"]*query=[^"]*)"', viewer.get(start).text
            )
        )
        assert len(links) >= fewest
        for address in links:
            assert re.search(
                "<h1.* (holds|has|heads|is the top) ", viewer.get(unescape(address)).text
            )


@pytest.mark.parametrize(
    ("choice", "query"),
    [
        ({"route": "paper", "name": 'A "b"'}, r'paper("A \"b\"")'),
        ({"route": "person", "name": "Ana", "picked": 7}, "person(7)"),
        ({"count": 5, "by": "citations"}, "top(5, paper(1) | paper(2), citations)"),
        ({"by": "pagerank"}, "values(paper(1) | paper(2), pagerank)"),
        ({"place": "NP"}, '(paper(1) | paper(2)) & papers_in("NP")'),
        (
            {"sign": "-", "route": "papers-person", "picked": 7},
            "(paper(1) | paper(2)) - papers(person(7))",
        ),
    ],
)
def test_a_choice_in_the_builder_makes_the_next_query(corpus, signed_in, choice, query):
    values = {"corpus": "rivers", "query": "size(paper(1) or paper(2))"} | choice
    response = signed_in(corpus, "viewer").get("/influencers/questions/next/", values)
    assert parse_qs(urlsplit(response.url).query) == {"corpus": ["rivers"], "query": [query]}
