"""The pages of a person, a paper and an institution."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from plotly.graph_objects import Figure

from apps.briefs.profiles.institution import InstitutionProfile
from apps.briefs.profiles.paper import PaperProfile
from apps.briefs.profiles.person import PersonProfile
from apps.briefs.profiles.tables import PROFILES
from apps.corpus.models import Author, Corpus, Institution, Publication
from apps.corpus.services import create_corpus
from tests.briefs.corpora import tangled
from tests.briefs.test_pages import figures
from tests.exports import ANA, BIR, RIVERS, finish_all, ingest, jsonl, paper, record, work, wos
from tests.imports.test_corrections import NAMESAKES, Manager

KINDS = {
    Author: ("people", PersonProfile),
    Publication: ("papers", PaperProfile),
    Institution: ("institutions", InstitutionProfile),
}


@pytest.fixture
def client(corpus, signed_in):
    return signed_in(corpus, "manager")


def address(subject):
    return f"/{KINDS[type(subject)][0]}/{subject.pk}/"


def opened(client, subject, **values):
    page = client.get(address(subject), {"corpus": "rivers"} | values)
    assert page.status_code == 200
    return page


def every_tab(client, subject, **values):
    return {tab: opened(client, subject, tab=tab, **values) for tab in KINDS[type(subject)][1].tabs}


def answer(page):
    return html.unescape(re.search(r'<p class="answer">(.*?)</p>', page.text)[1])


def listed(client, table, *columns, **values):
    rows = client.get(f"/api/v1/{table}/", {"corpus": "rivers"} | values).json()["results"]
    return [tuple(row[column] for column in columns) for row in rows]


def person(name):
    return Author.objects.current().get(name__startswith=name)


def test_a_person(corpus, client):
    ingest(corpus, RIVERS)
    ana = person("Ana")
    pages = every_tab(client, ana, group="SAARC")
    assert [answer(pages[tab]) for tab in list(pages)[:-1]] == [
        "Ana Abara has 3 papers in this corpus, cited 5 times here.",
        "Ana Abara has 3 papers in this corpus.",
        "Ana Abara has written with 2 people in this corpus.",
        "Ana Abara is cited by 3 people in this corpus.",
        # Her paper 4 cites paper 3, but Dana Dunne is on both.
        "Ana Abara cites nobody in this corpus.",
        "Ana Abara both cites and is cited by nobody in this corpus.",
    ]
    assert listed(client, "person-followers", "name", "citations", "last_year", author=ana.pk) == [
        ("Chaya Chakma", 3, 2020),
        ("Dana Dunne", 3, 2020),
        ("Ela Engel", 1, 2020),
    ]
    years = listed(client, "person-years", "year", "papers", "citations", author=ana.pk)
    assert years == [(2016, 1, 0), (2017, 1, 1), (2018, 0, 2), (2019, 1, 0), (2020, 0, 2)]
    assert answer(opened(client, ana, until=2017)) == (
        "Ana Abara has 2 papers in this corpus up to 2017, cited once here."
    )


def test_joining_heeds_the_group_beside_an_author(corpus, client):
    ingest(corpus, RIVERS)

    def joining(name, **values):
        values = {"author": person(name).pk, "joins": "true"} | values
        return [int(doi[-1]) for (doi,) in listed(client, "publications", "doi", **values)]

    assert sorted(joining("Chaya")) == [3, 6]
    assert joining("Chaya", group="SAARC") == [6]
    assert sorted(joining("Dana", group="SAARC", joins="false")) == [3, 5]


def test_whereabouts_are_those_of_the_last_year_in_scope(corpus, client):
    moved = [record(1, ANA, BIR, year=2016), record(2, "Abara, Ana M.@US", BIR, year=2020)]
    ingest(corpus, wos(*moved))

    def career(**values):
        found = opened(client, person("Ana"), **values).context["profile"].career
        return str(found.institution), found.countries, found.former_countries, found.years

    assert career() == ("Prairie Univ", {"US"}, {"IN"}, [2016, 2020])
    assert career(until=2019) == ("Lotus Univ", {"IN"}, set(), [2016])
    assert "Also written as" in opened(client, person("Ana")).text
    assert "Show all years and topics" in opened(client, person("Ana"), until=2015).text


def test_a_paper(corpus, client):
    ingest(corpus, RIVERS, wos(record(8, BIR, cites=[9]), record(9, ANA, cites=[8, 1, 2])))
    pages = every_tab(client, paper(corpus, 2))
    assert [answer(page) for page in pages.values()] == [
        "It is cited by 3 papers in this corpus.",
        "It is cited by 3 papers in this corpus.",
        "It cites 1 paper in this corpus, of 1 reference in all.",
        "It is cited together with 2 other papers in this corpus.",
    ]
    assert 'href="https://doi.org/10.5555/2"' in pages["overview"].text
    together = listed(client, "paper-cited-with", "doi", "together", paper=paper(corpus, 2).pk)
    assert together == [("10.5555/1", 2), ("10.5555/8", 1)]
    assert "Mutual citations" not in pages["citing"].text
    _, mutual = opened(client, paper(corpus, 9), tab="citing").context["cards"]
    assert [row["doi"] for row in mutual.grid.leading(5)] == ["10.5555/8"]


def test_an_institution(corpus, client):
    ingest(corpus, RIVERS)
    lotus = Institution.objects.get(name="Lotus Univ")
    assert answer(opened(client, lotus)) == "Lotus Univ has 4 papers in this corpus."
    expected = {
        "people": [("Ana Abara", 3), ("Ela Engel", 1)],
        "partners": [("Rhododendron Univ", 2), ("Jute Inst", 1), ("Prairie Univ", 1)],
        "countries": [("Nepal", 2), ("Bangladesh", 1), ("United States", 1)],
        "citing": [("Prairie Univ", 2), ("Jute Inst", 1)],  # paper 6 is its own too
        "cited": [("Jute Inst", 1), ("Prairie Univ", 1)],
    }
    assert expected == {
        name: listed(client, f"institution-{name}", "name", "papers", institution=lotus.pk)
        for name in expected
    }


@pytest.mark.parametrize("scope", [{"group": "SAARC"}, {"until": 2020, "about": "keyword:delta"}])
def test_every_number_opens_its_papers(corpus, client, scope):
    ingest(corpus, tangled(3, papers=50))
    subjects = [
        Author.objects.order_by("-paper_count", "name").first(),
        Publication.objects.filter(year=2017).order_by("-citation_count", "title").first(),
        Institution.objects.get(name="Institute 1"),
    ]
    links = set()
    for subject in subjects:
        for page in every_tab(client, subject, **scope).values():
            found = re.findall(r'href="(/papers/\?[^"]+)">(?:<strong>)?(\d+)<', page.text)
            links |= {(html.unescape(link), int(number)) for link, number in found}
    # The four largest numbers for each combination of filters.
    by_filters = {}
    for link, number in sorted(links, key=lambda each: (-each[1], each[0])):
        by_filters.setdefault(tuple(dict(parse_qsl(urlsplit(link).query))), []).append(
            (link, number)
        )
    assert len(by_filters) >= 16
    for names, some in by_filters.items():
        for link, number in some[:4]:
            if {"follows", "cites_author"} & {*names}:
                assert f"they make {number} citation" in client.get(link).text, link
            else:
                rows = client.get(link.replace("/papers/", "/api/v1/publications/"))
                assert rows.json()["count"] == number, link


def test_the_counts_are_those_of_the_rankings(corpus, client):
    ingest(corpus, tangled(4))
    client.post("/api/v1/analyses/rankings/", {"corpus": "rivers"})
    finish_all()
    columns = (
        "author_id",
        "papers",
        "citations",
        "coauthors",
        "followers",
        "country",
        "institution",
    )
    for pk, *ranked in listed(client, "analyses/rankings/authors", *columns)[::4]:
        page = opened(client, Author.objects.get(pk=pk)).context
        (papers, _, *others), career = page["tiles"], page["profile"].career
        counts = [tile.papers for tile in (papers, *others)]
        assert [*counts, sorted(career.countries), career.institution.name] == ranked


def test_every_table_sorts_searches_downloads_and_needs_its_subject(corpus, client):
    ingest(corpus, tangled(5, papers=30))
    ids = {
        "author": Author.objects.order_by("-paper_count", "name").first().pk,
        "paper": Publication.objects.order_by("-citation_count", "title").first().pk,
        "institution": Institution.objects.get(name="Institute 1").pk,
    }
    for table in PROFILES:
        (name,) = table.filters.__dataclass_fields__
        url, figure = f"/api/v1/{table.name}/?corpus=rivers", table.names[-1]
        assert name in client.get(url).json()["fields"]
        assert client.get(f"{url}&{name}=999999999").status_code == 404
        url += f"&{name}={ids[name]}"
        values = [row[figure] for row in client.get(f"{url}&sort={figure}").json()["results"]]
        assert values == sorted(values)
        assert values or table.name == "person-namesakes"
        lines = b"".join(client.get(f"{url}&download=csv").streaming_content).splitlines()
        assert len(lines) == len(values) + 1
        if table.search:
            assert client.get(f"{url}&search=qqq").json()["count"] == 0


def test_a_withheld_person_is_counted_and_never_shown(corpus, client):
    ingest(corpus, RIVERS)
    dana = person("Dana")
    subjects = [person("Ana"), paper(corpus, 4), Institution.objects.get(name="Prairie Univ")]

    def naming_her():
        her = re.compile(rf"Dunne|/people/{dana.pk}/|author={dana.pk}\b")
        pages = [page for subject in subjects for page in every_tab(client, subject).values()]
        return sum(bool(her.search(page.text)) for page in pages)

    assert naming_her() >= 8
    Manager(client, corpus).does("withhold", person=dana.pk)
    assert naming_her() == 0
    followers = opened(client, subjects[0], tab="followers")
    assert answer(followers) == "Ana Abara is cited by 3 people in this corpus."
    assert "leaves out 1 person whose name is withheld" in followers.text
    assert client.get(address(dana), {"corpus": "rivers"}).status_code == 404
    assert (
        client.get(f"/api/v1/person-coauthors/?corpus=rivers&author={dana.pk}").status_code == 404
    )


def test_namesakes_and_a_merged_away_id(corpus, client, signed_in):
    ingest(corpus, NAMESAKES)
    lost, kept = Author.objects.order_by("paper_count")
    page = opened(client, lost).text
    assert "1 namesake" in page
    assert address(kept) in page
    assert "Correct this person" in page
    assert "Correct this person" not in opened(signed_in(corpus, "analyst"), lost).text
    Manager(client, corpus).does("merge", person=kept.pk, other=lost.pk)
    moved = client.get(f"{address(lost)}?corpus=rivers&tab=papers")
    assert moved.url == f"{address(kept)}?corpus=rivers&tab=papers"


def test_an_id_belongs_to_one_corpus(corpus, client, signed_in):
    ingest(corpus, RIVERS)
    other = create_corpus(Corpus(name="Lakes"), by=client.user)
    ingest(other, wos(record(1, BIR), record(2, "Abara, Ana@US")))
    ana = address(Author.objects.get(corpus=corpus, name="Ana Abara"))
    assert client.get(ana).url == f"{ana}?corpus=rivers"
    assert client.get(f"{ana}?corpus=lakes").status_code == 404
    assert client.get(f"{ana}?corpus=rivers&tab=response").status_code == 404
    assert 'name="rescoped"' in client.get(f"{ana}?corpus=rivers").text
    assert client.get(f"{ana}?corpus=rivers&rescoped=1").url == f"{ana}?corpus=rivers"
    onward = client.get(f"{ana}?corpus=lakes&tab=papers&rescoped=1", follow=True)
    assert address(Author.objects.get(corpus=other, name="Ana Abara")) in onward.text
    outsider = signed_in(other, "viewer").get(f"{ana}?corpus=lakes&rescoped=1")
    assert (outsider.status_code, "Abara" in outsider.text) == (404, False)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(jsonl(work(1, title=None, doi="10.5555/1")), id="no title or author"),
        pytest.param(
            wos(record(1, ANA, year=None), record(2, BIR, year=None, cites=[1])), id="undated"
        ),
        pytest.param(jsonl(work(1, (1, "Ana Abara", "IN"), is_retracted=True)), id="retracted"),
        pytest.param(
            wos(record(1, "<u>Fry, Fen@IN", TI="<u>Silt", AB="<u>a", DE='<u>"; ?', SO="<u>b")),
            id="markup",
        ),
    ],
)
def test_profiles_hold_on_odd_data(corpus, client, content):
    ingest(corpus, content)
    for subject in (model.objects.order_by("pk").first() for model in KINDS):
        for page in every_tab(client, subject).values() if subject else ():
            assert "<u>" not in page.text
            assert ">None<" not in page.text
            for figure in figures(page):
                Figure(figure)
            for topic in re.findall(r'href="(/\?[^"]*about=[^"]+)"', page.text):
                assert client.get(html.unescape(topic)).status_code == 200
