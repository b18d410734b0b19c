"""The pages, the downloads, and who may do what."""

import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.corpus.models import Corpus
from apps.corpus.services import create_corpus
from apps.regions.models import CountryGroup
from apps.shortlists.models import Shortlist

LIST = "/collaborations/shortlists/"
NEW = f"{LIST}new/?corpus=rivers&group=RIVER"
FORM = {"grants": 2, "objective": "untapped", "each_person_once": "on", "every_member": "on"}


def test_an_analyst_makes_changes_names_and_deletes_a_shortlist(call):
    get, post = call.analyst.get, call.analyst.post
    assert "none yet" in get(f"{LIST}?corpus=rivers").text
    CountryGroup.objects.get(key="RIVER").members.add("BT")
    proposed = get(NEW).context["rules"]
    assert (proposed["every_member"], proposed["may_leave_out"]) == (True, ["BT"])

    refused = post(NEW, FORM | {"name": "Silt call"})
    assert refused.status_code == 400
    assert "No listed pair has anyone in Bhutan" in refused.text
    assert 'value="Silt call"' in refused.text
    page = post(NEW, FORM | {"may_leave_out": "BT"}, follow=True)
    address = page.request["PATH_INFO"]
    assert page.context["answer"] == (
        "2 grants for untapped pairs in the River Pact would reach 4 researchers "
        "in 3 of 4 member countries."
    )
    assert "cost 35% of the score: the set has 1.1, against 1.7" in page.text

    def chosen(**values):
        return [(e.a_name, e.b_name) for e in post(address, values, follow=True).context["chosen"]]

    assert chosen(mark="dismissed", **call.couple("Ana Bir"))[0] == ("Ana Abara", "Nim Norbu")
    assert chosen(action="rules", grants=2)[1] == ("Ela Engel", "Bir Bista")
    refused = post(address, FORM | {"action": "rules", "grants": 77})
    assert (refused.status_code, refused.context["rules"]["grants"]) == (400, "77")
    stale = {"note": "My long note", "previous_note": "Gone"} | call.couple("Ana Nim")
    assert ">My long note</textarea>" in post(address, stale).text
    post(address, {"action": "rename", "name": "Silt call"})
    assert "Silt call" in get(f"{LIST}?corpus=rivers").text
    assert "none yet" in post(address, {"action": "delete"}, follow=True).text


def test_the_form_says_why_there_is_nothing_to_choose_from(call):
    assert "nothing to choose from" in call.analyst.get(f"{NEW}&country=LK").text
    waiting = call.analyst.get(f"{NEW}&until=2019").text
    assert "has not been computed" in waiting
    assert "Choose the pairs" not in waiting


def test_names_and_notes_stay_text(call):
    call.create(name="<i>Call</i>")
    call.mark("Ana Nim", note="=1+1 <i>now</i>")
    for address in (call.page, f"{LIST}?corpus=rivers"):
        page = call.analyst.get(address).text
        assert "<i>" not in page
        assert "&lt;i&gt;Call" in page
    text = call.analyst.get(f"{call.table}&download=csv").getvalue().decode("utf-8-sig")
    first, _ = csv.DictReader(StringIO(text))
    assert (first["place"], first["b_country"], first["note"]) == ("1", "NP", "'=1+1 <i>now</i>")
    book = ZipFile(BytesIO(call.analyst.get(f"{call.table}&download=xlsx").getvalue()))
    sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert "<t>=1+1 &lt;i&gt;now" in sheet
    assert "<f>" not in sheet


def test_a_get_changes_nothing(call):
    call.create()
    call.add_a_paper()
    call.recommend({"Ana Nim": (0.4, 0.6, None)})
    for address in (NEW, f"{call.page}?action=delete", "/api/v1/shortlists/", call.table):
        with CaptureQueriesContext(connection) as queries:
            assert call.analyst.get(address).status_code == 200
        writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        assert len(queries) > 2
        assert [sql for sql in writes if "django_session" not in sql] == []


@pytest.mark.parametrize(("role", "reading", "writing"), [(None, 404, 404), ("viewer", 200, 403)])
def test_viewers_only_read_and_outsiders_see_nothing(call, signed_in, role, reading, writing):
    call.create()
    before = call.details(), call.rows()
    user, api = signed_in(call.corpus, role, is_staff=True), f"/api/v1/shortlists/{call.pk}/"
    create_corpus(Corpus(name="Theirs"), by=user.user)
    for address in (call.page, api, call.table, f"{call.table}&download=xlsx", NEW):
        response = user.get(address)
        assert response.status_code == reading, address
        assert b"Dismiss" not in response.getvalue()
    assert user.get(call.table.replace("rivers", "theirs")).status_code == 404
    assert user.get("/api/v1/shortlists/").json()["count"] == bool(role)
    pin = call.couple("Ana Bir") | {"mark": "pinned"}
    attempts = [
        user.post(NEW, FORM),
        user.post(call.page, pin),
        user.post(call.page, {"action": "delete"}),
        user.post("/api/v1/shortlists/", {"corpus": "rivers", "grants": 1}),
        user.post(f"{api}pairs/", pin),
        user.post(f"{api}choose-again/"),
        user.patch(api, {"name": "Mine"}, "application/json"),
        user.delete(api),
    ]
    assert {response.status_code for response in attempts} == {writing}
    assert (call.details(), call.rows(), Shortlist.objects.count()) == (*before, 1)
    assert call.analyst.delete(api).status_code == 204


def test_the_page_of_a_pair_offers_analysts_to_pin_it(call, signed_in):
    call.create()
    address = "/collaborations/pair/?corpus=rivers&a={a}&b={b}".format(**call.couple("Ira Cha"))
    page = call.analyst.get(address).text
    assert f'action="{call.page}"' in page
    assert f'name="b" value="{call.ids["Cha"]}"' in page
    assert "Pin to a shortlist" not in signed_in(call.corpus, "viewer").get(address).text
