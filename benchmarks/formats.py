"""Time each reader per megabyte, beside the Web of Science text reader. Give it files or zips."""

import sys
import time
from collections import defaultdict
from io import BytesIO
from pathlib import Path

from apps.imports.containers import open_export, zip_members
from apps.imports.readers import read
from benchmarks.harness import forget_cached_names

YARDSTICK = "Web of Science text"
REPEATS = 3


def exports_in(path: Path) -> list[bytes]:
    contents = []
    with path.open("rb") as file:
        for member in zip_members(file) or [None]:
            file.seek(0)
            with open_export(file, path.stat().st_size, member) as export:
                contents.append(export.read())
    return contents


def time_reading(content: bytes) -> tuple[float, str]:
    forget_cached_names()
    start = time.process_time()
    reading = read(BytesIO(content))
    for _ in reading.items:
        pass
    return time.process_time() - start, reading.format


def main() -> None:
    seconds: dict[str, float] = defaultdict(float)
    megabytes: dict[str, float] = defaultdict(float)
    for content in (each for path in sys.argv[1:] for each in exports_in(Path(path))):
        taken, label = min(time_reading(content) for _ in range(REPEATS))
        seconds[label] += taken
        megabytes[label] += len(content) / 1e6
    rates = {label: seconds[label] / megabytes[label] for label in seconds}
    if YARDSTICK not in rates:
        raise SystemExit(f"Give at least one file of {YARDSTICK}, to compare with.")
    print("| Format | MB read | ms per MB | Ratio |\n|---|---|---|---|")
    for label, rate in sorted(rates.items(), key=lambda item: item[1]):
        cells = (
            label,
            f"{megabytes[label]:.2g}",
            f"{1000 * rate:.0f}",
            f"{rate / rates[YARDSTICK]:.1f}",
        )
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
