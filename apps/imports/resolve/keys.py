"""Text reduced to what must agree for a match, and 64-bit keys made from it."""

import re
from functools import lru_cache

from anyascii import anyascii
from xxhash import xxh3_64_intdigest

_WORD = re.compile(r"[a-z0-9]+")


def key(text: str) -> int:
    """A stable key that fits PostgreSQL's bigint."""
    return xxh3_64_intdigest(text.encode()) >> 1


def words(text: str) -> list[str]:
    """Lower-case ASCII words, whatever the script, accents and punctuation."""
    return _WORD.findall((text if text.isascii() else anyascii(text)).lower())


@lru_cache(maxsize=200_000)
def squash(name: str) -> str:
    """A name's letters and digits alone: "O'Brien" and "OBRIEN" agree."""
    return "".join(words(name))
