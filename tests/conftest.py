import pytest
from django.test import Client

from apps.accounts.models import User
from apps.corpus.models import Corpus
from apps.corpus.services import create_corpus

pytest_plugins = ["tests.servers"]


@pytest.fixture(autouse=True)
def quick_and_in_one_process(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.LOCAL_PROCESSES = 1  # other processes cannot see into a test's transaction


@pytest.fixture(autouse=True)
def little_resampling(monkeypatch):
    """In full, it would be most of the work after each upload."""
    monkeypatch.setattr("apps.rankings.methods.stability.REPLICATES", 5)
    monkeypatch.setattr("apps.rankings.stability.analysis.MOST_PAPERS_FOR_EVERY_MEASURE", 0)


@pytest.fixture
def corpus(db):
    return create_corpus(Corpus(name="Rivers"), by=None)


@pytest.fixture
def signed_in(db):
    """Makes a client for a new user, with a role in a corpus if one is given."""

    def client(corpus=None, role=None, **flags):
        user = User.objects.create_user(f"user{User.objects.count()}", **flags)
        if role:
            corpus.members.create(user=user, role=role)
        browser = Client()
        browser.force_login(user)
        browser.user = user
        return browser

    return client
