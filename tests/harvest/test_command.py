from io import StringIO

import pytest
from django.utils import timezone

from apps.corpus.models import Authorship, Corpus, Frame, Publication
from apps.corpus.services import create_corpus
from apps.harvest import job
from apps.harvest.models import Harvest
from apps.harvest.openalex import KEY_VARIABLE
from apps.regions.models import CountryGroup
from apps.science.errors import Refusal
from tests.exports import RIVERS, ingest, work
from tests.harvest.stand_in import paper

SAARC = ("--group", "saarc", "--yes")


def numbers():
    ids = Publication.objects.current().values_list("source_id", flat=True)
    return sorted(int(each.rpartition("W")[2]) for each in ids)


def test_a_group_is_harvested_across_pages_as_an_upload(api, harvest, monkeypatch):
    monkeypatch.setattr(job, "PAGES_PER_FILE", 2)
    api.works += [paper(900, "US"), paper(901, year=2009), paper(902, year=2022)]
    printed = harvest(*SAARC, "--since", "2010", "--until", "2021")
    assert "OpenAlex has 250 matching works." in printed and "now has 250 papers" in printed
    assert numbers() == list(range(1, 251))
    corpus = Corpus.objects.get()
    assert [each.record_count for each in corpus.uploads.get().exports.all()] == [200, 50]
    assert (corpus.source, corpus.frame) == ("OpenAlex", Frame.COUNTRIES)
    assert corpus.query == "Works with an author in SAARC from 2010 up to 2021"
    assert corpus.exported_on == timezone.now().date()
    assert corpus.covered_countries == CountryGroup.objects.get(key="SAARC").codes
    assert all("select" in each.query for each in api.requests)


@pytest.mark.parametrize(
    ("options", "found", "frame"),
    [
        (["--topic", "Glacier melt"], [1, 2], Frame.TOPIC),
        (["--topic", "t42"], [3], Frame.TOPIC),
        (["--topic", "glacier", "--group", "SAARC"], [1], Frame.UNKNOWN),
    ],
)
def test_a_topic_is_words_or_an_id(api, harvest, options, found, frame):
    api.works = [
        paper(1, title="Glacier melt in Mustang"),
        paper(2, "US", title="Melt of an Alaskan glacier"),
        paper(3, topics=[{"id": "https://openalex.org/T42", "display_name": "Ice"}]),
    ]
    harvest(*options, "--yes")
    assert (numbers(), Corpus.objects.get().frame) == (found, frame)


@pytest.mark.parametrize(("apart", "found"), [(False, [1, 2]), (True, [1])])
def test_china_is_harvested_as_the_corpus_counts_it(api, harvest, apart, found):
    CountryGroup.objects.create(key="ZH", name="China").members.set(["CN"])
    create_corpus(Corpus(name="Himal", hong_kong_and_macao_apart=apart), by=None)
    api.works = [paper(1, "CN"), paper(2, "HK")]
    harvest("--group", "ZH", "--yes")
    assert numbers() == found


def test_nothing_is_fetched_or_made_until_the_count_is_confirmed(api, harvest, monkeypatch):
    assert harvest("--group", "SAARC", "--count") == "OpenAlex has 250 matching works.\n"
    for answer in ("n\n", ""):
        monkeypatch.setattr("sys.stdin", StringIO(answer))
        with pytest.raises(Refusal, match="Nothing was fetched"):
            harvest("--group", "SAARC")
    assert not api.cursors and not Corpus.objects.exists() and not Harvest.objects.exists()
    monkeypatch.setattr("sys.stdin", StringIO("Y\n"))
    assert "Fetched 250 works" in harvest("--group", "SAARC")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--group", "SAARC", "--limit", "249"], "250 matching works.*limit of 249"),
        (["--group", "SAARC", "--limit", "1000001"], "--limit"),
        (["--group", "EU27"], "no work that matches"),
        (["--group", "nowhere"], "Choose from .*SAARC"),
        (["--since", "2020"], "Give a country group"),
        (["--topic", "x", "--since", "2020", "--until", "2019"], "after the last"),
        (["--topic", "x", "--depth", "2"], "need --papers"),
        (["--papers", "W1|W2"], "neither a DOI"),
        (["--papers", "10.5555/none"], "does not know 10.5555/none"),
    ],
)
def test_a_bad_search_is_refused_before_any_page(api, harvest, options, problem):
    with pytest.raises(Refusal, match=problem):
        harvest(*options, "--yes")
    assert not api.cursors and not Corpus.objects.exists()


def test_no_address_turns_harvesting_off(harvest, settings):
    settings.OPENALEX_URL = ""
    with pytest.raises(Refusal, match="Harvesting is off"):
        harvest(*SAARC)


def test_only_a_work_listed_with_100_authors_is_fetched_again(api, harvest):
    people = [(n, f"Person Number{n}", "NP") for n in range(1, 138)]
    api.works = [work(1, *people), work(2, *people[:99])]
    harvest(*SAARC)
    assert Authorship.objects.count() == 137 + 99
    assert [each.path for each in api.requests if each.path != "/works"] == ["/works/W1"]


@pytest.mark.parametrize(
    ("options", "found"),
    [
        (["--follow", "references"], [2, 3]),
        (["--follow", "references", "--depth", "3"], [1, 2, 3]),
        (["--follow", "citing", "--depth", "2"], [3, 4, 5]),
        ([], [2, 3, 4]),
        (["--depth", "2"], [1, 2, 3, 4, 5, 6]),
        (["--depth", "2", "--group", "SAARC"], [1, 2, 3, 4, 5]),
    ],
)
def test_citations_are_followed_and_each_work_is_stored_once(api, harvest, options, found):
    cites = {1: [], 2: [1], 3: [2, 404], 4: [3], 5: [4], 6: [2], 7: [5]}
    api.works = [paper(n, "US" if n in (3, 6) else "NP", cites=c) for n, c in cites.items()]
    api.merged = {"W33": "W3"}
    printed = harvest("--papers", "https://doi.org/10.5555/3", "w33", *options, "--yes")
    assert numbers() == found and f"Fetched {len(found)} works" in printed
    assert ("cannot be counted in advance" in printed) == ("--depth" in options)


def test_a_wide_step_is_batched_and_stops_at_the_limit_until_it_is_raised(api, harvest):
    api.works = [paper(1), *(paper(n, cites=[1]) for n in range(2, 122))]
    api.works += [paper(n, cites=[n - 200]) for n in range(202, 322)]
    with pytest.raises(Refusal, match="limit of 200 works"):
        harvest("--papers", "W1", "--follow", "citing", "--depth", "2", "--limit", "200", "--yes")
    assert numbers() == []
    harvest("--limit", "241")
    assert len(numbers()) == 241


def test_a_corpus_that_is_extended_keeps_its_description(api, harvest):
    corpus = create_corpus(Corpus(name="Himal", query="silt"), by=None)
    ingest(corpus, RIVERS)
    api.works = [paper(900)]
    harvest(*SAARC)
    corpus.refresh_from_db()
    assert (corpus.publication_count, corpus.query, corpus.frame) == (8, "silt", Frame.UNKNOWN)


@pytest.mark.parametrize(
    ("key", "problem"),
    [("", "asks for an API key"), ("wrong-key", "did not accept"), ("sé same", "unusual")],
)
def test_a_bad_key_is_refused_without_being_quoted(api, harvest, monkeypatch, key, problem):
    api.key = "sesame"
    monkeypatch.setenv(KEY_VARIABLE, key)
    with pytest.raises(Refusal, match=problem) as refusal:
        harvest(*SAARC)
    assert not key or key not in str(refusal.value)
