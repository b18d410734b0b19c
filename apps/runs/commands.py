from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from apps.runs.foreground import see_through
from apps.runs.models import Run


class RunCommand(BaseCommand):
    """A command that starts a run and waits for it, with progress on standard error."""

    requires_system_checks = ()  # they import every page, which a command does not need

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--queue", action="store_true", help="leave the work to the Celery workers"
        )

    def say(self, line: str) -> None:
        self.stderr.write(line, style_func=str)

    def see_through(self, run: Run, options: dict[str, Any]) -> Run:
        return see_through(run, execute=not options["queue"], say=self.say)
