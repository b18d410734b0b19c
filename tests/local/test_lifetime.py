"""Private servers run exactly as long as somebody uses them."""

import os
import signal
import subprocess

import pytest

from scholarweb.local.home import Home
from scholarweb.local.locks import is_locked
from scholarweb.local.postgresql import PostgreSQL
from tests.local.helpers import (
    ask,
    eventually,
    family,
    hold,
    leader,
    one_line,
    release,
    script,
    survivors,
)
from tests.servers import fresh_program


def test_a_lone_command_starts_only_postgresql_and_returns_after_its_stop(migrated):
    process = hold(migrated)
    members = family(process)
    assert leader(members, "bin/postgres --")
    assert not any("redis" in member.command for member in members)
    release(process)
    assert survivors(members) == []
    assert not (Home(migrated.home).cluster / "postmaster.pid").exists()


@pytest.mark.parametrize(
    ("send", "cause"),
    [
        (os.kill, signal.SIGTERM),
        (os.kill, signal.SIGKILL),
        (os.killpg, signal.SIGKILL),
        (os.killpg, signal.SIGHUP),
    ],
)
def test_nothing_outlives_a_killed_command(migrated, send, cause):
    process = hold(migrated)
    members = family(process)
    send(process.pid, cause)
    eventually(lambda: not survivors(members))


def test_a_killed_commands_fork_keeps_no_server_running(migrated):
    process = hold(migrated, "import os, sys\nif not os.fork(): sys.stdin.read(); os._exit(0)")
    server = leader(family(process), "bin/postgres --")
    process.kill()
    eventually(lambda: not survivors([server]))


def test_the_first_user_may_leave_first_and_its_pipes_close(migrated):
    first = hold(migrated)
    members = family(first)
    second = hold(migrated)
    release(first)
    assert survivors(members)
    release(second)
    eventually(lambda: not survivors(members))


def test_a_command_that_arrives_during_the_stop_waits_and_works(migrated):
    first = hold(migrated)
    checkpointer = next(m for m in family(first) if "checkpointer" in m.command)
    os.kill(checkpointer.pid, signal.SIGSTOP)  # PostgreSQL cannot finish stopping without it
    try:
        first.kill()
        server = PostgreSQL(Home(migrated.home))
        eventually(lambda: not server.answers())
        second = migrated.start(*script("print(ask('SELECT 2'))"))
        eventually(lambda: is_locked(server.home.runtime / "postgresql.gate"))
    finally:
        os.kill(checkpointer.pid, signal.SIGCONT)
    release(second)


@pytest.mark.parametrize("victim", ["scholarweb.local.keeper", "bin/postgres --"])
def test_data_survives_a_killed_keeper_or_server(migrated, victim):
    process = hold(migrated, "ask('CREATE TABLE kept AS SELECT 7 AS number')")
    members = [member for member in family(process) if member.pid != process.pid]
    os.kill(leader(members, victim).pid, signal.SIGKILL)
    eventually(lambda: not survivors(members))
    code = "print(ask('SELECT number FROM kept')); ask('DROP TABLE kept')"
    assert migrated.run(*script(code)).stdout == "7\n"


def test_commands_race_to_a_first_start_in_a_long_odd_closed_folder(tmp_path):
    closed = tmp_path / ("it's 100% Données, #1? " + "x" * 100)
    closed.mkdir(mode=0o700)
    with fresh_program(closed) as program:
        for process in [program.start(*script("print(ask('SELECT 2'))")) for _ in range(3)]:
            release(process)
    assert closed.stat().st_mode & 0o077 == 0


def test_postgresql_is_ours_off_the_network_and_knows_other_scripts(migrated):
    sql = (
        "SELECT concat_ws('|', current_setting('server_version_num')::int / 10000, "
        "current_setting('listen_addresses'), current_setting('fsync'), upper('иванов'))"
    )
    assert ask(migrated, sql, env={"PGPORT": "1", "LC_ALL": "POSIX"}) == "18||on|ИВАНОВ"


def test_dbshell_uses_the_private_psql(migrated):
    result = migrated.run("dbshell", "--", "-Atc", r"\echo :VERSION_NUM :USER")
    assert result.stdout.startswith("18")


def test_a_server_that_cannot_start_gets_one_line(migrated):
    settings = Home(migrated.home).cluster / "postgresql.auto.conf"
    settings.write_text("nonsense = 1\n")
    try:
        assert "PostgreSQL did not start" in one_line(migrated.run("token", check=False))
    finally:
        settings.write_text("")


def test_a_database_of_another_major_version_is_not_passed_over(program):
    (program.home / "postgresql" / "17").mkdir(parents=True)
    assert "PostgreSQL 17" in one_line(program.run("token", check=False))


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_no_other_user_can_connect_even_if_the_data_folder_is_open(private_servers):
    home = private_servers
    connect = [PostgreSQL(home).program("psql"), "-c", "SELECT 1", home.database_url]
    home.path.chmod(0o755)
    try:
        subprocess.run(connect, check=True, capture_output=True)
        stranger = subprocess.run(connect, user="nobody", capture_output=True, text=True)
    finally:
        home.path.chmod(0o700)
    assert "Permission denied" in stranger.stderr
