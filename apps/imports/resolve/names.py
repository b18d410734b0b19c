"""Comparing people's names."""

from functools import lru_cache
from importlib.resources import files

from apps.imports.resolve.keys import key, squash

Given = tuple[str, ...]

_listed = files(__package__).joinpath("common_surnames.txt").read_text("utf-8").splitlines()
COMMON_SURNAMES = frozenset(name for line in _listed if line[:1] != "#" for name in line.split())
SHORTEST_NICKNAME = 3


@lru_cache(maxsize=500_000)
def name_key(family: str, given: str) -> int:
    """Equal for names that share a surname and a first initial."""
    return key(f"name {squash(family) or family} {squash(given)[:1]}")


def is_common(family: str) -> bool:
    return squash(family) in COMMON_SURNAMES


def is_spelled_out(given: Given) -> bool:
    return any(len(word) > 1 for word in given)


def could_be_one(a: Given, b: Given, *, nicknames: bool) -> bool:
    """Whether two given names agree as far as both go: "J. D." and "James", not "John"."""
    if "".join(a) == "".join(b):  # "Xiao-Ming" and "Xiaoming"
        return True
    return all(_same_word(x, y, nicknames) for x, y in zip(a, b, strict=False))


def _same_word(a: str, b: str, nicknames: bool) -> bool:
    short, long = (a, b) if len(a) <= len(b) else (b, a)
    # "Chris" may be "Christopher", but "Xiao" is not "Xiaoming".
    shortened = len(short) == 1 or (nicknames and len(short) >= SHORTEST_NICKNAME)
    return short == long or (shortened and long.startswith(short))
