"""What search finds, in what order, and that it follows every change to the corpus."""

import random

import pytest
from django.conf import settings
from django.core.management import call_command
from playwright.sync_api import expect

from apps.corpus.index import finding
from apps.corpus.index.vocabulary import vocabulary_of
from apps.corpus.models import Author, Corpus, Findable, PaperWords, SearchEntry, WordList
from apps.corpus.services import create_corpus
from benchmarks.search import mistyped
from tests.exports import ANA, BIR, RIVERS, ingest, jsonl, record, work, wos
from tests.imports.test_corrections import Manager
from tests.journeys.test_browser import page  # noqa: F401 - a fixture

ORCID = "0000-0002-1825-0097"
NAMES = [
    *("José Ñúñez", "Jean-Claude Dumoulin", "Mira Van Halst", "Xiaoming Zhou", "K. Okonkwo"),
    *("Ирина Соколова", "王伟", "汪薇", "Ana Abara", "Anabel Abara", "Ana Abaro"),
]
WORKS = [work(n, (n, name, "IN")) for n, name in enumerate(NAMES, 1)]
WORKS += [work(n, (10, "Anabel Abara", "IN"), cites=[2]) for n in (20, 21)]
WORKS[0]["authorships"][0]["author"]["orcid"] = f"https://orcid.org/{ORCID}"
WORKS[0] |= {"title": "Otters of the Mékong delta", "doi": "https://doi.org/10.5555/Otter"}


@pytest.fixture
def viewer(corpus, signed_in):
    return signed_in(corpus, "viewer")


def found(client, text, kind="", field="name", **values):
    response = client.get("/api/v1/search/", {"corpus": "rivers", "q": text, "kind": kind} | values)
    return [hit[field] for hit in response.json()["results"]]


def test_a_name_is_found_however_it_is_typed(corpus, viewer):
    ingest(corpus, jsonl(*WORKS))
    meant = {
        "José Ñúñez": [
            "nunez, JOSE",
            "j nunez",
            "Nunes",
            ORCID,
            f"https://orcid.org/{ORCID}",
            "a1",
        ],
        "Jean-Claude Dumoulin": ["JC Dumoulin", "dumuolin", "Dumou", "Jean P. Dumoulin"],
        "Mira Van Halst": ["vanhalst", "halst mira"],
        "Xiaoming Zhou": ["Zhou Xiao Ming", "周小明"],
        "K. Okonkwo": ["Kemi Okonkwo", "Okónkwo"],
        "Ирина Соколова": ["соколова и", "Sokolova", "Сокалова"],
        "王伟": ["王伟"],
        "汪薇": ["汪薇"],
        "Otters of the Mékong delta": ["mekong otter", "delta oters", "doi:10.5555/OTTER", "W1"],
    }
    for name, texts in meant.items():
        for text in texts:
            assert found(viewer, text)[:1] == [name], text
    for text in ("zebra", "?!", "", "' & !:*", "x" * 400):
        assert found(viewer, text) == []


def test_any_one_typo_in_a_name_is_forgiven(corpus, viewer):
    ingest(corpus, jsonl(*WORKS))
    draw = random.Random(0)
    for name in [*NAMES[1:5], "Anabel Abara"] * 10:
        text = " ".join(mistyped(name.split(), draw))
        assert name in found(viewer, text, "person"), text


def test_better_matches_come_first_and_then_more_papers_or_citations(corpus, viewer):
    ingest(corpus, jsonl(*WORKS))
    assert found(viewer, "ana abara", "person") == ["Ana Abara", "Anabel Abara", "Ana Abaro"]
    assert found(viewer, "abara", "person") == ["Anabel Abara", "Ana Abara", "Ana Abaro"]
    assert found(viewer, "abara", "person", "note")[0] == "India · 2020 · 3 papers"
    assert found(viewer, "silt", "paper", limit=1) == ["Silt and floods in river basin number 2"]


def test_a_common_word_finds_the_weightiest_and_the_exact_title(corpus, viewer, monkeypatch):
    monkeypatch.setattr(finding, "CANDIDATES", 2)
    ingest(corpus, RIVERS, wos(record(8, ANA, TI="Floods")))
    titles = found(viewer, "floods", "paper", limit=3)
    assert [title.split()[-1] for title in titles] == ["Floods", "1", "2"]


def test_places_and_topics_come_with_their_papers(corpus, viewer):
    ingest(corpus, RIVERS, wos(*(record(n, BIR, DE="Bed-nets; BED NETS") for n in (8, 9))))
    assert found(viewer, "University of Rododendron", "institution", "note") == ["Nepal · 4 papers"]
    for text, papers in (("bed n", 2), ("rivr letters", 9)):
        (about,) = found(viewer, text, "topic", "about")
        listed = viewer.get("/api/v1/publications/", {"corpus": "rivers", "about": about}).json()
        assert found(viewer, text, "topic", "note") == [f"{papers} papers"]
        assert listed["count"] == papers
    for address in found(viewer, "lotus", field="page") + found(viewer, "ana", field="page"):
        assert viewer.get(address).status_code == 200


def index_of(corpus):
    return {
        "entries": sorted(SearchEntry.objects.filter(corpus=corpus).values_list()),
        "papers": sorted(PaperWords.objects.filter(corpus=corpus).values_list()),
        "words": [vocabulary_of(corpus, kind).counts for kind in Findable],
    }


def test_it_follows_imports_and_corrections_and_an_upgrade_makes_the_same(corpus, signed_in):
    manager = Manager(signed_in(corpus, "manager"), corpus)
    ingest(corpus, RIVERS)
    ingest(corpus, wos(record(8, "Quill, Quentin@US", TI="Otters", cites=[7], DE="reeds")))
    assert found(manager, "otters") == ["Otters"]
    manager.does("withdraw", upload=corpus.uploads.latest("pk").pk)
    assert found(manager, "otters", "paper") == found(manager, "quill") == []
    ingest(corpus, wos(record(9, "Abarra, Anna@US", cites=[5], DE="reeds")))
    ana, anna = manager.people_on(1, 9)
    manager.does("merge", person=ana, other=anna)
    assert [note[-8:] for note in found(manager, "abara", "person", "note")] == ["4 papers"]
    manager.does("withhold", person=manager.people_on(1)[0])
    assert found(manager, "abara") == []
    assert "Abara" not in str(found(manager, "silt", field="note"))
    followed = index_of(corpus)
    assert "abar" not in str(followed)

    for model in (SearchEntry, PaperWords, WordList):
        model.objects.all().delete()
    Corpus.objects.update(index_version=0)
    call_command("migrate", verbosity=0)
    assert index_of(corpus) == followed


def test_a_search_stays_inside_its_corpus_and_refuses_bad_values(corpus, viewer):
    ingest(corpus, wos(record(1, ANA)))
    ingest(create_corpus(Corpus(name="Other"), by=None), wos(record(2, ANA, BIR)))
    assert found(viewer, "abara", field="id") == [Author.objects.get(corpus=corpus).pk]
    assert found(viewer, "10.5555/2") == found(viewer, "bista") == []
    for status, values in [
        (404, {"corpus": "other"}),
        *((400, bad) for bad in ({"kind": "cat"}, {"q": "x" * 401}, {"q": "\0"}, {"limit": 51})),
    ]:
        for address in ("/api/v1/search/", "/search/"):
            assert viewer.get(address, {"corpus": "rivers"} | values).status_code == status


@pytest.fixture
def reeds(corpus):
    ingest(corpus, RIVERS, wos(*(record(n, BIR, DE="reeds") for n in (8, 9))))


def test_suggestions_lead_to_a_profile_and_a_topic(live_server, reeds, viewer, page):  # noqa: F811
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": viewer.cookies[name].value, "url": live_server.url}
    page.context.add_cookies([cookie])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{live_server.url}/papers/?corpus=rivers")

    def choose(box, text, option):
        page.get_by_role("combobox", name=box, exact=True).fill(text)
        expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(option)
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")

    choose("Topic", "reed", "2 papers")
    expect(page.locator("h1")).to_have_text("2 papers in this topic")
    page.get_by_role("link", name="Clear the topic").click()
    expect(page.locator("h1")).to_have_text("9 papers in this corpus")
    choose("Search people, papers, institutions and topics", "chakam", "Chaya Chakma")
    expect(page.locator("h1")).to_contain_text("Chaya Chakma")
    page.get_by_role("search").first.get_by_role("combobox").fill("floods")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Use “floods” as the topic").click()
    expect(page.get_by_role("main")).to_contain_text("network has 9 papers by 6 people")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
