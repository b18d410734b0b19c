"""Upgrades of a private database, and external servers."""

import shutil
import sys

import psycopg
import pytest

from scholarweb.local.home import Home
from scholarweb.local.postgresql import PostgreSQL
from scholarweb.local.processes import CODE_ROOT
from scholarweb.local.schema import DUMPS_KEPT
from tests.local.helpers import ask, closed_port, one_line, script

MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    operations = [migrations.RunSQL({sql!r})]
"""


@pytest.fixture
def code(program, tmp_path):
    """A copy of the code, run by `program`, that a test can turn into a newer version."""
    copy = tmp_path / "code"
    for name in ("apps", "scholarweb"):
        shutil.copytree(CODE_ROOT / name, copy / name)
    program.command = (sys.executable, shutil.copy(CODE_ROOT / "manage.py", copy))
    return copy


def add_migration(code, sql):
    folder = code / "scholarweb" / "migrations"
    folder.mkdir(exist_ok=True)
    (folder / "__init__.py").touch()
    (folder / "0001_newer.py").write_text(MIGRATION.format(sql=sql))


def test_an_upgrade_keeps_a_dump_from_before_its_first_attempt(program, code):
    home = Home(program.home)
    ask(program, "CREATE TABLE precious AS SELECT 'seven' AS word")
    assert not list(home.dumps.iterdir())
    for year in range(2001, 2006):
        (home.dumps / f"before-upgrade-{year}.dump").touch()
    (home.cluster / "scholarweb-version").touch()

    add_migration(code, "SELECT broken")
    assert "broken" in program.run(*script(""), check=False).stderr
    first_attempt = max(home.dumps.iterdir())
    assert len(list(home.dumps.iterdir())) == DUMPS_KEPT
    program.run(*script(""), check=False)

    add_migration(code, "UPDATE precious SET word = 'eight'")
    assert ask(program, "SELECT word FROM precious") == "eight"
    assert len(list(home.dumps.iterdir())) == DUMPS_KEPT + 1

    shutil.rmtree(home.cluster.parent)
    restore = f"\\! pg_restore --username=scholarweb --dbname=postgres '{first_attempt}'"
    restored = program.run("dbshell", "--", "-At", "-c", restore, "-c", "TABLE precious")
    assert (restored.stdout, restored.stderr) == ("seven\n", "")


def test_shipped_data_loads_again_only_when_it_changes(program, code):
    nepal = "SELECT name FROM regions_country WHERE code = 'NP'"
    ask(program, "UPDATE regions_country SET name = 'Stale' WHERE code = 'NP'")
    assert ask(program, nepal) == "Stale"
    with (code / "apps/regions/data/groups.toml").open("a") as groups:
        groups.write("# a newer version\n")
    assert ask(program, nepal) == "Nepal"
    assert not list(Home(program.home).dumps.iterdir())


def test_an_external_database_waits_for_migrate_and_leaves_redis_private(program, private_servers):
    with psycopg.connect(private_servers.database_url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE external")
    external = {"DATABASE_URL": private_servers.database_url.replace("/postgres?", "/external?")}
    assert "scholarweb migrate" in one_line(program.run("token", env=external, check=False))
    program.run("migrate", env=external)
    with program.up("--no-demo", env=external):
        assert Home(program.home).redis_socket.exists()
    assert not Home(program.home).cluster.exists()


def test_an_external_redis_leaves_the_database_private(migrated, private_servers):
    home = Home(migrated.home)
    with migrated.up("--no-demo", env={"REDIS_URL": private_servers.redis_url}):
        assert PostgreSQL(home).answers()
        assert not home.redis_socket.exists()


@pytest.mark.parametrize(
    ("variable", "scheme"), [("DATABASE_URL", "postgresql"), ("REDIS_URL", "redis")]
)
def test_an_unreachable_server_gets_one_line_without_its_password(migrated, variable, scheme):
    url = f"{scheme}://user:hush@127.0.0.1:{closed_port()}/0"
    line = one_line(migrated.run("up", "--port", 0, env={variable: url}, check=False))
    assert "Cannot reach" in line
    assert variable in line
    assert "hush" not in line
