"""A written name taken apart, the blocks it is filed under, and which names could be one."""

import re
from enum import IntEnum
from functools import lru_cache
from importlib.resources import files

from msgspec import Struct

from apps.imports.readers.matching import SPELT_UMLAUT
from apps.imports.readers.names import PARTICLES, folded_words
from apps.imports.resolve.given_names import (
    Given,
    is_spelled_out,
    is_within,
    syllables_agree,
    usual_form,
    words_agree,
)
from apps.imports.resolve.keys import key

__all__ = ["Kind", "Name", "could_be_one", "is_spelled_out", "name_key", "parse"]


class Kind(IntEnum):
    """How many people share a surname. `common_surnames.txt` explains each."""

    RARE = 0
    WIDESPREAD = 1
    COMMON = 2
    SYLLABIC = 3


def _listed_surnames() -> dict[str, Kind]:
    text = re.sub("#.*", "", files(__package__).joinpath("common_surnames.txt").read_text("utf-8"))
    sections = re.findall(r"\[(\w+)\]([^[]*)", text)
    return {name: Kind[kind] for kind, names in sections for name in names.split()}


_KINDS = _listed_surnames()
# Databases often take the second of two Spanish given names for a surname.
_SECOND_GIVEN_NAMES = frozenset({
    "alberto", "alejandro", "andres", "angel", "angeles", "antonio", "carlos", "carmen", "cristina",
    "daniel", "david", "eduardo", "elena", "enrique", "eugenia", "felipe", "fernando", "francisco",
    "ignacio", "isabel", "jaime", "javier", "jesus", "joao", "jorge", "jose", "juan", "laura",
    "luis", "luisa", "manuel", "maria", "miguel", "pablo", "paula", "pedro", "pilar", "rafael",
    "ramon", "roberto", "teresa", "vicente", "victoria",
})  # fmt: skip
# Beside a surname that is not listed, these show that the two parts were swapped.
_SELDOM_GIVEN = frozenset({
    "Chen", "Guo", "Huang", "Li", "Liu", "Nguyen", "Wang", "Wu", "Xu", "Yang", "Zhang", "Zhao",
    "Zhou", "Zhu",
})  # fmt: skip
_UNSPACED = re.compile(r"[\u4e00-\u9fff\uac00-\ud7a3]{2,3}")  # a whole Chinese or Korean name
_HANGUL_SURNAMES = {
    "김": "Kim",
    "이": "Lee",
    "박": "Park",
    "최": "Choi",
    "정": "Jung",
    "강": "Kang",
}
_BRACKETED = re.compile(r"\(.*?\)")
_SLAVIC_ENDING = re.compile(r"(?<=[sc]k)[iy][iyj]?$")


class Name(Struct, frozen=True, gc=False, cache_hash=True):
    given: Given
    family: tuple[str, ...]  # without particles
    written: str  # the family name's letters, with them
    kind: Kind
    first: str  # the first spelled-out given name, in its usual form
    key: int  # equal for names that share a surname and a first initial
    full_key: int  # 0 where only initials are known
    blocks: tuple[int, ...]

    @property
    def is_common(self) -> bool:
        return self.kind >= Kind.COMMON


@lru_cache(maxsize=500_000)
def parse(family: str, given: str) -> Name:
    if not family.isascii():
        if not given and _UNSPACED.fullmatch(family):
            family, given = family[0], family[1:]
        family = _HANGUL_SURNAMES.get(family, family)
    if given in _SELDOM_GIVEN and not _surname(family)[2]:
        family, given = given, family
    words = folded_words(_BRACKETED.sub("", given) if "(" in given else given)
    if " " in family:
        second, _, rest = family.partition(" ")
        if words and not _SECOND_GIVEN_NAMES.isdisjoint(moved := folded_words(second)):
            family, words = rest, words + moved
    written, core, kind = _surname(family)
    while len(words) > 1 and words[-1] in PARTICLES and kind < Kind.COMMON:
        written, words = words[-1] + written, words[:-1]  # "Berg, Jan van der"

    initial = words[0][0] if words else ""
    first = ""
    for word in words:
        if len(word) > 1:
            first = usual_form(word)
            break
    own = key(f"name {written} {initial}")
    blocks = [own]
    if core[0] != written:
        blocks.append(key(f"name {core[0]} {initial}"))
    if first and kind < Kind.COMMON:
        blocks.append(key(f"ends {_ends(first, words, core)}"))
    full_key = key(f"{written} {''.join(words)}") if first else 0
    return Name(words, core, written, kind, first, own, full_key, tuple(blocks))


@lru_cache(maxsize=200_000)
def _surname(family: str) -> tuple[str, tuple[str, ...], Kind]:
    if family.isascii() and family.isalpha():  # as most are
        word = _plain(family.lower())
        return word, (word,), _KINDS.get(word, Kind.RARE)
    words = [_plain(word) for word in folded_words(family)] or [family]
    written = "".join(words)
    if len(words) > 1:
        words = [word for word in words[:-1] if word not in PARTICLES and word != "y"] + words[-1:]
    return written, tuple(words), _KINDS.get(written) or _KINDS.get("".join(words), Kind.RARE)


def _plain(word: str) -> str:
    if word in _KINDS:
        return word
    if "ae" in word or "oe" in word or "ue" in word:
        word = SPELT_UMLAUT.sub("", word)
    return _SLAVIC_ENDING.sub("i", word) if word[-1:] in "iyj" else word


def _ends(first: str, given: Given, family: tuple[str, ...]) -> str:
    """What survives when a name is split elsewhere, or swapped: its first and last words."""
    if len(family) > 1 or (len(given) > 1 and len(given[1]) > 1):
        middle = [word for word in (*given, *family[:-1]) if len(word) > 1][1:]
        # By their ends alone, double surnames would chain all frequent ones into one block.
        if middle and not _KINDS.keys().isdisjoint((*middle, family[-1])):
            return " ".join((first, *middle, family[-1]))
    last = family[-1]
    return f"{first} {last}" if first < last else f"{last} {first}"


def name_key(family: str, given: str) -> int:
    return parse(family, given).key


def same_surname(a: Name, b: Name) -> bool:
    return a.written == b.written or a.family == b.family


@lru_cache(maxsize=200_000)
def could_be_one(a: Name, b: Name) -> bool:
    kind = max(a.kind, b.kind)
    # A second surname is often left out.
    if same_surname(a, b) or all(x == y for x, y in zip(a.family, b.family, strict=False)):
        if kind == Kind.SYLLABIC:
            return syllables_agree(a.given, b.given)
        if words_agree(a.given, b.given, loosely=kind < Kind.COMMON):
            return True
    if kind >= Kind.COMMON or not (a.first and b.first):
        return False
    return _are_swapped(a, b) or _read_alike(a, b)


def _are_swapped(a: Name, b: Name) -> bool:
    return all(_plain("".join(x.given)) == y.written for x, y in ((a, b), (b, a)))


def _read_alike(a: Name, b: Name) -> bool:
    """Whether one is the other with words left out, wherever the surname was taken to start."""
    if a.first != b.first or a.family[-1] != b.family[-1]:
        return False
    short, long = sorted(((*a.given, *a.family), (*b.given, *b.family)), key=len)
    return is_within(short[:-1], long[:-1])
