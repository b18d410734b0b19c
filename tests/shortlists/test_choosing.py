"""Rules, pins and dismissals, through the API."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

import pytest
from django.db import connection, transaction
from django.test import Client

from apps.regions.models import CountryGroup
from apps.shortlists import candidates, services
from apps.shortlists.models import Entry, Shortlist


@pytest.mark.parametrize("batch", [1, 1000])
def test_each_rule_gives_its_best_set_and_its_cost(call, monkeypatch, batch):
    monkeypatch.setattr(candidates, "ROWS_AT_A_TIME", batch)
    for rules, chosen, total, unruled in [
        ({}, ["Ana Nim", "Ela Bir"], 1.5, 1.7),
        ({"grants": 1}, ["Ana Bir"], 0.9, 0.9),
        ({"grants": 1, "early_career_percent": 100}, ["Ela Gita"], 0.1, 0.9),
        ({"each_person_once": False}, ["Ana Bir", "Ana Nim"], 1.7, 1.7),
        ({"every_member": True}, ["Ana Bir", "Ira Cha"], 1.1, 1.7),
        ({"early_career_percent": 1}, ["Ana Bir", "Ela Gita"], 1.0, 1.7),
        ({"objective": "probable"}, ["Ela Cha", "Ana Bir"], 0.39, 0.39),
        ({"group": None}, ["Ana Dana", "Ela Bir"], 1.65, 1.85),
        ({"country": "BD", "grants": 1}, ["Ira Cha"], 0.2, 0.2),
    ]:
        made = call.create(**rules).json()
        assert call.chosen() == chosen, rules
        assert (made["total"], made["total_without_rules"]) == pytest.approx((total, unruled))


def test_pins_and_dismissals_move_the_rest_of_the_set(call):
    call.create()
    for names, mark, chosen in [
        ("Ana Bir", "pinned", ["Ana Bir", "Ira Nim"]),
        ("Nim Ira", "dismissed", ["Ana Bir", "Ira Cha"]),
        ("Ira Nim", "none", ["Ana Bir", "Ira Nim"]),
        ("Ela Cha", "pinned", ["Ana Bir", "Ela Cha"]),  # not untapped, so it scores nothing
        ("Ana Bir", "dismissed", ["Ana Nim", "Ela Cha"]),
        ("Ela Cha", "none", ["Ana Nim", "Ela Bir"]),
    ]:
        assert call.mark(names, mark).status_code == 200
        assert call.chosen() == chosen, (names, mark)
    call.mark("Ela Bir", note="Ask the ministry")
    call.change(grants=1)
    rows = call.rows()
    assert {names: (r["place"], r["mark"], r["note"]) for names, r in rows.items()} == {
        "Ana Nim": (1, "none", ""),
        "Ela Bir": (None, "none", "Ask the ministry"),
        "Ana Bir": (None, "dismissed", ""),
    }


def test_rules_that_cannot_hold_are_named_with_the_way_out_and_change_nothing(call):
    call.create()
    call.mark("Ela Bir", "pinned", note="Keep")
    before = call.details(), call.rows()

    def refusal(response):
        assert response.status_code == 400
        assert (call.details(), call.rows()) == before
        return response.json()["detail"]

    assert refusal(call.change(grants=1, every_member=True, name="Other")) == (
        "1 grant cannot include all 3 members: that takes 2. "
        "Raise the grants to 2 or let some members be left out."
    )
    assert refusal(call.change(grants=5)) == (
        "There are 5 grants, but only 3 pairs can be chosen with each person on one pair only. "
        "Lower the grants to 3, use wider filters or allow a person on several pairs."
    )
    assert refusal(call.change(grants=7)) == (
        "There are 7 grants, but only 6 pairs can be chosen. "
        "Lower the grants to 3 (for the other rules' sake too) or use wider filters."
    )
    assert refusal(call.change(early_career_percent=100)) == (
        "100% of 2 grants means 2 pairs with an early-career researcher, but only 1 can be "
        "chosen. Lower the early-career share."
    )
    assert refusal(call.change(early_career_percent=50)) == (
        "50% of 2 grants means 1 pair with an early-career researcher, but none can be chosen "
        "with each person on one pair only and Ela Engel + Bir Bista pinned. "
        "Lower the early-career share, unpin a pair or allow a person on several pairs."
    )
    assert refusal(call.mark("Ana Bir", "pinned", note="Both")) == (
        "The pinned pairs Ela Engel + Bir Bista and Ana Abara + Bir Bista share a person, and "
        "each person may be on one pair only. Unpin a pair or allow a person on several pairs."
    )
    assert "not among the recommendations" in refusal(call.mark("Ana Ela", "pinned"))
    call.mark("Ana Nim", "pinned")
    before = call.details(), call.rows()
    assert refusal(call.mark("Ira Cha", "pinned")) == (
        "2 grants cannot cover 3 pinned pairs. Raise the grants to 3 or unpin a pair."
    )


def test_a_member_with_no_researchers_is_named_and_can_be_left_out(call):
    CountryGroup.objects.get(key="RIVER").members.add("BT", "MV")
    assert call.create(every_member=True).json()["detail"] == (
        "No listed pair has anyone in Bhutan or the Maldives. "
        "Let Bhutan and the Maldives be left out."
    )
    assert not Shortlist.objects.exists()
    call.create(every_member=True, may_leave_out=["BT", "MV"])
    assert call.chosen() == ["Ana Bir", "Ira Cha"]
    assert "Left out: Bhutan and the Maldives." in call.analyst.get(call.page).text


def test_bad_input_is_refused_with_its_reason(call):
    for values, said in [
        ({"grants": 0}, "grants"),
        ({"grants": 101}, "grants"),
        ({"early_career_percent": 101}, "early_career_percent"),
        ({"objective": "cheap"}, "objective"),
        ({"name": "a\x00"}, "name"),
        ({"grant": 3}, "Unknown name"),
        ({"ties": "warm"}, "ties"),
        ({"may_leave_out": ["US"]}, "US is not one"),
        ({"group": None, "every_member": True}, "country group"),
        ({"until": 2019}, "Compute them first"),
        ({"group": "EU27"}, "No untapped pair is left"),
    ]:
        response = call.create(**values)
        assert (response.status_code, said in response.json()["detail"]) == (400, True), values
    assert not Shortlist.objects.exists()
    call.create()
    for response in (
        call.change(group="EU27"),
        call.mark("Ana Nim"),
        call.mark("Ana Nim", note="n" * 2001),
        call.send(f"{call.pk}/pairs/", a=10**30, b=1, mark="pinned"),
        call.analyst.post(f"/api/v1/shortlists/{call.pk}/pairs/", [], "application/json"),
        call.analyst.get("/api/v1/shortlist-pairs/?corpus=rivers"),
    ):
        assert response.status_code == 400


def test_a_form_encoded_request_keeps_the_defaults(call):
    values = {"corpus": "rivers", "group": "RIVER", "grants": 2, "may_leave_out": ["BD", "NP"]}
    made = call.analyst.post("/api/v1/shortlists/", values).json()
    assert (made["each_person_once"], made["may_leave_out"]) == (True, ["BD", "NP"])


def test_a_note_does_not_overwrite_one_that_its_writer_has_not_seen(call):
    call.create()
    call.mark("Ana Nim", note="First", previous_note="")
    assert "“First”" in call.mark("Ana Nim", note="Second", previous_note="").json()["detail"]
    call.mark("Ana Nim", note="Second", previous_note="First")
    assert call.rows()["Ana Nim"]["note"] == "Second"


@pytest.mark.django_db(transaction=True)
def test_of_two_clashing_pins_sent_at_once_exactly_one_holds(call):
    call.create()
    together = Barrier(2)

    def pin(names):
        browser = Client()
        browser.cookies = call.analyst.cookies
        together.wait()
        try:
            return browser.post(call.page, call.couple(names) | {"mark": "pinned"}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(pin, ["Ira Nim", "Ira Cha"])) == [302, 400]
    assert Entry.objects.get(mark="pinned").place == 2
    assert len(call.chosen()) == 2


@pytest.mark.django_db(transaction=True)
def test_a_change_waits_for_one_under_way_and_builds_on_it(call):
    call.create()

    def lower_the_grants():
        try:
            return call.change(grants=1).status_code
        finally:
            connection.close()

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted)")
            return cursor.fetchone()[0]

    with ThreadPoolExecutor(1) as threads, transaction.atomic():
        services.change(Shortlist.objects.get(), {"name": "Silt call"})
        second = threads.submit(lower_the_grants)
        while not (second.done() or someone_waits()):
            sleep(0.01)
    assert second.result() == 200
    assert (call.details()["name"], call.chosen()) == ("Silt call", ["Ana Bir"])
