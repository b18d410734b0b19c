"""An invented field, imported and analysed once, through the pages and the API."""

import csv
import re
from collections import Counter
from dataclasses import replace
from html import unescape
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import transaction

from apps.corpus.models import Author, Corpus
from apps.corpus.scope import Scope
from apps.corpus.services import create_corpus
from apps.recommendations.filters import TieFilter
from apps.recommendations.record.findings import Record, bias
from apps.regions.models import Country, CountryGroup
from apps.runs.models import Run
from tests.exports import finish, finish_all, ingest, jsonl, work
from tests.recommendations.field import FORMED, INSTITUTIONS, PAPERS, YEAR, countries, crosses
from tests.snapshots import Paper, id_of

API = "/api/v1/analyses/recommendations"
SAARC = {"IN", "NP", "LK", "BT", "MV"}


def exported(papers, **fields):
    def seat(name):
        place = INSTITUTIONS.get(name)
        person = {"id": f"https://openalex.org/A{id_of(name)}", "display_name": f"<i>{name}"}
        places = (
            [{"id": f"https://openalex.org/I{id_of(place)}", "display_name": place}]
            if place
            else []
        )
        return {"author": person, "countries": sorted(countries(name)), "institutions": places}

    return jsonl(
        *(
            work(number + 1, year=paper.year, cites=[cited + 1 for cited in paper.cites], **fields)
            | {"authorships": [seat(name) for name in paper.authors]}
            | {"keywords": [{"display_name": word} for word in paper.keywords]}
            for number, paper in enumerate(papers)
        )
    )


@pytest.fixture(scope="module")
def field(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.conf.settings.LOCAL_PROCESSES", 1)
        corpus = create_corpus(Corpus(name="Field"), by=None)
        ingest(corpus, exported(PAPERS), then_analyse=True)
        for run in Run.objects.filter(
            kind__in=["recommendations", "recommendation_record", "topics"]
        ):
            assert finish(run).is_done, run.message
        Run.objects.active().delete()
        yield corpus
        transaction.set_rollback(True)


@pytest.fixture
def analyst(field, signed_in):
    return signed_in(field, "analyst")


def rows(client, table="pairs", query="group=SAARC"):
    address, found = f"{API}/{table}/?corpus=field&page_size=1000&{query}", []
    while address:
        page = client.get(address).json()
        found, address = found + page["results"], page["next"]
    return found


def both(pair):
    return frozenset([pair["a_id"], pair["b_id"]])


def test_each_filter_keeps_exactly_the_pairs_that_it_names(analyst):
    everything = rows(analyst, query="")
    some = next(p for p in everything if p["a_institution_id"] != p["b_institution_id"])
    first, second, topic = some["a_institution_id"], some["b_institution_id"], some["topic"]

    def inside(p):
        return [bool(SAARC & {*p[f"{side}_country"]}) for side in "ab"]

    def shared(p):
        return {*p["a_country"]} & {*p["b_country"]}

    def apart(p):
        return p["a_country"] and p["b_country"] and not shared(p)

    def joins(p, x, y):
        return any(x in p[f"{a}_country"] and y in p[f"{b}_country"] for a, b in ("ab", "ba"))

    def early(p):
        return sum(p[f"{side}_career_age"] in range(5) for side in "ab")

    for query, keeps in {
        "group=SAARC": lambda p: all(inside(p)) and apart(p),
        "group=SAARC&ties=domestic": lambda p: shared(p) & SAARC,
        "group=SAARC&ties=outside": lambda p: sum(inside(p)) == 1 and apart(p),
        "group=SAARC&ties=all": lambda p: any(inside(p)),
        "country=BT": lambda p: "BT" in p["a_country"] + p["b_country"],
        "country=NP&partner=DE": lambda p: joins(p, "NP", "DE"),
        f"topic={topic}": lambda p: p["topic"] == topic,
        f"institution={first}": lambda p: first in (p["a_institution_id"], p["b_institution_id"]),
        f"institution={second}&partner_institution={first}": lambda p: (
            {p["a_institution_id"], p["b_institution_id"]} == {first, second}
        ),
        f"author={some['b_id']}": lambda p: some["b_id"] in both(p),
        "stage=early": lambda p: early(p) > 0,
        "stage=established": lambda p: early(p) == 0,
    }.items():
        expected = [both(pair) for pair in everything if keeps(pair)]
        assert 0 < len(expected) < len(everything), query
        assert [both(pair) for pair in rows(analyst, query=query)] == expected, query


def test_the_untapped_table_is_in_its_own_order(analyst):
    untapped = rows(analyst, "untapped")
    scores = [pair["untapped"] for pair in untapped]
    assert scores == sorted(scores, reverse=True)
    assert {*map(both, untapped)} == {both(p) for p in rows(analyst) if p["untapped"]} != set()


@pytest.mark.parametrize(
    "query",
    [
        "group=SAARC",
        "group=SAARC&ties=outside",
        "ties=domestic",
        "country=DE&stage=early",
        "country=IN&partner=IN",
    ],
)
def test_a_row_of_countries_opens_the_pairs_that_it_adds_up(analyst, query):
    totals = rows(analyst, "countries", query)
    assert totals
    for row in totals:
        narrowed = f"{query}&country={row['a_country']}&partner={row['b_country']}"
        pairs = rows(analyst, query=narrowed)
        assert row["pairs"] == len(pairs)
        assert row["expected"] == pytest.approx(sum(pair["probability"] for pair in pairs))
        assert row["untapped"] == pytest.approx(sum(pair["untapped"] or 0 for pair in pairs))


def test_institutions_add_up_the_listed_pairs(analyst):
    places = [(p["a_institution"], p["b_institution"]) for p in rows(analyst)]
    expected = Counter(frozenset(names) for names in places if all(names))
    totals = rows(analyst, "institutions")
    assert {frozenset([r["a_name"], r["b_name"]]): r["pairs"] for r in totals} == expected
    assert len(totals) == len(expected)
    found = rows(analyst, "institutions", "group=SAARC&search=Institute12")
    assert len(found) == sum("Institute12" in names for names in expected)


def test_the_pair_page_shows_the_papers_behind_each_reason(analyst):
    pair = next(p for p in rows(analyst) if p["go_between"] and p["citations"] and p["keywords"])
    page = analyst.get(f"/collaborations/pair/?corpus=field&a={pair['b_id']}&b={pair['a_id']}")
    assert re.search(r"about \d+ in 1[0,]+ of a first joint paper", page.context["answer"])
    assert "picked at random" in page.text
    assert len(page.context["coauthors"]) == pair["shared_coauthors"]
    assert sum(len(way["links"]) for way in page.context["citations"]) == pair["citations"]
    assert {row["name"] for row in page.context["keywords"][:3]} >= {*pair["keywords"]}
    numbers = re.findall(r'<a href="(/papers/[^"]+)">(\d+)(?: papers?)?</a>', page.text)
    assert len(numbers) >= 6
    for link, count in numbers:
        assert analyst.get(unescape(link)).context["count"] == int(count)
    assert "<i>" not in page.text


@pytest.mark.parametrize("page", ["", "institutions/", "countries/", "model/"])
@pytest.mark.parametrize(
    "query", ["", "group=SAARC", "group=SAARC&list=untapped&stage=early", "group=ASEAN"]
)
def test_every_page_opens_with_an_answer(analyst, page, query):
    response = analyst.get(f"/collaborations/{page}?corpus=field&{query}")
    assert response.context["answer"].endswith(".")
    assert ("no backtest can check" in response.text) == ("untapped" in query and page != "model/")
    assert "<i>" not in response.text
    if "ASEAN" in query:
        assert "No new pairs formed across borders in ASEAN" in response.text


@pytest.mark.parametrize(
    ("address", "status", "said"),
    [
        ("?corpus=field&topic=Alchemy", 400, "No pair shares a field called"),
        ("?corpus=field&list=best", 400, "Choose from probable, untapped"),
        ("?corpus=field&author=987654321", 404, "no such author"),
        ("?corpus=field&institution=987654321", 404, "no such institution"),
        ("pair/?corpus=field&a=1", 400, "Name two researchers"),
    ],
)
def test_a_mistake_in_the_address_is_named(analyst, address, status, said):
    response = analyst.get(f"/collaborations/{address}")
    assert (response.status_code, said in response.text) == (status, True)


def test_a_withheld_person_is_in_no_list_and_has_no_page(analyst):
    pair = rows(analyst)[0]
    before = sum(row["pairs"] for row in rows(analyst, "countries"))
    Author.objects.filter(pk=pair["a_id"]).update(withheld=True)
    assert all(pair["a_id"] not in both(other) for other in rows(analyst))
    assert sum(row["pairs"] for row in rows(analyst, "countries")) < before
    address = f"/collaborations/pair/?corpus=field&a={pair['a_id']}&b={pair['b_id']}"
    assert analyst.get(address).status_code == 404


def test_an_earlier_id_of_a_person_finds_the_same_pairs(analyst, field):
    pair = rows(analyst)[0]
    old = Author.objects.get(pk=pair["a_id"])
    theirs = rows(analyst, query=f"author={old.pk}")
    page = f"/collaborations/pair/?corpus=field&b={pair['b_id']}&a="
    answer = analyst.get(f"{page}{old.pk}").context["answer"]
    new = Author.objects.get(pk=old.pk)
    new.pk = None
    new.save()
    Author.objects.filter(pk=old.pk).update(retired=True, merged_into=new)
    for pk in (old.pk, new.pk):
        assert rows(analyst, query=f"author={pk}") == theirs != []
        assert analyst.get(f"{page}{pk}").context["answer"] == answer


def test_an_earlier_year_is_computed_with_its_record_and_its_fields(analyst):
    address = f"/collaborations/?corpus=field&until={YEAR}"
    analyst.post(analyst.get(address).context["results"].start_url)
    finish_all()
    assert f"in {YEAR - 3}" in analyst.get(address).context["record"].verdict
    pair = rows(analyst, query=f"until={YEAR}")[0]
    page = analyst.get(
        f"/collaborations/pair/?corpus=field&until={YEAR}&a={pair['a_id']}&b={pair['b_id']}"
    )
    in_field = re.findall(r'href="(/papers/[^"]+topic=[^"]+)"', page.text)
    assert [analyst.get(unescape(link)).context["count"] > 0 for link in in_field] == [True] * 2


def test_a_group_of_the_users_own_gets_a_record_of_its_own(analyst):
    group = CountryGroup.objects.create(key="HILLS", name="Hills")
    group.members.set(Country.objects.filter(code__in=["IN", "NP"]))
    address = "/collaborations/?corpus=field&group=HILLS"
    page = analyst.get(address)
    assert "has not been checked" in page.text
    analyst.post(page.context["record"].results.start_url)
    finish_all()
    record = analyst.get(address).context["record"]
    formed = [
        both for both in FORMED if crosses(*both) and all(countries(n) & {"IN", "NP"} for n in both)
    ]
    assert record.formed == len(formed) > 0
    assert "across borders in Hills" in record.verdict


def test_the_published_model_reports_on_the_model_page_and_gives_no_chances(analyst):
    analyst.post(analyst.get("/collaborations/model/?corpus=field").context["report"].start_url)
    finish_all()
    assert "own protocol" in analyst.get("/collaborations/model/?corpus=field").text
    assert len(rows(analyst, "learners", "model=published")) == 15
    page = analyst.get("/collaborations/?corpus=field&model=published")
    assert "highest-scoring" in page.context["answer"]
    assert not re.search(r"\d in 1[0,]+\b", page.text)


def test_with_author_ids_no_later_paper_changes_a_prediction(field, db):
    later = [p for p in PAPERS if p.year > YEAR]
    changed = [p if p.year <= YEAR else later[-1] for p in PAPERS]
    changed[5] = replace(changed[5], cites=[*changed[5].cites, len(PAPERS) - 1])
    ingest(create_corpus(Corpus(name="Changed"), by=None), exported(changed, cited_by_count=7))

    def predictions(corpus):
        printed = StringIO()
        options = {"corpus": corpus, "until": str(YEAR), "stdout": printed, "stderr": StringIO()}
        call_command("analyze", "recommendations", **options)
        header, *lines = csv.reader(StringIO(printed.getvalue()))
        own = [n for n, name in enumerate(header) if not re.fullmatch("._(institution_)?id", name)]
        return [[line[n] for n in own] for line in lines]

    assert predictions("changed") == predictions("field") != []


def record_with(formed, default, simple):
    counts = {"default": default, "adamic_adar": simple, "chance": 0.3}
    figures = {"top": 100, "listed": 100, "promised": 9.2, "formed": formed, "possible": 9000}
    scope = Scope(None, CountryGroup.objects.get(key="SAARC"))
    results = SimpleNamespace(run=True, scope=scope, summary={"cut_off": 2015, "year": 2018})
    record = Record(results, TieFilter())
    vars(record)["hits"] = [figures | {"method": m, "hits": n} for m, n in counts.items()]
    return record


@pytest.mark.parametrize(
    ("formed", "default", "simple", "said"),
    [
        (19, 15, 1, "Only 19 new pairs formed across borders in SAARC from 2016 to 2018, too few"),
        (20, 15, 3, "Trust the list as a guide: of its top 100 pairs across borders in SAARC"),
        (20, 7, 3, "beats chance, but not clearly a simple rule"),
        (20, 3, 15, "does worse than a simple rule"),
        (20, 1, 0, "Do not rely on the list"),
    ],
)
def test_the_verdict_follows_the_figures(db, formed, default, simple, said):
    assert said in record_with(formed, default, simple).verdict


@pytest.mark.parametrize(("listed", "said"), [(90, "larger"), (55, "about as"), (20, "smaller")])
def test_the_bias_is_the_lists_lean_beside_that_of_real_pairs(listed, said):
    kinds = [
        {"factor": "coauthors", "stratum": "Few", "people": 9, "listed": 100 - listed, "formed": 5},
        {
            "factor": "coauthors",
            "stratum": "20 or more",
            "people": 1,
            "listed": listed,
            "formed": 5,
        },
    ]
    assert said in bias(kinds)
    assert f"{listed}% of the list's places, against 50%" in bias(kinds)


def test_a_list_learnt_from_a_few_pairs_says_so(analyst):
    assert "Little history" not in analyst.get("/collaborations/?corpus=field").text
    run = Run.objects.get(kind="recommendations")
    assert run.summary["examples"] > 100
    Run.objects.filter(pk=run.pk).update(summary=run.summary | {"examples": 19})
    assert "only 19 first-time pairs" in analyst.get("/collaborations/?corpus=field").text


def test_a_profile_lists_its_subjects_partners_whatever_the_group(analyst):
    everything = rows(analyst, query="")
    tab = "?corpus=field&group=MERCOSUR&tab=recommendations"
    pair = next(p for p in everything if p["a_institution_id"] != p["b_institution_id"])
    for own, other in ("ab", "ba"):
        pk = pair[f"{own}_id"]
        page = analyst.get(f"/people/{pk}/{tab}").text
        partners = [next(iter(both(p) - {pk})) for p in everything if pk in both(p)]
        assert [int(each) for each in re.findall(r'<td.*?"/people/(\d+)/', page)] == partners[:20]
        assert f"a={pair['a_id']}&amp;b={pair['b_id']}" in page
        page = analyst.get(f"/institutions/{pair[f'{own}_institution_id']}/{tab}").text
        assert f"/institutions/{pair[f'{other}_institution_id']}/" in page
        assert "and elsewhere are expected with" in page


def test_a_profile_without_partners_says_why(corpus, signed_in):
    others = [Paper(2020, ["Newcomer"]), Paper(2008, ["Retiree"]), Paper(2009, ["Retiree"])]
    ingest(corpus, exported([*PAPERS, *others]))
    analyst = signed_in(corpus, "analyst")

    def tab(name):
        person = Author.objects.get(corpus=corpus, name__endswith=name)
        return analyst.get(f"/people/{person.pk}/?corpus=rivers&tab=recommendations").text

    assert "has not been computed" in tab("Newcomer")
    analyst.post(f"{API}/", {"corpus": "rivers"})
    finish(corpus.runs.get(kind="recommendations"))
    assert "two papers in this corpus up to 2020, and they have one." in tab("Newcomer")
    assert "five years to 2020, and their last was in 2009." in tab("Retiree")
