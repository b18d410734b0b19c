import signal
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connections

from scholarweb.local.home import Home
from scholarweb.local.site import running_site


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Start Scholarweb on this machine, until Ctrl-C."
    needs_database = False  # it claims its port first, and then starts the servers itself

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=port_number, default=8000, help="default: 8000; 0 picks a free one"
        )
        parser.add_argument(
            "--no-demo", action="store_true", help="do not load the demo on the first start"
        )

    def handle(self, *args: Any, port: int, no_demo: bool, **options: Any) -> None:
        # Imported here, as `--help` loads every command.
        from apps.accounts.setup import setup_path
        from apps.runs.defaults import queue_missing_defaults
        from apps.simulations.demo import load_demo

        home = Home.from_environment()
        home.secret_key()
        home.prepare()
        for request_to_stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(request_to_stop, signal.default_int_handler)

        with suppress(KeyboardInterrupt), running_site(home, port) as site:
            has_been_up = home.path / "has-been-up"
            if not has_been_up.exists():
                if not no_demo:
                    load_demo()
                has_been_up.touch()
            queue_missing_defaults()

            if path := setup_path():
                self.stdout.write(f"Create the administrator (works once): {site.address}{path}")
            self.stdout.write(f"Scholarweb is up at {site.address} (Ctrl-C stops it)")
            self.stdout.flush()
            connections.close_all()
            site.watch()
