import os
import signal
import socket
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.local.helpers import (
    ask,
    closed_port,
    eventually,
    family,
    hold,
    leader,
    one_line,
    release,
    survivors,
)


def status(url):
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with browser.open(url, timeout=60) as response:
        return response.status


@pytest.fixture
def no_download(tmp_path):
    return {
        "SCHOLARWEB_CACHE": str(tmp_path / "cache"),
        "SCHOLARWEB_CHANNEL": f"http://127.0.0.1:{closed_port()}/channel",
    }


@pytest.mark.parametrize("cause", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_up_even_when_the_worker_is_stuck(migrated, cause):
    with migrated.up("--no-demo") as site:
        worker = leader(family(site.process), "-m celery")
        eventually(lambda: any(m.parent == worker.pid for m in family(site.process)))
        members = family(site.process)
        for member in members:
            if member.parent == worker.pid:
                os.kill(member.pid, signal.SIGSTOP)  # as deaf as a task deep in compiled code
        site.process.send_signal(cause)
        assert site.process.communicate(timeout=60) == ("", "")
        eventually(lambda: not survivors(members))
    assert site.process.returncode == (-cause if cause == signal.SIGKILL else 0)


def test_up_and_a_command_end_in_either_order(migrated):
    first = hold(migrated)
    with migrated.up("--no-demo") as site:
        release(first)
        assert status(site.setup_link) == 200
        assert site.address in one_line(migrated.run("up", check=False))
        second = hold(migrated)
    release(second)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("-m celery", "The worker"),
        ("-m gunicorn", "The web server"),
        ("redis-server unixsocket", "Redis"),
        ("bin/postgres --", "PostgreSQL"),
    ],
)
def test_up_ends_when_a_part_dies(migrated, words, name):
    with migrated.up("--no-demo") as site:
        members = family(site.process)
        os.kill(leader(members, words).pid, signal.SIGKILL)
        assert site.process.wait(timeout=60) == 1
        (line,) = site.process.stderr.read().splitlines()
    assert f"{name} stopped unexpectedly" in line
    eventually(lambda: not survivors(members))


def test_the_demo_comes_with_the_first_up_only(program):
    corpora = "SELECT count(*) FROM corpus_corpus"
    with program.up():
        assert ask(program, corpora) == "1"
    ask(program, "TRUNCATE corpus_corpus CASCADE")
    with program.up():
        assert ask(program, corpora) == "0"


def test_no_demo(program):
    with program.up("--no-demo"):
        assert ask(program, "SELECT count(*) FROM corpus_corpus") == "0"


def test_a_busy_port_is_found_before_any_download(program, no_download, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = program.run("up", "--port", port, env=no_download, check=False)
    assert f"port {port}: address already in use" in one_line(result)
    assert not (tmp_path / "cache").exists()


def test_a_failed_download_gets_one_line_and_is_tried_again(program, no_download):
    for _ in range(2):
        result = program.run("up", "--port", 0, env=no_download, check=False)
        assert "Could not download postgresql 18" in one_line(result)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_only_network_socket_is_the_web_servers_on_loopback(migrated):
    with migrated.up("--no-demo") as site:
        inodes = {
            os.path.realpath(entry).rpartition("[")[2].rstrip("]")
            for member in family(site.process)
            for entry in Path(f"/proc/{member.pid}/fd").glob("*")
        }
        rows = [
            line.split()
            for table in Path("/proc/net").glob("tcp*")
            for line in table.read_text().splitlines()[1:]
        ]
    listening = {row[1] for row in rows if row[3] == "0A" and row[9] in inodes}
    assert listening == {f"0100007F:{int(site.address.rpartition(':')[2]):04X}"}
