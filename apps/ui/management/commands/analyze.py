import sys
from argparse import RawDescriptionHelpFormatter
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rest_framework.exceptions import APIException

from apps.corpus.scope import Scope, read_scope
from apps.corpus.services import corpus_called
from apps.runs.analyses import analyses
from apps.runs.commands import RunCommand
from apps.runs.parameters import names_of, read_settings, serializer_for
from apps.runs.services import start
from apps.runs.tables import Rows, Table
from apps.science.errors import Refusal
from apps.ui.conventions import explain
from apps.ui.exports import csv_chunks, write_table
from apps.ui.listing import arrange
from apps.ui.questions import questions


class Command(RunCommand):
    help = "Run an analysis, store it, and print or write one of its tables."

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        kwargs |= {"epilog": _reference(), "formatter_class": RawDescriptionHelpFormatter}
        return super().create_parser(prog_name, subcommand, **kwargs)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "kind", metavar="KIND", choices=[*analyses(), *questions()], help="see below"
        )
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
        if out and (out.is_dir() or not out.resolve().parent.is_dir()):
            raise Refusal(f"{out}: give a file's name in a folder that exists.")
        if out and out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx"):
            raise Refusal(f"{out}: tables are written as .csv or .xlsx.")
        table, rows = (self._ask if kind in questions() else self._analyse)(kind, options)
        rows = arrange(table, rows, {})
        if not rows.exists():
            self.stderr.write(f"The table {table.name} has no rows here. {table.description}")
        if out:
            write_table(table, rows, out)
        else:
            if isinstance(sys.stdout, TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")  # as in a file, whatever the locale
            for chunk in csv_chunks(table, rows):
                self.stdout.write(chunk.replace("\r\n", "\n"), ending="")

    def _analyse(self, kind: str, options: dict[str, Any]) -> tuple[Table, Rows]:
        analysis = analyses()[kind]
        table = analysis.table(options["table"]) if options["table"] else analysis.tables[0]
        scope, (parameters, filters) = _read(options, analysis.parameters, table.filters)
        if scope.since and "since" not in analysis.inputs | analysis.filters:
            raise Refusal(f"{kind} does not use --since.")
        run = start(analysis.request(scope, parameters), by=None, on_workers=options["queue"])
        return table, table.rows(self.see_through(run, options), scope, filters)

    def _ask(self, kind: str, options: dict[str, Any]) -> tuple[Table, Rows]:
        if options["table"] or options["queue"]:
            raise Refusal(f"{kind} answers at once with one table: leave out --table and --queue.")
        question = questions()[kind]
        scope, (parameters,) = _read(options, question.parameters)
        return question.answer(scope, parameters, self.say)


def _read(options: dict[str, Any], *declarations: Any) -> tuple[Scope, list[Any]]:
    values = _settings(options["set"], names_of(*declarations))
    try:
        scope = read_scope(options | {"corpus": corpus_called(options["corpus"]).slug}, user=None)
        return scope, [read_settings(each, values) for each in declarations]
    except APIException as error:
        raise Refusal(explain(error)) from None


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
        lines.append(f"{analysis.name} (tables: {', '.join(t.name for t in analysis.tables)})")
        lines += _described(analysis.parameters, *(table.filters for table in analysis.tables))
    for name, question in questions().items():
        lines += [f"{name} (answers at once, and stores nothing)", *_described(question.parameters)]
    return "\n".join(lines)


def _described(*declarations: Any) -> list[str]:
    lines = {}
    for settings in declarations:
        for name, field in serializer_for(settings)().fields.items():
            choices = "|".join(getattr(field, "choices", ()))
            lines[name] = f"  --set {name}={choices or '...'}  {field.label}"
    return list(lines.values())
