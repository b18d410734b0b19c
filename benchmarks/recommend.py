"""Time `analyze recommendations` from the shell on new corpora, with its peak memory. Linux only.

No peer runs on a million papers, so each time is a ratio to that of the first corpus named.
"""

import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.harness import PROGRAM, arguments, scratch, unpack

SECONDS_BETWEEN_LOOKS = 0.5


def family(pid: int) -> list[int]:
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # it has just ended
            children += listing.read_text().split()
    return [pid, *(each for child in children for each in family(int(child)))]


def gigabytes(pid: int) -> float:
    """Of a process and all that it started, with shared pages counted once."""
    kilobytes = 0
    for each in family(pid):
        with suppress(OSError, IndexError):
            summary = Path(f"/proc/{each}/smaps_rollup").read_text()
            kilobytes += int(summary.split("\nPss:")[1].split()[0])
    return kilobytes * 1024 / 1e9


def recommend(corpus: str, seed: int, out: Path) -> tuple[float, float]:
    """Seconds and peak gigabytes. A new seed makes a new run."""
    words = ["analyze", "recommendations", "--corpus", corpus, "--set", f"seed={seed}"]
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen([*PROGRAM, *words, "--out", str(out)]) as command:
        while command.returncode is None:
            peak = max(peak, gigabytes(command.pid))
            with suppress(subprocess.TimeoutExpired):
                command.wait(SECONDS_BETWEEN_LOOKS)
    if command.returncode:
        raise SystemExit(command.returncode)
    return time.perf_counter() - start, peak


def main() -> None:
    asked = arguments(__doc__)
    figures = {}
    with scratch() as within:
        for corpus in asked.corpora:
            folder = unpack(corpus, within)
            name = f"corpus-{folder.name}"
            subprocess.run([*PROGRAM, "ingest", name, str(folder)], check=True)
            runs = [recommend(name, seed, within / "pairs.csv") for seed in range(asked.repeats)]
            figures[folder.name] = median(run[0] for run in runs), max(run[1] for run in runs)
    first = next(iter(figures.values()))[0]
    print("| Corpus | Time | Ratio | Peak memory |\n|---|---|---|---|")
    for name, (taken, peak) in figures.items():
        print(f"| {name} | {taken:.0f} s | {taken / first:.1f} | {peak:.1f} GB |")


if __name__ == "__main__":
    main()
