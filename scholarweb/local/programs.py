"""The servers' programs, installed once per machine into a cache that all data folders share."""

import os
import shutil
import sys
from pathlib import Path

import platformdirs

from apps.science.errors import Refusal
from scholarweb.local.locks import exclusively
from scholarweb.local.processes import CODE_ROOT, last_words, python_module, succeeds


def cache_folder() -> Path:
    # Root's PostgreSQL runs as `nobody`, who cannot read programs in root's home.
    default = (
        "/var/cache/scholarweb" if os.geteuid() == 0 else platformdirs.user_cache_dir("scholarweb")
    )
    return Path(os.environ.get("SCHOLARWEB_CACHE") or default).expanduser().resolve()


def installed(package: str, major: int) -> Path:
    """The folder of a conda package's programs, downloaded first if need be."""
    prefix = cache_folder() / f"{package}-{major}"
    # Programs have their prefix written into them, so a mark commits the install, not a rename.
    complete = prefix / ".complete"
    if not complete.exists():
        _create_cache()
        with exclusively(prefix.with_suffix(".lock")):
            if not complete.exists():
                _download(package, major, prefix)
                complete.touch()
    return prefix / "bin"


def _create_cache() -> None:
    previous_umask = os.umask(0o022)
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            f"Cannot create {cache_folder()}: {error.strerror}. Set SCHOLARWEB_CACHE to a folder "
            "that you can write."
        ) from error
    finally:
        os.umask(previous_umask)


def _download(package: str, major: int, prefix: Path) -> None:
    channel = os.environ.get("SCHOLARWEB_CHANNEL") or "conda-forge"
    log = prefix.with_suffix(".log")
    if sys.stderr.isatty():
        print(f"Downloading {package} {major}, once for this machine...", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    # In a child: the installer leaves threads behind, and commands go on to fork.
    command = python_module(
        "scholarweb.local.download", channel, f"{package} {major}.*", str(prefix)
    )
    if not succeeds(command, log=log, cwd=CODE_ROOT, umask=0o022):
        raise Refusal(
            f"Could not download {package} {major}. Check the network, or set DATABASE_URL and "
            f"REDIS_URL to servers of your own: {last_words(log)}"
        )
