"""Real corpora with a cut-off year, for judging a method on what came later."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command

from apps.science.snapshot import Snapshot
from benchmarks.harness import scratch

Corpora = dict[str, tuple[Snapshot, int]]


@contextmanager
def imported(files: list[Path]) -> Iterator[Corpora]:
    """Each file's snapshot and cut-off, under its name."""
    with scratch():
        os.environ["DJANGO_SETTINGS_MODULE"] = "scholarweb.settings"
        django.setup()
        from apps.corpus.models import Corpus
        from apps.corpus.snapshots import load_snapshot
        from scholarweb.local import services
        from scholarweb.local.home import Home

        home, corpora = Home.from_environment(), {}
        home.prepare()
        with services.database(home):
            for file in files:
                name, year = file.name.split(".")[0].rsplit("-", 1)
                call_command("ingest", name, str(file))
                corpus = Corpus.objects.get(name=name)
                corpora[name] = load_snapshot(corpus, corpus.version), int(year)
            yield corpora
