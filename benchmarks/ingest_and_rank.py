"""Time `ingest` and `analyze rankings`, database writes included, beside metaknowledge."""

import os
import subprocess
from collections import defaultdict
from functools import partial
from io import StringIO
from pathlib import Path
from statistics import median

import django
from django.core.management import call_command

from benchmarks.harness import (
    PROGRAM,
    arguments,
    forget_cached_names,
    peer_seconds,
    scratch,
    seconds,
    unpack,
)


def commands(corpus: str, folder: Path) -> dict[str, list[str]]:
    out = str(folder.with_suffix(".csv"))
    return {
        "ingest": ["ingest", corpus, str(folder)],
        "rankings": ["analyze", "rankings", "--corpus", corpus, "--out", out],
    }


def in_this_process(words: list[str]) -> None:
    call_command(*words, stdout=StringIO(), stderr=StringIO())


def from_the_shell(home: Path, words: list[str]) -> None:
    environment = os.environ | {"SCHOLARWEB_HOME": str(home)}
    subprocess.run([*PROGRAM, *words], env=environment, check=True, capture_output=True)


def measure(folder: Path, repeats: int) -> dict[str, float]:
    times = defaultdict(list)
    idle_home = folder.with_name("idle-home")  # nothing keeps its servers running
    from_the_shell(idle_home, ["migrate"])
    for repeat in range(repeats):
        times["peer"].append(peer_seconds(folder))
        for step, words in commands(f"{folder.name}-{repeat}", folder).items():
            forget_cached_names()
            times[step].append(seconds(partial(in_this_process, words)))
            times[f"cold {step}"].append(seconds(partial(from_the_shell, idle_home, words)))
    return {name: median(values) for name, values in times.items()}


def main() -> None:
    asked = arguments(__doc__)
    with scratch() as within:
        os.environ["DJANGO_SETTINGS_MODULE"] = "scholarweb.settings"
        django.setup()
        from scholarweb.local import services
        from scholarweb.local.home import Home

        home = Home.from_environment()
        home.prepare()
        with services.database(home):
            for words in commands("warm-up", unpack("100", within)).values():
                in_this_process(words)
            print("| Corpus | metaknowledge | ingest | rankings | Ratio | From the shell | Ratio |")
            print("|---|---|---|---|---|---|---|")
            for corpus in asked.corpora:
                taken = measure(unpack(corpus, within), asked.repeats)
                warm = taken["ingest"] + taken["rankings"]
                cold = taken["cold ingest"] + taken["cold rankings"]
                print(
                    f"| {Path(corpus).stem} | {taken['peer']:.1f} s | {taken['ingest']:.1f} s "
                    f"| {taken['rankings']:.1f} s | {warm / taken['peer']:.2f} "
                    f"| {cold:.1f} s | {cold / taken['peer']:.2f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
