"""Corrections, as a manager makes them in the pages."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from apps.corpus.models import Author, Corpus, Institution
from apps.corpus.services import create_corpus
from apps.imports.services import start_rebuild
from apps.runs.models import Run
from tests.exports import (
    ANA,
    BIR,
    RIVERS,
    contents,
    finish,
    finish_all,
    ingest,
    jsonl,
    paper,
    record,
    work,
    wos,
)

PAGES = ["", "people/", "institutions/", "countries/", "uploads/", "log/"]
NAMESAKES = wos(record(1, "Abara, Ana@IN"), record(2, "Abara, Ana@US"), record(3, "Abara, Ana@US"))


class Manager:
    def __init__(self, client, corpus):
        self.get, self.post, self.corpus = client.get, client.post, corpus

    def does(self, action, **values):
        """Post the form, and return the page that it comes back to."""
        values |= {"action": action, "next": "/data/log/?corpus=rivers"}
        response = self.post("/data/correct/?corpus=rivers", values)
        finish_all()
        assert not Run.objects.filter(kind="correction", state="failed").exists()
        self.corpus.refresh_from_db()
        return self.get(response.url).text

    def undoes_the_last(self):
        return self.does("undo", correction=self.corpus.corrections.in_force().latest("pk").pk)

    def people_on(self, *numbers):
        return [paper(self.corpus, number).byline[0].author_id for number in numbers]

    def doubts(self):
        return self.get("/data/people/?corpus=rivers").context["doubts"]


@pytest.fixture
def manager(corpus, signed_in):
    return Manager(signed_in(corpus, "manager"), corpus)


def test_a_merge_is_logged_survives_imports_and_rebuilds_and_can_be_undone(corpus, manager):
    ingest(corpus, NAMESAKES)
    (doubt,) = manager.doubts()
    a, b = doubt.people
    log = manager.does("merge", person=a.pk, other=b.pk)
    assert "Merged Ana Abara (2 papers) with Ana Abara (1 paper)" in log
    assert (corpus.author_count, manager.doubts()) == (1, [])
    ingest(corpus, wos(record(4, "Abara, Ana@IN"), record(2, "Abara, Ana@US", DA="2024-01-01")))
    finish(start_rebuild(corpus, by=None))
    assert set(manager.people_on(1, 2, 3, 4)) == {min(a.pk, b.pk)}
    assert "undone on" in manager.undoes_the_last()
    assert corpus.author_count == 2


def test_different_names_can_be_merged_but_not_two_of_one_byline(corpus, manager):
    ingest(corpus, wos(record(1, ANA, BIR), record(2, "Dunne, Ana@US")))
    ana, bir, renamed = (
        Author.objects.get(name__endswith=n).pk for n in ("Abara", "Bista", "Dunne")
    )
    assert "one byline" in manager.does("merge", person=ana, other=bir)
    manager.does("merge", person=ana, other=renamed)
    assert (corpus.author_count, corpus.corrections.count()) == (2, 1)


def test_people_kept_apart_leave_the_queue_and_stay_apart_despite_new_evidence(corpus, manager):
    ingest(corpus, NAMESAKES)
    manager.does("apart", **dict(zip(("person", "other"), manager.people_on(1, 2), strict=True)))
    assert manager.doubts() == []
    ingest(corpus, wos(*(record(n, f"Abara, Ana@{p}", BIR) for n, p in ((4, "IN"), (5, "US")))))
    assert len(set(manager.people_on(1, 2))) == 2


def test_a_split_outranks_an_orcid_and_the_id_stays_with_most_papers(corpus, manager):
    ingest(corpus, wos(*(record(n, ANA, OI="Abara, Ana/0000-0002-1825-0097") for n in (1, 2, 3))))
    (ana,) = set(manager.people_on(1, 2, 3))
    everything = [paper(corpus, n).pk for n in (1, 2, 3)]
    assert "but not all" in manager.does("split", person=ana, papers=everything)
    manager.does("split", person=ana, papers=everything[:1])
    assert [person == ana for person in manager.people_on(1, 2, 3)] == [False, True, True]
    manager.undoes_the_last()
    assert set(manager.people_on(1, 2, 3)) == {ana}


def test_a_withheld_person_is_named_nowhere_and_their_papers_still_count(corpus, manager, tmp_path):
    ingest(corpus, RIVERS, then_analyse=True)
    finish_all()
    totals, (ana,) = corpus.totals, manager.people_on(1)
    tables = [
        "publications",
        "authors",
        "authorships",
        "runs",
        f"publications/{paper(corpus, 1).pk}",
    ]
    tables += [f"analyses/{t}" for t in ("rankings/authors", "maps/people", "maps/ties")]
    addresses = ["/", "/influencers/", "/network/", "/papers/", *(f"/api/v1/{t}/" for t in tables)]

    def naming_her():
        served = {address: manager.get(f"{address}?corpus=rivers") for address in addresses}
        assert all(response.status_code == 200 for response in served.values())
        texts = {address: response.text for address, response in served.items()}
        for name in ("out.csv", "out.jsonl"):
            call_command("export", "rivers", "--out", tmp_path / name, stdout=StringIO())
            texts[name] = (tmp_path / name).read_text()
        her = re.compile(rf'Abara|"(author_id|a_id|b_id)":{ana}\b|author={ana}\b')
        return {address for address, text in texts.items() if her.search(text)}

    before = naming_her()
    assert len(before) == len(addresses) + 1  # all but the runs, and both files
    manager.does("withhold", person=ana)
    assert (naming_her(), corpus.totals) == (set(), totals)  # in the stale results too
    assert manager.get(f"/api/v1/authors/{ana}/").status_code == 404
    assert manager.get(f"/api/v1/publications/?corpus=rivers&author={ana}").json()["count"] == 0
    ingest(corpus, wos(record(8, ANA, BIR)), then_analyse=True)
    finish_all()
    assert naming_her() == set()
    manager.undoes_the_last()
    assert naming_her() == before


def test_withholding_holds_when_an_upload_is_replaced_by_a_later_export(corpus, manager):
    ingest(corpus, wos(record(1, ANA)))
    manager.does("withhold", person=manager.people_on(1)[0])
    manager.does("withdraw", upload=corpus.uploads.get().pk)
    ingest(corpus, wos(record(1, ANA, TC="9")))
    assert (corpus.author_count, Author.objects.shown().count()) == (1, 0)


def test_institution_aliases_chain_and_reach_later_imports(corpus, manager):
    ingest(corpus, wos(record(1, ANA), record(2, "Bista, B.@IN2"), record(3, "Chakma, C.@BD")))
    lotus, peacock, jute = (Institution.objects.get(name__startswith=n).pk for n in "LPJ")

    def listed():
        rows = manager.get("/data/institutions/?corpus=rivers").context["institutions"]
        return {institution.name: papers for institution, papers in rows}

    manager.does("institutions", kept=lotus, others=[lotus, peacock])
    assert listed() == {"Lotus Univ": 2, "Jute Inst": 1}
    manager.does("institutions", kept=jute, others=[lotus])
    ingest(corpus, wos(record(4, "Engel, E.@IN2")))
    assert (listed(), corpus.papers_by_country) == ({"Jute Inst": 4}, {"IN": 3, "BD": 1})
    manager.undoes_the_last()
    assert listed() == {"Lotus Univ": 3, "Jute Inst": 1}


def test_an_unknown_ending_gets_a_country(corpus, manager):
    ingest(corpus, wos(record(1, "Abara, Ana", C1="Inst Silt, Willemstad, Neth Antilles.")))
    assert manager.get("/data/countries/?corpus=rivers").context["endings"] == [
        ("Neth Antilles", 1)
    ]
    assert "Choose a country" in manager.does("country", ending="Neth Antilles", country="XX")
    manager.does("country", ending="Neth Antilles", country="CW")
    ingest(corpus, wos(record(2, "Bista, B.", C1="INST SILT, NETH ANTILLES.")))
    assert corpus.papers_by_country == {"CW": 2}
    assert manager.get("/data/countries/?corpus=rivers").context["endings"] == []
    manager.undoes_the_last()
    assert corpus.papers_by_country == {}


def test_withdrawing_an_upload_leaves_the_corpus_as_if_it_had_never_come(corpus, manager):
    ingest(corpus, RIVERS)
    without, ids = contents(corpus), manager.people_on(1, 3, 5)
    again = [
        record(5, "Dunne, Dana@US", year=2020, cites=[1]),
        record(1, "Gale, G.", DA="2025-01-01"),
    ]
    ingest(corpus, wos(*again, record(8, ANA, cites=[1, 2], year=2024)))
    with_it, extra = contents(corpus), paper(corpus, 8).pk
    manager.does("withdraw", upload=corpus.uploads.first().pk)
    assert (contents(corpus), corpus.export_date, corpus.last_year) == (without, None, 2020)
    assert manager.people_on(3, 5) == ids[1:]
    assert manager.get(f"/api/v1/publications/{extra}/").status_code == 404
    manager.undoes_the_last()
    assert contents(corpus) == with_it
    assert paper(corpus, 8).pk != extra  # a withdrawn id is never used again


def test_every_page_opens_when_the_only_upload_is_withdrawn_and_it_can_come_again(corpus, manager):
    ingest(corpus, RIVERS)
    manager.does("withdraw", upload=corpus.uploads.get().pk)
    assert corpus.publication_count == corpus.author_count == corpus.citation_count == 0
    assert {manager.get(f"/data/{page}?corpus=rivers").status_code for page in PAGES} == {200}
    assert ingest(corpus, RIVERS)["publications"] == 7


def test_only_managers_see_or_make_corrections(corpus, signed_in):
    ingest(corpus, RIVERS)
    analyst, ana = signed_in(corpus, "analyst"), Author.objects.first().pk
    closed = [f"/data/{page}" for page in (*PAGES[1:], "person/")] + ["/api/v1/rejections/"]
    assert {analyst.get(f"{page}?corpus=rivers").status_code for page in closed} == {403}
    assert "0.txt" not in analyst.get("/data/?corpus=rivers").text
    values = {"action": "withhold", "person": ana}
    assert analyst.post("/data/correct/?corpus=rivers", values).status_code == 403
    assert not corpus.corrections.exists()


def test_the_quality_page_counts_what_was_read_and_what_is_missing(corpus, manager):
    retracted = record(8, ANA, DT="Article; Retracted Publication", DI="")
    ingest(corpus, RIVERS, wos(record(1, ANA, BIR, year=2016, TC="2"), retracted, "PT J\nER\n"))
    page = manager.get("/data/?corpus=rivers")
    assert page.context["counts"] == {
        "records": 9, "duplicates": 1, "rejected": 1, "retracted": 1, "journals": 0,
    }  # fmt: skip
    assert "88% have a country, 62% have references and 0% have an id" in page.text
    assert "It has no cited references." in page.text
    years = json.loads(manager.get("/api/v1/coverage/?corpus=rivers&sort=-year").text)["results"]
    assert list(years[0].values()) == [2020, 4, 3, 2, 3, 0]
    rejected = manager.get("/api/v1/rejections/?corpus=rivers&download=csv").getvalue().decode()
    assert re.search(r"1\.txt,line,\d+,.*no title", rejected)


def test_undoing_a_merge_gives_each_person_their_id_back(corpus, manager):
    ingest(corpus, NAMESAKES)
    before = manager.people_on(1, 2, 3)
    manager.does("merge", person=before[0], other=before[1])
    manager.undoes_the_last()
    assert manager.people_on(1, 2, 3) == before


def test_a_correction_that_a_later_one_repeats_cannot_be_undone_first(corpus, manager):
    ingest(corpus, NAMESAKES, wos(record(4, "Abara, Ana@NP")))
    a, b, c = manager.people_on(1, 2, 4)
    manager.does("merge", person=a, other=b)
    manager.does("apart", person=manager.people_on(1)[0], other=c)
    assert "First undo the later" in manager.does(
        "undo", correction=corpus.corrections.earliest("pk").pk
    )
    assert corpus.corrections.in_force().count() == 2


def test_after_a_split_of_one_id_a_new_paper_follows_the_evidence(corpus, manager):
    teams = {"IN": (2, "Birat Bista", "IN"), "US": (3, "Dana Dunne", "US")}
    ingest(corpus, jsonl(*(work(n, (1, "Wei Zhang", c), teams[c]) for n, c in enumerate(teams))))
    manager.does("split", person=manager.people_on(0)[0], papers=[paper(corpus, 1).pk])
    ingest(corpus, jsonl(*(work(n, (1, "Wei Zhang", c), teams[c]) for n, c in enumerate(teams, 2))))
    assert manager.people_on(2, 3) == manager.people_on(0, 1)


@pytest.mark.parametrize("withdrawn", [False, True])
def test_withholding_follows_a_person_into_other_databases_and_papers(corpus, manager, withdrawn):
    ingest(corpus, jsonl(work(1, (7, "Ana Abara Lopez", "IN"), doi="10.5555/1")))
    manager.does("withhold", person=manager.people_on(1)[0])
    if withdrawn:
        manager.does("withdraw", upload=corpus.uploads.get().pk)
    ingest(corpus, wos(record(1, ANA)), jsonl(work(2, (7, "A. Lopez", "US"))))
    assert (corpus.authorship_count, Author.objects.shown().count()) == (2, 0)


def test_withholding_does_not_pass_to_a_namesake_who_takes_the_same_place(corpus, manager):
    ingest(corpus, wos(record(1, "Wang, Li@US", "Wang, Yan@US")))
    manager.does("withhold", person=manager.people_on(1)[0])
    manager.does("withdraw", upload=corpus.uploads.get().pk)
    ingest(corpus, wos(record(1, "Wang, Yan@US", "Wang, Li@US")))
    assert [person.name for person in Author.objects.shown()] == ["Yan Wang"]


def test_stale_results_do_not_name_a_withheld_person_under_an_earlier_id(corpus, manager):
    ingest(corpus, RIVERS, then_analyse=True)
    finish_all()
    manager.does("withdraw", upload=corpus.uploads.get().pk)
    manager.undoes_the_last()
    manager.does("withhold", person=manager.people_on(1)[0])
    served = manager.get("/api/v1/analyses/rankings/authors/?corpus=rivers").text
    assert ("Bista" in served, "Abara" in served) == (True, False)


def test_an_export_read_back_names_no_withheld_person_and_harms_no_original(
    corpus, manager, tmp_path
):
    ingest(corpus, wos(record(1, ANA, BIR, cites=[2])))
    manager.does("withhold", person=manager.people_on(1)[0])
    call_command("export", "rivers", "--out", tmp_path / "out.jsonl")
    copy = create_corpus(Corpus(name="Copy"), by=None)
    for each in (copy, corpus):
        ingest(each, (tmp_path / "out.jsonl").read_bytes())
    assert [person.name for person in Author.objects.shown()] == ["Birat Bista"] * 2
    manager.undoes_the_last()
    assert ingest(corpus, wos(record(2)))["citations"] == 1
    assert Author.objects.shown().filter(corpus=corpus, name="Ana Abara").exists()


def test_an_alias_outlives_a_country_given_later(corpus, manager):
    places = [f"Inst {name}, Neth Antilles." for name in ("Silt", "Mud")]
    ingest(corpus, wos(*(record(n, ANA, C1=place) for n, place in enumerate(places))))
    kept, other = Institution.objects.order_by("-name").values_list("pk", flat=True)
    manager.does("institutions", kept=kept, others=[other])
    manager.does("country", ending="Neth Antilles", country="CW")
    rows = manager.get("/api/v1/institutions/?corpus=rivers").json()["results"]
    assert [(row["name"], row["country"]) for row in rows] == [("Inst Silt", "CW")]


def test_the_quality_page_says_what_a_corpus_cannot_support(corpus, manager):
    ingest(corpus, wos(record(1, "Fry, Fen")))
    support = dict(manager.get("/data/?corpus=rivers").context["support"])
    assert "references" in support["Rankings"][0]
    assert "addresses" in support["Maps"][0]
    ingest(corpus, RIVERS)
    assert dict(manager.get("/data/?corpus=rivers").context["support"])["Rankings"] == []


def test_withholding_outlives_the_upload_it_was_made_on_even_without_ids(corpus, manager):
    def listed(title, authors):
        return f"Title,Authors,Year,Countries\n{title},{authors},2020,IN\n".encode()

    ingest(corpus, listed("Silt in the delta", "Ana Abara; Birat Bista"))
    first = corpus.uploads.get().pk
    manager.does("withhold", person=Author.objects.get(name="Ana Abara").pk)
    ingest(corpus, listed("Dams and their fish", "Birat Bista; Ana Abara"))
    manager.does("withdraw", upload=first)
    assert [person.name for person in Author.objects.shown()] == ["Birat Bista"]
    manager.does("withdraw", upload=corpus.uploads.in_force().get().pk)
    ingest(corpus, listed("Silt in the delta", "Fen Fry; Ana Abara"))
    assert [person.name for person in Author.objects.shown()] == ["Fen Fry"]


def test_a_person_listed_twice_in_a_byline_can_be_merged(corpus, manager):
    ingest(corpus, wos(record(1, ANA, "Abara, A.@IN")))
    manager.does(
        "merge",
        **dict(zip(("person", "other"), Author.objects.values_list("pk", flat=True), strict=True)),
    )
    assert Author.objects.current().get().paper_count == 1
