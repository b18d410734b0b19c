"""`./run`, in a checkout whose pins install nothing from the network."""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scholarweb.local.processes import CODE_ROOT
from tests.local.helpers import one_line


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a checkout"
    folder.mkdir()
    shutil.copy(CODE_ROOT / "run", folder)
    (folder / "manage.py").write_text(
        "import os, sys; print(os.getppid(), os.getcwd(), sys.argv[1:])"
    )
    return folder


def run(checkout, *arguments, python=sys.executable):
    return subprocess.run(
        [checkout / "run", *arguments],
        cwd=checkout.parent,
        env=os.environ | {"PYTHON": python, "PIP_NO_INDEX": "1"},
        capture_output=True,
        text=True,
    )


def test_it_installs_until_the_pins_are_in_and_then_becomes_the_program(checkout):
    pins = checkout / "requirements.txt"
    pins.write_text("./missing.whl\n")
    assert "could not install requirements.txt" in run(checkout).stderr
    assert not (checkout / ".venv" / pins.name).exists()
    pins.write_text("pip\n")
    with ThreadPoolExecutor() as pool:
        racers = list(pool.map(run, [checkout] * 2))
    assert sorted("Installing" in racer.stderr for racer in racers) == [False, True]
    assert [racer.returncode for racer in racers] == [0, 0]
    result = run(checkout, "two words")
    assert result.stdout == f"{os.getpid()} {checkout.parent} ['two words']\n"
    assert result.stderr == ""
    pins.write_text("pip>=1\n")
    assert "Installing" in run(checkout).stderr


def test_an_unsupported_python_gets_one_line(checkout, tmp_path, monkeypatch):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    unsupported = shutil.which("false")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs Python 3.11, 3.12 or 3.13" in one_line(run(checkout, python=unsupported))


def test_the_pins_satisfy_the_declared_dependencies():
    project = tomllib.loads((CODE_ROOT / "pyproject.toml").read_text())
    for file, declared in [
        ("requirements.txt", project["project"]["dependencies"]),
        ("requirements-dev.txt", project["dependency-groups"]["dev"]),
    ]:
        lines = (CODE_ROOT / file).read_text().splitlines()
        pins = dict(line.split()[0].split("==") for line in lines)
        for requirement in map(Requirement, declared):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier
