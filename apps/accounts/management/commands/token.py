from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from apps.accounts.models import Token, User
from apps.science.errors import Refusal

TOKEN_ONLY_ACCOUNT = "command-line"


class Command(BaseCommand):
    help = "Print a new API token."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "user", nargs="?", metavar="USER", help="default: the first administrator"
        )

    def handle(self, *args: Any, user: str | None, **options: Any) -> None:
        self.stdout.write(Token.objects.issue(_named(user) if user else _administrator()))


def _named(username: str) -> User:
    user = User.objects.filter(username=username, is_active=True).first()
    if user is None:
        raise Refusal(f"There is no active user called {username!r}.")
    return user


def _administrator() -> User:
    if not User.objects.exists():
        # It has no password, so nobody can sign in as it.
        return User.objects.create_superuser(TOKEN_ONLY_ACCOUNT)
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    user = administrators.first()
    if user is None:
        raise Refusal("There is no active administrator. Name the user: token USER")
    return user
