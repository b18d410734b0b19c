"""Real exports, which are kept beside the project because they may not be redistributed."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def real_exports(test):
    """Marks a test that reads SHARED, and skips it where that folder is absent."""
    present = (SHARED / "formats").is_dir() and (SHARED / "corpora").is_dir()
    skip = pytest.mark.skipif(not present, reason="no real exports in ../shared")
    return pytest.mark.real_exports(skip(test))
