import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection

from apps.science.errors import Refusal
from scholarweb.celery import app
from scholarweb.local.home import Home


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    yield home
    if home.shortcut:
        home.shortcut.unlink(missing_ok=True)


def test_each_variable_replaces_only_its_own_default(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCHOLARWEB_HOME", "relative")
    monkeypatch.setenv("REDIS_URL", "redis://:hush@127.0.0.1/3")
    monkeypatch.setenv("SCHOLARWEB_SECRET_KEY", "given")
    home = Home.from_environment()
    assert home.path == tmp_path / "relative"
    assert home.redis_url == "redis://:hush@127.0.0.1/3"
    assert home.database_url == home.private_database_url
    assert home.secret_key() == "given"
    assert "hush" not in repr(home)
    assert not home.path.exists()


@pytest.mark.parametrize(("user", "system_wide"), [(0, True), (1000, False)])
def test_only_root_defaults_to_a_system_folder(monkeypatch, tmp_path, user, system_wide):
    monkeypatch.delenv("SCHOLARWEB_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    assert Home.from_environment().path.is_relative_to(tmp_path) != system_wide


def test_racing_callers_get_one_private_secret(home):
    with ThreadPoolExecutor(16) as pool:
        (secret,) = set(pool.map(lambda _: home.secret_key(), range(16)))
    assert len(secret) >= 50
    assert mode(home.path / "secret-key") == 0o600


def test_a_folder_the_user_made_keeps_its_mode_and_reveals_nothing(home):
    home.path.mkdir()
    home.path.chmod(0o755)
    home.secret_key()
    assert mode(home.path) == 0o755
    assert {mode(entry) for entry in home.path.iterdir()} == {0o700, 0o600}


def test_a_file_cannot_be_the_data_folder(home):
    home.path.touch()
    with pytest.raises(Refusal, match="SCHOLARWEB_HOME"):
        home.prepare()


def test_a_shortcut_folder_that_others_can_write_is_refused(home, monkeypatch, tmp_path):
    shared = tmp_path / "shared"
    shared.mkdir()
    shared.chmod(0o777)
    monkeypatch.setattr(Home, "shortcut", shared / "link")
    with pytest.raises(Refusal, match="not private"):
        home.prepare()


@pytest.mark.django_db
def test_the_test_session_has_a_data_folder_of_its_own(private_servers):
    assert private_servers.path.name.startswith("scholarweb-test-")
    assert Path(connection.connection.info.host) == private_servers.database_host
    assert Path(default_storage.location) == private_servers.storage
    assert private_servers.secret_key() == settings.SECRET_KEY
    with app.connection_for_write() as broker:
        assert broker.default_channel.client.config_get("dir")["dir"] == str(
            private_servers.runtime
        )
