from io import StringIO

import pytest
from django.core.management import call_command

from apps.harvest import waits
from tests.harvest.stand_in import paper, serving


@pytest.fixture
def api(settings, monkeypatch):
    """A stand-in with 250 works from Nepal: three pages."""
    with serving() as api:
        api.works = [paper(number) for number in range(1, 251)]
        settings.OPENALEX_URL = api.url
        monkeypatch.setenv("SCHOLARWEB_OPENALEX_URL", api.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield api


@pytest.fixture
def slept(monkeypatch):
    """The waits of runs, noted instead of waited."""
    seconds = []
    monkeypatch.setattr(waits, "sleep", lambda wait, look: seconds.append(wait))
    return seconds


@pytest.fixture
def harvest(db, api):
    """Runs the command on the corpus Himal, and returns all that it printed."""

    def run(*arguments):
        printed = StringIO()
        call_command("harvest", "Himal", *arguments, stdout=printed, stderr=printed)
        return printed.getvalue()

    return run
