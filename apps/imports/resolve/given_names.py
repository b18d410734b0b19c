"""Comparing given names, each as its folded words: "Jean-P." is ("jean", "p")."""

import re
from collections.abc import Iterable
from functools import lru_cache

Given = tuple[str, ...]

SHORTEST_NICKNAME = 3
SHORTEST_MISSPELT = 6
# Only those that are not simply the start of the name, which comes first.
_NICKNAMES = """
    alexander aleksandr alexandr sasha, andrew andy drew, anthony tony, catherine cathy,
    charles charlie chuck, david dave, deborah debbie, edward ted eddie, elizabeth liz beth betsy,
    francisco paco, gerald gerry jerry, james jim jimmy jamie, jennifer jenny, joseph joe,
    katherine kate katie kathy, kenneth kenny, lawrence larry, margaret maggie peggy, michael mike,
    nicholas nick, rebecca becky, richard rick dick, robert bob bobby, stephen steve steven,
    susan sue, thomas tom, william bill billy,
    muhammad mohammad mohammed mohamed muhammed mohamad mohd md
"""
_FORMAL = {name: line.split()[0] for line in _NICKNAMES.split(",") for name in line.split()}
_I_SOUND = re.compile(r"(?<=.)[iy]+j?$|(?<=.)y")  # Sergey and Sergei, Remy and Remi


def is_spelled_out(given: Given) -> bool:
    return any(len(word) > 1 for word in given)


@lru_cache(maxsize=1 << 16)
def usual_form(word: str) -> str:
    """One form for a name's nicknames and transliterations."""
    return _I_SOUND.sub("i", _FORMAL.get(word, word)).replace("ks", "x")


def words_agree(a: Given, b: Given, *, loosely: bool) -> bool:
    """Whether two given names agree as far as both go: "J. D." and "James", not "John"."""
    if "".join(a) == "".join(b):
        return True
    return all(same_word(x, y, loosely=loosely) for x, y in zip(a, b, strict=False))


def syllables_agree(a: Given, b: Given) -> bool:
    """For Chinese, Korean and Vietnamese: "Xiaoming" is "X. M.", but not "X. H." or "Xiao"."""
    if "".join(a) == "".join(b):
        return True
    if not words_agree(a, b, loosely=False):
        return False
    short, long = sorted((a, b), key=len)
    if len(short) == len(long) or not is_spelled_out(short):
        return True
    if not is_spelled_out(long):
        return is_within(long, "".join(short))
    return not is_spelled_out(long[len(short) :])


def same_word(a: str, b: str, *, loosely: bool) -> bool:
    short, long = (a, b) if len(a) <= len(b) else (b, a)
    if len(short) == 1:
        return long[0] == short
    if usual_form(a) == usual_form(b):
        return True
    return loosely and (_is_shortened(short, long) or _is_misspelt(short, long))


def is_within(some: Iterable[str], others: Iterable[str]) -> bool:
    """Whether the words, or their initials, are among the others in the same order."""
    rest = iter(others)
    return all(any(same_word(word, other, loosely=False) for other in rest) for word in some)


def _is_shortened(short: str, long: str) -> bool:
    # "Chris" may be "Christopher", but "Daniel" is not "Daniela".
    return len(short) >= SHORTEST_NICKNAME and long.startswith(short) and long != f"{short}a"


def _is_misspelt(short: str, long: str) -> bool:
    """One letter dropped from inside a long name."""
    if len(short) < SHORTEST_MISSPELT or len(long) != len(short) + 1:
        return False
    return any(long[:at] + long[at + 1 :] == short for at in range(1, len(short)))
