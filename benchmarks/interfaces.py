"""Time the main job through a running site: an upload by the API, then each page and list."""

import re
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from shutil import make_archive
from statistics import median

import httpx

from benchmarks.harness import PROGRAM, arguments, peer_seconds, scratch, seconds, unpack

PASSWORD = "only-for-this-benchmark"
REQUESTS_PER_REPEAT = 5
ADDRESSES = (
    *("/", "/influencers/", "/collaborations/", "/network/", "/countries/", "/papers/"),
    *("/api/v1/publications/", "/api/v1/analyses/rankings/authors/"),
    *("/collaborations/institutions/", "/collaborations/countries/", "/collaborations/model/"),
    "/api/v1/analyses/recommendations/pairs/",
    *("/influencers/bridges/", "/influencers/compare/"),
)


@contextmanager
def signed_in_to_a_new_site() -> Iterator[httpx.Client]:
    command = [*PROGRAM, "up", "--port", "0", "--no-demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as up:
        try:
            assert up.stdout is not None
            setup_link, address = re.findall(r"http://\S+", next(up.stdout) + next(up.stdout))
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as site:
                site.get(setup_link)
                account = {"username": "benchmark", "password1": PASSWORD, "password2": PASSWORD}
                site.post(setup_link, data=account, headers=_csrf(site))
                site.headers.update(_csrf(site))
                yield site
        finally:
            up.send_signal(signal.SIGINT)


def _csrf(site: httpx.Client) -> dict[str, str]:
    return {"X-CSRFToken": site.cookies["scholarweb_csrf"]}


def wait_for(site: httpx.Client, corpus: str, kind: str) -> None:
    while True:
        runs = site.get("/api/v1/runs/", params={"corpus": corpus, "kind": kind}).json()["results"]
        if failed := [run["message"] for run in runs if run["state"] == "failed"]:
            raise SystemExit(failed[0])
        if runs and all(run["state"] == "done" for run in runs):
            return
        time.sleep(0.25)


def measure(site: httpx.Client, folder: Path, repeats: int) -> dict[str, float]:
    archive = Path(make_archive(str(folder), "zip", folder))
    times = {"metaknowledge": median(peer_seconds(folder) for _ in range(repeats))}
    corpus = site.post("/api/v1/corpora/", json={"name": folder.name}).json()["slug"]
    start = time.perf_counter()
    with archive.open("rb") as file:
        site.post("/api/v1/uploads/", data={"corpus": corpus}, files={"files": file})
    for label, kinds in {
        "Upload to import": ["import"],
        "Upload to rankings": ["rankings"],
        "Upload to every dashboard": [
            *("recommendations", "recommendation_record", "topics", "maps"),
            *("bridges", "rank_stability"),
        ],
    }.items():
        for kind in kinds:
            wait_for(site, corpus, kind)
        times[label] = time.perf_counter() - start

    def get(address: str) -> None:
        site.get(address, params={"corpus": corpus, "group": "G20"}).raise_for_status()

    for address in ADDRESSES:
        requests = range(repeats * REQUESTS_PER_REPEAT)
        times[f"`{address}`"] = median(seconds(partial(get, address)) for _ in requests)
    return times


def main() -> None:
    asked = arguments(__doc__)
    with scratch() as within, signed_in_to_a_new_site() as site:
        columns = {
            Path(corpus).stem: measure(site, unpack(corpus, within), asked.repeats)
            for corpus in asked.corpora
        }
    print("| | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        cells = [f"{t[row]:.3g} s ({t[row] / t['metaknowledge']:.2g})" for t in columns.values()]
        print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
