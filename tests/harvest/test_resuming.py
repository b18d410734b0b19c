import signal
import threading
import time

import pytest
from django.core.files.storage import default_storage
from django.utils.http import http_date

from apps.corpus.models import Corpus
from apps.harvest.models import Found, Harvest
from apps.harvest.openalex import DAY, KEY_VARIABLE, MOST_FAILURES
from apps.imports.job import Import
from apps.science.errors import Refusal

SAARC = ("--group", "SAARC", "--yes")
SPENT = {"X-RateLimit-Remaining": "0"}


@pytest.mark.parametrize(
    ("answers", "waits"),
    [
        ([(429, {"Retry-After": "7", "X-RateLimit-Remaining": "50"}, {})], [7]),
        ([(429, SPENT | {"X-RateLimit-Reset": "9000"}, {})], [9000]),
        ([(403, {}, {"message": "Rate limit exceeded"})], [1]),
        ([(429, {}, {})] * 9, [1, 2, 4, 8, 16, 32, 60, 60, 60]),
        ([(500, {}, b""), (200, {}, b"<html>"), (503, {"Retry-After": "30"}, b"")], [1, 2, 30]),
        ([(200, {"Content-Length": 999}, b"{")], [1]),
    ],
)
def test_setbacks_are_waited_out(api, harvest, slept, answers, waits):
    api.works, api.mishaps = api.works[:3], dict(enumerate(answers, 1))
    assert "Fetched 3 works" in harvest(*SAARC)
    assert slept == waits


def test_a_wait_can_end_at_a_date_or_at_midnight(api, harvest, slept, monkeypatch):
    now = 20_000 * DAY + 3600
    monkeypatch.setattr(time, "time", lambda: now)
    api.works = api.works[:3]
    api.mishaps = {1: (429, {"Retry-After": http_date(now + 90)}, {}), 2: (429, SPENT, {})}
    harvest(*SAARC)
    assert slept == [90, DAY - 3600]


def test_a_failed_harvest_changes_nothing_and_resumes_at_its_cursor(
    api, harvest, slept, django_capture_on_commit_callbacks
):
    api.mishaps = dict.fromkeys(range(3, 3 + MOST_FAILURES), (502, {}, b""))
    with pytest.raises(Refusal, match=r"error 502, 8 times.*resumes"):
        harvest(*SAARC)
    corpus, failed_at = Corpus.objects.get(), api.cursors[-1]
    assert (corpus.version, corpus.query, corpus.uploads.count()) == (0, "", 0)
    folder = Harvest.objects.get().folder
    assert default_storage.exists(folder)
    api.mishaps, api.requests = {}, []
    with django_capture_on_commit_callbacks(execute=True):
        printed = harvest("--group", "SAARC")
    assert "Resuming after 200 works" in printed and "now has 250 papers" in printed
    assert api.cursors[0] == failed_at
    assert not default_storage.exists(folder) and not Found.objects.exists()


def test_restart_drops_what_was_fetched(api, harvest, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "sesame")
    api.mishaps = {2: (400, {}, {"message": "Bad cursor for sesame."})}
    with pytest.raises(Refusal, match=r"Bad cursor for \[key\]"):
        harvest(*SAARC)
    harvest("--restart", "--yes")
    assert api.cursors.count("*") == 2 and Harvest.objects.get().works == 250


def test_a_stop_during_the_import_fetches_nothing_again(api, harvest, monkeypatch):
    def refuse(self, work):
        raise Refusal("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="disk is full"):
        patch.setattr(Import, "combine", refuse)
        harvest(*SAARC)
    api.requests.clear()
    assert "now has 250 papers" in harvest(*SAARC)
    assert not api.requests and Corpus.objects.get().uploads.count() == 1


def test_the_program_shows_a_wait_and_resumes_after_ctrl_c_and_a_kill(api, program):
    asked, killed = threading.Event(), threading.Event()

    def hang():
        asked.set()
        killed.wait(60)

    api.mishaps = {2: (429, SPENT, {}), 4: hang}
    first = program.start("harvest", "Himal", *SAARC)
    assert any("100 of 250 works. The day's OpenAlex allowance" in line for line in first.stderr)
    first.send_signal(signal.SIGINT)
    first.wait(60)

    second = program.start("harvest", "Himal")
    assert asked.wait(60)
    second.kill()
    second.wait(60)
    killed.set()

    last = program.run("harvest", "Himal", *SAARC)
    assert "Resuming after 200 works" in last.stderr and "now has 250 papers" in last.stdout
    assert [api.cursors.count(cursor) for cursor in dict.fromkeys(api.cursors)] == [1, 2, 2, 1]
