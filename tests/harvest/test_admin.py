import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.corpus.models import Corpus
from apps.harvest import openalex
from apps.harvest.models import Harvest
from apps.harvest.tasks import tend
from apps.runs import services, tasks
from apps.runs.models import Run, State
from tests.exports import finish

LIST = "/admin/harvest/harvest/"
ADD = f"{LIST}add/"
SEARCH = {"name": "Himal", "group": "SAARC"}
SPENT = (429, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "9000"}, {})


@pytest.fixture
def staff(signed_in):
    return signed_in(is_staff=True)


def begun(client, **values):
    page = client.post(ADD, SEARCH | values).url
    client.post(page, {"action": "begin"})
    return page, Harvest.objects.get().run


def test_count_confirm_and_import_with_a_key_that_never_shows(api, staff, caplog):
    caplog.set_level(logging.DEBUG)
    api.key = "sesame"
    mistaken = staff.post(ADD, {"name": "Himal", "key": "sesame"})
    page = staff.post(ADD, SEARCH | {"key": "sesame"}).url
    seen = [mistaken, staff.get(page)]
    assert "Type the API key again" in mistaken.text and "250 matching works" in seen[1].text
    assert not api.cursors and not Corpus.objects.exists()

    for _ in range(2):
        seen.append(staff.post(page, {"action": "begin"}, follow=True))
    run = finish(Run.objects.get())
    assert finish(Harvest.objects.get().import_run).is_done and run.is_done
    seen += [staff.get(each) for each in (page, LIST, "/api/v1/runs/", "/api/v1/uploads/")]
    assert "<strong>250</strong>Papers added" in seen[4].text
    assert Corpus.objects.open_to(staff.user).get().publication_count == 250
    assert all(each.status_code == 200 and "sesame" not in each.text for each in seen)
    assert "sesame" not in f"{caplog.text} {[*Run.objects.values(), *Harvest.objects.values()]}"


def test_a_long_wait_frees_the_worker_and_ends_by_itself(api, staff, slept, monkeypatch):
    sent = []
    monkeypatch.setattr(tasks, "send", sent.append)
    api.mishaps = {2: SPENT}
    page, run = begun(staff)
    assert finish(run).is_active and not slept and 0.3 < run.progress <= 0.4
    assert "allowance is spent. Waiting until" in staff.get(page).text
    tend()
    assert finish(run).is_active and len(api.cursors) == 2 and not sent

    Harvest.objects.update(wakes_at=timezone.now())
    tend()
    assert sent == [run.pk] and finish(run).summary["works"] == 250
    assert api.cursors.count("*") == 1


def test_a_waiting_harvest_is_cancelled_then_resumed_with_another_key(api, staff):
    api.mishaps = {2: SPENT}
    page, run = begun(staff, key="first")
    finish(run)
    staff.post(f"/runs/{run.pk}/cancel/")
    Harvest.objects.update(wakes_at=timezone.now())
    tend()
    assert finish(run).state == State.CANCELLED
    assert "Kept so far: 100 works" in staff.get(page).text
    api.key = "second"
    staff.post(page, {"action": "resume", "key": "second"})
    assert finish(run).is_done and api.cursors.count("*") == 1


def test_a_command_takes_over_a_waiting_harvest(api, staff, harvest, slept):
    api.mishaps = {2: SPENT, 3: SPENT}
    finish(begun(staff)[1])
    assert "now has 250 papers" in harvest()
    assert slept == [9000]


def test_a_page_that_arrives_after_a_cancel_is_not_stored(api, staff, monkeypatch):
    page, run = begun(staff)
    fetch = openalex.OpenAlex.page

    def cancel_meanwhile(*arguments):
        services.cancel(run)
        return fetch(*arguments)

    monkeypatch.setattr(openalex.OpenAlex, "page", cancel_meanwhile)
    assert finish(run).state == State.CANCELLED
    assert (len(api.cursors), Harvest.objects.get().works) == (1, 0)
    staff.post(page, {"action": "discard"})
    assert not Harvest.objects.exists() and not Run.objects.exists()


def test_a_page_does_not_wait_long_for_a_count(api, staff):
    api.answer = lambda request: SPENT
    assert "so nothing was counted" in staff.post(ADD, SEARCH).text
    assert not Harvest.objects.exists()


def test_an_unconfirmed_harvest_is_private_and_is_dropped_after_a_day(api, staff, signed_in):
    page = staff.post(ADD, SEARCH | {"key": "sesame"}).url
    assert signed_in(is_staff=True).post(page, {"action": "begin"}).status_code == 404
    tend()
    assert staff.get(page).status_code == 200
    Harvest.objects.update(created_at=timezone.now() - timedelta(hours=25))
    tend()
    assert not Harvest.objects.exists()


@pytest.mark.parametrize(
    ("role", "is_staff", "allowed"),
    [
        (None, True, False),
        ("analyst", True, False),
        ("manager", False, False),
        ("manager", True, True),
    ],
)
def test_only_those_who_may_upload_may_harvest(api, corpus, signed_in, role, is_staff, allowed):
    values = {"name": "", "corpus": corpus.pk}
    page, _ = begun(signed_in(corpus, "manager", is_staff=True), **values)
    user = signed_in(corpus, role, is_staff=is_staff)
    api.requests.clear()
    user.post(ADD, SEARCH | values)
    assert bool(api.requests) == allowed
    assert ("Rivers" in user.get(LIST).text) == (user.get(page).status_code == 200) == allowed
    user.post(page, {"action": "discard"})
    assert Run.objects.exists() != allowed


def test_pages_without_form_values_ask_openalex_nothing(api, staff):
    page = staff.post(ADD, SEARCH).url
    api.requests.clear()
    for address in (LIST, ADD, page, f"{ADD}?name=Himal&group=SAARC", f"{page}?action=begin"):
        assert {staff.get(address).status_code, staff.post(address).status_code} <= {200, 302}
    assert not api.requests and not Run.objects.exists()
