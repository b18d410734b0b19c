from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

from apps.corpus.locks import Lock
from apps.corpus.services import corpus_called
from apps.imports.exporting import AUTHORSHIPS, authorship_rows, write_papers
from apps.science.errors import Refusal
from apps.ui.exports import write_table
from apps.ui.listing import arrange


class Command(BaseCommand):
    help = "Write a cleaned corpus: .jsonl that ingest reads back, or .csv of its authorships."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", metavar="CORPUS", help="its name or slug")
        parser.add_argument("--out", metavar="FILE", type=Path, required=True)

    @transaction.atomic
    def handle(self, *args: Any, corpus: str, out: Path, **options: Any) -> None:
        if out.suffix.lower() not in (".jsonl", ".csv"):
            raise Refusal(f"{out}: a corpus is written as .jsonl or .csv.")
        chosen = corpus_called(corpus)
        Lock.CORPUS.hold_until_commit(chosen.pk)  # no import may change it halfway through
        if out.suffix.lower() == ".csv":
            write_table(AUTHORSHIPS, arrange(AUTHORSHIPS, authorship_rows(chosen), {}), out)
            return
        try:
            with out.open("wb") as file:
                write_papers(chosen, file)
        except OSError as error:
            raise Refusal(f"{out}: {error.strerror}.") from None
