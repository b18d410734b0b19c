from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser


class Command(BaseCommand):
    help = "Write a synthetic corpus of any size as Web of Science files, for benchmarks."
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder")
        parser.add_argument("--papers", type=int, required=True, metavar="N", help="how many")
        parser.add_argument(
            "--seed", type=int, default=0, metavar="S", help="the same seed gives the same files"
        )
        parser.add_argument(
            "--references", type=int, default=10, metavar="R", help="mean per paper (default: 10)"
        )

    def handle(self, *, folder: Path, papers: int, seed: int, references: int, **_: Any) -> None:
        # Imported late, because `--help` loads every command.
        from apps.simulations.corpora import write_benchmark

        written = write_benchmark(folder, papers, seed, references)
        self.stdout.write(
            f"Wrote {written.records:,} records to {folder}: {written.papers:,} papers, "
            f"{written.people:,} people, {written.authorships:,} authorships and "
            f"{written.citations:,} citations inside the corpus."
        )
