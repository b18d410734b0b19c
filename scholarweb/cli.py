"""The `scholarweb` program: start what a command needs, run it, and report failure in one line."""

import os
import signal
import sys
import warnings
from contextlib import ExitStack
from difflib import get_close_matches
from typing import NoReturn

import django
from django.core.management import (
    BaseCommand,
    CommandError,
    get_commands,
    load_command_class,
)

from apps.science.errors import Refusal
from scholarweb.local.home import Home

PROGRAM = "scholarweb"
LEADING_COMMANDS = ["up", "ingest", "harvest", "analyze", "export", "token"]

# Commands of our own say this with `needs_database = False`.
NEED_NO_DATABASE = {
    "check",
    "collectstatic",
    "compilemessages",
    "diffsettings",
    "findstatic",
    "makemessages",
    "makemigrations",
    "optimizemigration",
    "spectacular",
    "squashmigrations",
    "startapp",
    "startproject",
}
ACCEPT_ANY_SCHEMA = {"dbshell", "showmigrations", "sqlmigrate"}


def main() -> None:
    arguments = sys.argv[1:]
    try:
        _dispatch(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        _end_by(signal.SIGINT)
    except BrokenPipeError:
        _end_by(signal.SIGPIPE)
    except Exception as error:
        if "--traceback" in arguments:
            raise
        print(_explain(error), file=sys.stderr)
        sys.exit(error.returncode if isinstance(error, CommandError) else 1)


def _dispatch(arguments: list[str]) -> None:
    match arguments:
        case ["--version" | "version"]:
            print(PROGRAM, _version())
        case [] | ["help" | "--help" | "-h"] | ["help", "--help" | "-h"]:
            _set_up_django()
            print(_overview())
        case ["help", name, *_]:
            _set_up_django()
            _load(name).print_help(PROGRAM, name)
        case [name, *rest]:
            _set_up_django()
            _run(name, rest)


def _set_up_django() -> None:
    home = Home.from_environment()
    if not home.database_url.startswith(("postgres://", "postgresql://")):
        raise Refusal("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME")
    if not home.redis_url.startswith(("redis://", "rediss://", "redis+socket://")):
        raise Refusal("REDIS_URL must look like redis://HOST:6379/0")
    # Children start in other folders, and must find the same data.
    os.environ["SCHOLARWEB_HOME"] = str(home.path)
    os.environ["DJANGO_SETTINGS_MODULE"] = "scholarweb.settings"
    # `makemigrations` looks for a database, though it has no need of one.
    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
    django.setup()


def _load(name: str) -> BaseCommand:
    commands = get_commands()
    if name not in commands:
        guesses = get_close_matches(name, commands, n=1)
        advice = f"Did you mean {guesses[0]}?" if guesses else f"See `{PROGRAM} --help`."
        raise CommandError(f"Unknown command {name!r}. {advice}", returncode=2)
    return load_command_class(commands[name], name)


def _run(name: str, arguments: list[str]) -> None:
    command = _load(name)
    try:
        options = vars(command.create_parser(PROGRAM, name).parse_args(arguments))
    except CommandError as error:
        problem = str(error).removeprefix("Error: ")
        raise CommandError(f"{problem}. See `{PROGRAM} {name} --help`.", returncode=2) from error
    if options["settings"] or options["pythonpath"]:
        raise Refusal("--settings and --pythonpath do not apply: use environment variables.")
    if _is_ours(name):
        options["skip_checks"] = True  # the checks import every view

    with ExitStack() as stack:
        if name not in NEED_NO_DATABASE and getattr(command, "needs_database", True):
            _start_services(stack, name, queue=bool(options.get("queue")) or name == "runserver")
        command.execute(*options.pop("args", ()), **options)


def _start_services(stack: ExitStack, name: str, *, queue: bool) -> None:
    from scholarweb.local import services
    from scholarweb.local.postgresql import PostgreSQL

    home = Home.from_environment()
    home.prepare()
    home.secret_key()
    private = not home.external_database_url
    any_schema = name in ACCEPT_ANY_SCHEMA or (name == "migrate" and not private)
    stack.enter_context(services.database(home, any_schema=any_schema))
    if queue:
        stack.enter_context(services.broker(home))
    if name == "dbshell" and private:
        os.environ["PGHOST"] = str(home.database_host)
        os.environ["PATH"] = os.pathsep.join([PostgreSQL(home).program(""), *os.get_exec_path()])


def _is_ours(name: str) -> bool:
    return get_commands()[name].partition(".")[0] in ("apps", "scholarweb")


def _overview() -> str:
    commands = get_commands()
    ours = [name for name in LEADING_COMMANDS if name in commands]
    ours += sorted(name for name in commands if _is_ours(name) and name not in ours)
    width = max(map(len, ours))
    summaries = {name: _load(name).help.partition("\n")[0] for name in ours}
    return "\n".join(
        [
            f"usage: {PROGRAM} COMMAND [options]",
            "",
            *(f"  {name:{width}}  {summary}" for name, summary in summaries.items()),
            "",
            f"`{PROGRAM} COMMAND --help` explains a command.",
            "Django's commands work too, such as createsuperuser, changepassword and migrate.",
            f"Data folder (SCHOLARWEB_HOME): {Home.from_environment().path}",
        ]
    )


def _version() -> str:
    import importlib.metadata
    import tomllib

    from scholarweb.local.processes import CODE_ROOT

    if (CODE_ROOT / "manage.py").exists():  # a checkout, which is run without being installed
        return str(tomllib.loads((CODE_ROOT / "pyproject.toml").read_text())["project"]["version"])
    return importlib.metadata.version(PROGRAM)


def _explain(error: Exception) -> str:
    if isinstance(error, CommandError) and "\n" in str(error):
        return str(error)  # the report of `check`
    message = " ".join(str(error).split())
    if isinstance(error, Refusal | CommandError):
        return f"{PROGRAM}: {message}"
    return f"{PROGRAM}: {type(error).__name__}: {message} (--traceback shows where)"


def _end_by(cause: signal.Signals) -> NoReturn:
    """Die of the signal, silently, so that a calling shell script knows to stop as well."""
    signal.signal(cause, signal.SIG_DFL)
    signal.raise_signal(cause)
    sys.exit(128 + cause)
