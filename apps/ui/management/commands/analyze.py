import sys
from argparse import RawDescriptionHelpFormatter
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rest_framework.exceptions import APIException

from apps.corpus.scope import read_scope
from apps.corpus.services import corpus_called
from apps.runs.analyses import analyses
from apps.runs.commands import RunCommand
from apps.runs.parameters import names_of, read_settings, serializer_for
from apps.runs.services import start
from apps.science.errors import Refusal
from apps.ui.conventions import explain
from apps.ui.exports import csv_chunks, write_table
from apps.ui.listing import arrange


class Command(RunCommand):
    help = "Run an analysis, store it, and print or write one of its tables."

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        kwargs |= {"epilog": _reference(), "formatter_class": RawDescriptionHelpFormatter}
        return super().create_parser(prog_name, subcommand, **kwargs)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", metavar="KIND", choices=list(analyses()), help="see below")
        parser.add_argument("--corpus", metavar="C", help="needed where there are several")
        parser.add_argument("--group", metavar="G", help="a country group's key, such as EU27")
        parser.add_argument("--since", metavar="YEAR", help="the first year")
        parser.add_argument("--until", metavar="YEAR", help="hide every later paper")
        parser.add_argument(
            "--about", metavar="TOPIC", help="only a topic's papers: words, keyword:K or venue:V"
        )
        parser.add_argument(
            "--set", metavar="KEY=VALUE", action="append", default=[], help="a setting or filter"
        )
        parser.add_argument("--table", metavar="T", help="default: the analysis's first")
        parser.add_argument("--out", metavar="FILE", type=Path, help="a .csv or .xlsx file")
        super().add_arguments(parser)

    def handle(self, *args: Any, kind: str, out: Path | None, **options: Any) -> None:
        analysis = analyses()[kind]
        table = analysis.table(options["table"]) if options["table"] else analysis.tables[0]
        values = _settings(options["set"], names_of(analysis.parameters, table.filters))
        if out and (out.is_dir() or not out.resolve().parent.is_dir()):
            raise Refusal(f"{out}: give a file's name in a folder that exists.")
        if out and out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx"):
            raise Refusal(f"{out}: tables are written as .csv or .xlsx.")
        try:
            scope = read_scope(
                options | {"corpus": corpus_called(options["corpus"]).slug}, user=None
            )
            parameters = read_settings(analysis.parameters, values)
            filters = read_settings(table.filters, values)
        except APIException as error:
            raise Refusal(explain(error)) from None
        if scope.since and "since" not in analysis.inputs | analysis.filters:
            raise Refusal(f"{kind} does not use --since.")
        run = start(analysis.request(scope, parameters), by=None, on_workers=options["queue"])
        run = self.see_through(run, options)
        rows = arrange(table, table.rows(run, scope, filters), {})
        if not rows.exists():
            self.stderr.write(f"The table {table.name} has no rows here. {table.description}")
        if out:
            write_table(table, rows, out)
        else:
            if isinstance(sys.stdout, TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")  # as in a file, whatever the locale
            for chunk in csv_chunks(table, rows):
                self.stdout.write(chunk.replace("\r\n", "\n"), ending="")


def _settings(assignments: list[str], known: list[str]) -> dict[str, str]:
    values = {}
    for assignment in assignments:
        name, _, value = assignment.partition("=")
        if name not in known or not value:
            raise Refusal(f"--set {assignment}: write KEY=VALUE with one of {', '.join(known)}.")
        values[name] = value
    return values


def _reference() -> str:
    lines = []
    for analysis in analyses().values():
        tables = ", ".join(table.name for table in analysis.tables)
        lines += ["", f"{analysis.name} (tables: {tables})"]
        for settings in dict.fromkeys([analysis.parameters, *(t.filters for t in analysis.tables)]):
            for name, field in serializer_for(settings)().fields.items():
                choices = "|".join(getattr(field, "choices", ()))
                lines.append(f"  --set {name}={choices or '...'}  {field.label}")
    return "\n".join(dict.fromkeys(filter(None, lines)))
