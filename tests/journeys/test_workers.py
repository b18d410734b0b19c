"""Real commands, a real worker and the API, side by side in one data folder."""

import csv
import json
import signal
import time
from io import StringIO
from urllib.request import Request, urlopen

import pytest

from apps.simulations.corpora import write_benchmark


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    return write_benchmark(tmp_path_factory.mktemp("exports"), 5000).files[0].parent


def call(address, token, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with urlopen(Request(address, body and json.dumps(body).encode(), headers)) as response:
        return response.status, json.load(response)


def wait_for(run, token):
    for _ in range(600):
        _, run = call(run["url"], token)
        if run["state"] not in ("queued", "running"):
            break
        time.sleep(0.2)
    return run


def pause_midway(ingest):
    """Freeze the command once its import is under way, so that the order of ending is certain."""
    assert "%" in ingest.stderr.readline()
    ingest.send_signal(signal.SIGSTOP)


def test_workers_and_local_processes_give_the_same_result(program, exports):
    token = program.run("token").stdout.strip()
    with program.up("--no-demo") as site:
        queued = program.run("ingest", "queued", exports, "--json", "--queue").stdout
        assert json.loads(queued)["publications"] == 5000
        assert program.run("ingest", "local", exports, "--json").stdout == queued

        api = f"{site.address}/api/v1/analyses/recommendations/"
        status, run = call(api, token, {"corpus": "queued"})
        assert (status, wait_for(run, token)["state"]) == (202, "done")
        served = call(f"{api}pairs/?corpus=queued&group=ASEAN", token)[1]
    printed = program.run("analyze", "recommendations", "--corpus", "local", "--group", "ASEAN")
    rows = list(csv.DictReader(StringIO(printed.stdout)))

    def pairs(rows):
        return [(row["a_name"], row["b_name"], float(row["probability"])) for row in rows]

    assert served["count"] == len(rows) > 100
    assert pairs(served["results"]) == pairs(rows[:100])


@pytest.mark.parametrize("first_to_end", ["up", "ingest"])
def test_up_during_an_ingest_breaks_neither(program, exports, first_to_end):
    token = program.run("token").stdout.strip()
    ingest = program.start("ingest", "monsoon", exports, "--json")
    pause_midway(ingest)

    def finish_ingest():
        ingest.send_signal(signal.SIGCONT)
        assert json.loads(ingest.communicate(timeout=120)[0])["publications"] == 5000

    with program.up("--no-demo") as site:
        if first_to_end == "ingest":
            finish_ingest()
        totals = call(f"{site.address}/api/v1/corpora/monsoon/", token)[1]["totals"]
        assert totals["publications"] == (5000 if first_to_end == "ingest" else 0)
    if first_to_end == "up":
        finish_ingest()


def test_an_interrupted_ingest_changes_nothing(program, exports):
    ingest = program.start("ingest", "monsoon", exports)
    assert "%" in ingest.stderr.readline()
    ingest.send_signal(signal.SIGINT)
    assert "Traceback" not in ingest.communicate(timeout=60)[1]
    assert "There is no corpus" in program.run("analyze", "rankings", check=False).stderr


def test_an_import_cut_off_by_kill_9_of_up_is_finished_by_the_next(program):
    token = program.run("token").stdout.strip()
    with program.up() as site:
        (run,) = call(f"{site.address}/api/v1/runs/?kind=import", token)[1]["results"]
        while (state := call(run["url"], token)[1]["state"]) == "queued":
            time.sleep(0.05)
        site.process.kill()
    assert state == "running"
    with program.up() as site:
        (run,) = call(f"{site.address}/api/v1/runs/?kind=import", token)[1]["results"]
        assert wait_for(run, token)["summary"]["publications"] == 6000
