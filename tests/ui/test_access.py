"""Every route is closed to strangers, and no corpus shows to those outside it."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from apps.corpus.models import Author, Corpus
from apps.runs.models import Run
from tests.exports import RIVERS, finish_all, ingest, paper

OPEN_TO_ALL = re.compile(r"/(sign-in|setup/.+|admin/login)/")


def routes(patterns=None, prefix=""):
    for each in patterns or get_resolver().url_patterns:
        pattern = prefix + each.pattern.regex.pattern.lstrip("^")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, pattern)
        else:
            yield "/" + normalize(pattern)[0][0]


def addresses(value):
    return {re.sub(r"%\(\w+\)s", str(value), route) for route in routes()}


@pytest.fixture
def filled(corpus):
    ingest(corpus, RIVERS, then_analyse=True)
    finish_all()
    return corpus


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_stranger_is_turned_away_everywhere(db, client, method):
    closed = [address for address in addresses(1) if not OPEN_TO_ALL.fullmatch(address)]
    assert len(closed) > 60
    for address in closed:
        response = getattr(client, method)(address.replace("/admin/1/", "/admin/corpus/"))
        sent_to = response.get("Location", "").partition("?")[0]
        assert response.status_code == 401 or OPEN_TO_ALL.fullmatch(sent_to), address


def test_staff_outside_a_corpus_see_nothing_of_it(filled, signed_in):
    run = Run.objects.get(kind="import")
    keys = {
        "rivers",
        filled.pk,
        run.pk,
        run.upload.pk,
        paper(filled, 1).pk,
        Author.objects.first().pk,
    }
    wanted = {a + query for key in keys for a in addresses(key) for query in ("", "?corpus=rivers")}
    secrets = re.compile('Rivers|Abara|Silt|Lotus|RIVER LETTERS|0.txt|citing_id":|"corpus":"rivers')

    def showing(client):
        pages = {a: client.get(a, follow=True) for a in wanted if "schema" not in a}
        assert all(page.status_code < 500 for page in pages.values())
        return {address for address, page in pages.items() if secrets.search(page.text)}

    assert showing(signed_in(is_staff=True)) == set()
    assert len(showing(signed_in(filled, "manager", is_staff=True))) > 30


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        (None, set()),
        ("viewer", set()),
        ("analyst", {"analyse"}),
        ("manager", {"analyse", "manage"}),
    ],
)
def test_each_role_does_only_what_it_may(filled, signed_in, role, allowed):
    user = signed_in(filled, role, is_staff=True)
    ranking, importing = (Run.objects.get(kind=kind).pk for kind in ("rankings", "import"))

    def file():
        return SimpleUploadedFile("a.txt", RIVERS)

    attempts = {
        "analyse": [
            user.post("/api/v1/analyses/rankings/", {"corpus": "rivers"}),
            user.post("/runs/start/?analysis=maps&corpus=rivers"),
            user.post(f"/api/v1/runs/{ranking}/cancel/"),
            user.post(f"/runs/{ranking}/retry/"),
        ],
        "manage": [
            user.post("/api/v1/uploads/", {"corpus": "rivers", "files": file()}),
            user.patch("/api/v1/corpora/rivers/", {"query": "silt"}, "application/json"),
            user.post(f"/api/v1/runs/{importing}/retry/"),
            user.post(f"/runs/{importing}/cancel/"),
        ],
    }
    for action, responses in attempts.items():
        assert {response.status_code < 400 for response in responses} == {action in allowed}
    user.post("/admin/imports/upload/add/", {"corpus": filled.pk, "files": file()})
    assert filled.uploads.count() == (3 if "manage" in allowed else 1)
    user.post(f"/admin/corpus/corpus/{filled.pk}/delete/", {"post": "yes"})
    assert Corpus.objects.exists() == ("manage" not in allowed)


def test_only_staff_create_a_corpus(signed_in):
    new = ("/api/v1/corpora/", {"name": "Delta"}, "application/json")
    assert signed_in().post(*new).status_code == 403
    staff = signed_in(is_staff=True)
    assert staff.post(*new).json()["slug"] == "delta"
    assert staff.get("/api/v1/corpora/").json()["count"] == 1


def test_a_form_never_sends_the_user_to_another_site(filled, signed_in):
    analyst = signed_in(filled, "analyst")
    start = "/runs/start/?analysis=rankings&corpus=rivers"
    assert analyst.post(start, {"next": "//example.invalid/"}).url == "/"
    assert analyst.post(start, {"next": "/network/?corpus=rivers"}).url == "/network/?corpus=rivers"
