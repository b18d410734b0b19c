import json
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandParser

from apps.corpus.models import Corpus
from apps.corpus.services import create_corpus, delete_corpus, find_corpus
from apps.imports import limits
from apps.imports.containers import is_clutter
from apps.imports.models import RejectedRecord
from apps.imports.services import start_import
from apps.runs.commands import RunCommand
from apps.runs.models import Run
from apps.science.errors import Refusal

REPORTED = ("records", "rejected", "publications", "authorships", "authors", "citations")
MOST_REJECTIONS_LISTED = 200


class Command(RunCommand):
    help = "Import files, folders or zips into a corpus, creating it if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", metavar="CORPUS", help="its name or slug")
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")
        super().add_arguments(parser)

    def handle(self, *args: Any, corpus: str, paths: list[Path], **options: Any) -> None:
        files = [file for path in paths for file in _files_at(path)]
        if sum(file.stat().st_size for file in files) > limits.LARGEST_UPLOAD:
            raise Refusal(limits.TOO_LARGE)
        existing = find_corpus(corpus)
        target = existing or create_corpus(Corpus(name=corpus), by=None)
        try:
            run = start_import(
                target, _opened(files), by=None, on_workers=options["queue"], then_analyse=False
            )
            run = self.see_through(run, options)
        except (Refusal, KeyboardInterrupt):
            if existing is None:
                _discard_if_unused(target)
            raise
        self._list_problems(run)
        if options["json"]:
            self.stdout.write(json.dumps({n: run.summary[n] for n in (*REPORTED, "countries")}))
        else:
            self.stdout.write(
                "Read {records:,} records and rejected {rejected:,}. {slug} now has "
                "{publications:,} papers, {authors:,} people and {citations:,} citations between "
                "its papers.".format(slug=target.slug, **run.summary)
            )

    def _list_problems(self, run: Run) -> None:
        warned = defaultdict(list)
        for name, warnings in run.upload.exports.values_list("name", "warnings"):
            for warning in warnings:
                warned[warning].append(name)
        for warning, (first, *others) in warned.items():
            self.say(f"{first}{f' and {len(others)} more' if others else ''}: {warning}")
        rejected = RejectedRecord.objects.filter(export__upload=run.upload)
        listed = rejected.values_list("export__name", "export__unit", "place", "reason")
        for name, unit, place, reason in listed[:MOST_REJECTIONS_LISTED]:
            self.say(f"Rejected {name}, {unit} {place}: {reason}")
        if (more := run.summary["rejected"] - MOST_REJECTIONS_LISTED) > 0:
            self.say(f"{more:,} more are listed on the corpus's Data page.")


def _files_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise Refusal(f"{path}: there is no such file or folder.")
    inside = (file for file in path.rglob("*") if file.is_file())
    files = sorted(file for file in inside if not is_clutter(file.relative_to(path).as_posix()))
    if not files:
        raise Refusal(f"{path}: the folder holds no files.")
    return files


def _opened(paths: list[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        try:
            file = path.open("rb")
        except OSError as error:
            raise Refusal(f"{path}: {error.strerror}.") from None
        with file:
            yield os.fsencode(path.name).decode(errors="replace"), file


def _discard_if_unused(corpus: Corpus) -> None:
    """A failed import changes nothing, so the corpus that was made for it goes too."""
    unused = Corpus.objects.filter(pk=corpus.pk, version=0).exclude(runs__state="done")
    if unused.exists() and not corpus.runs.active().exists():
        delete_corpus(corpus)
