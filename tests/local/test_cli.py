import signal
import sys

import pytest

from scholarweb.local.processes import CODE_ROOT
from tests.local.helpers import closed_port, family, hold, one_line, script, survivors


@pytest.fixture
def idle(program, tmp_path, monkeypatch):
    """A program that must neither download nor write anything."""
    monkeypatch.setenv("SCHOLARWEB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SCHOLARWEB_CHANNEL", f"http://127.0.0.1:{closed_port()}/channel")
    yield program
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--help", "[options]\n\n  up "),
        ("help up", "--port"),
        ("token --help", "usage: scholarweb token"),
        ("check", "no issues"),
        ("--version", "scholarweb 0."),
    ],
)
def test_asking_starts_nothing(idle, arguments, expected):
    assert expected in idle.run(*arguments.split()).stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("tokn", "Did you mean token?"),
        ("up --port 70000", "not a port"),
        ("token --colour", "unrecognized arguments"),
    ],
)
def test_a_mistake_gets_one_line_and_starts_nothing(idle, arguments, expected):
    assert expected in one_line(idle.run(*arguments.split(), check=False))


@pytest.mark.parametrize("variable", ["DATABASE_URL", "REDIS_URL"])
def test_a_url_of_another_kind_is_refused(idle, variable):
    result = idle.run("token", env={variable: "sqlite:///data.db"}, check=False)
    assert f"{variable} must look like" in one_line(result)


def test_a_refusal_is_shown_as_it_is(migrated):
    code = "from apps.science.errors import Refusal; raise Refusal('No such corpus.')"
    assert one_line(migrated.run(*script(code), check=False)) == "scholarweb: No such corpus."


def test_a_crash_is_one_line_unless_the_traceback_is_asked_for(migrated):
    crash = script("ask('SELECT nonsense')")
    assert "nonsense" in one_line(migrated.run(*crash, check=False))
    assert "Traceback" in migrated.run(*crash, "--traceback", check=False).stderr


def test_ctrl_c_is_silent_and_stops_the_servers_first(migrated):
    process = hold(migrated)
    members = family(process)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == -signal.SIGINT
    assert survivors(members) == []
    assert process.stderr.read() == ""


def test_a_closed_pipe_is_silent(migrated):
    process = migrated.start(*script("while True: print('row')"))
    assert process.stdout.readline() == "row\n"
    process.stdout.close()
    assert process.stderr.read() == ""
    assert process.wait(timeout=60) == -signal.SIGPIPE


def test_apps_in_the_working_folder_does_not_shadow_ours(program, tmp_path):
    (tmp_path / "apps").mkdir()
    (tmp_path / "apps" / "__init__.py").write_text("raise SystemExit('shadowed')")
    program.command = (sys.executable, "-m", "scholarweb")
    environment = {"PYTHONPATH": str(CODE_ROOT), "SCHOLARWEB_HOME": program.home.name}
    with program.up("--no-demo", cwd=tmp_path, env=environment):
        pass
    assert "shadowed" not in program.logs()
    assert (program.home / "logs" / "worker.log").exists()
