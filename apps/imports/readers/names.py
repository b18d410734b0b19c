"""Personal names, split into (family, given) and written in one style."""

import re
from functools import lru_cache

from anyascii import anyascii

from apps.imports.readers.fields import tidy

Name = tuple[str, str]

PARTICLES = frozenset({
    "'t", "abu", "af", "al", "ben", "bin", "binte", "binti", "bint", "da", "dal", "das", "de",
    "del", "dela", "della", "dei", "den", "der", "des", "di", "do", "dos", "du", "el", "ibn", "la",
    "las", "le", "los", "op", "st.", "ten", "ter", "ul", "van", "vande", "vanden", "vander", "von",
    "zu", "zur",
})  # fmt: skip

_TIDY_WORD = r"(?![JS]r\b)[A-Z][a-z]+(?:-[A-Z][a-z]+)?"
_ALREADY_TIDY = re.compile(
    rf"({_TIDY_WORD}), ((?:{_TIDY_WORD}|[A-Z]\.)(?: {_TIDY_WORD}| [A-Z]\.)*)"
)
_SUFFIX = re.compile(r"(?:,? (?:Jr|Sr)|(?<=[a-z]) III)\.?$")
_HYPHEN = re.compile(r" ?[-\u2010\u2011\u2013] ?")
_CUT_FAMILY = re.compile(r"([A-Z]{4,}\.)([A-Z]{1,3})")  # as in records from before 1975
_TRAILING_INITIALS = re.compile(r"[A-Z]|(?:[A-Z]\.-?)+|[B-DF-HJ-NP-TV-XZ]{2,3}")
_VOWEL = re.compile(r"[AEIOUY]")
_WORD = re.compile(r"[a-z0-9]+")


@lru_cache(maxsize=1 << 16)
def family_first(name: str, short: str = "") -> Name:
    """Split "Family, Given". Jr. and the like are dropped, as sources give them only at times.

    `short` is the same name as "Family, JP". It tells initials from a given name in capitals,
    and finds the family name where `name` has no comma.
    """
    if tidy_name := _ALREADY_TIDY.fullmatch(name):
        return tidy_name[1], tidy_name[2]
    short_family, _, initials = _plain(short).partition(",")
    family, comma, given = _plain(name).partition(",")
    if not comma:
        family, given = _split_without_comma(family, short_family)
    return _styled(family.strip(), given.partition(",")[0].strip(), initials.strip())


@lru_cache(maxsize=1 << 16)
def given_first(name: str) -> Name:
    """Split "Given Family", keeping particles such as van and al with the family name."""
    plain = _plain(name)
    words = plain.split()
    if len(words) < 2 or "," in plain or _ends_in_initials(words):
        return family_first(name)
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    if start == 1 and words[0] in PARTICLES:  # in lower case it cannot be a given name
        start = 0
    return _styled(" ".join(words[start:]), " ".join(words[:start]), "")


def fold(text: str) -> tuple[str, ...]:
    """For comparing spellings: lower-case ASCII, whatever the script, accents and punctuation."""
    plain = text if text.isascii() else anyascii(text)
    return tuple(_WORD.findall(plain.lower().replace("'", "")))


folded_words = lru_cache(maxsize=1 << 16)(fold)  # for names, which recur


def _plain(name: str) -> str:
    name = tidy(name)
    if "-" in name or not name.isascii():
        name = _HYPHEN.sub("-", name)
    return _SUFFIX.sub("", name) if name.endswith(("r", "r.", "III")) else name


def _ends_in_initials(words: list[str]) -> bool:
    return len(words) > 1 and bool(_TRAILING_INITIALS.fullmatch(words[-1]))


def _split_without_comma(name: str, known_family: str) -> Name:
    if known_family and name.startswith(f"{known_family} "):
        return known_family, name.removeprefix(known_family)
    if known_family and name.endswith(f" {known_family}"):
        return known_family, name.removesuffix(known_family)
    if cut := _CUT_FAMILY.fullmatch(name):
        return cut[1], cut[2]
    words = name.split()
    end = len(words)
    while _ends_in_initials(words[:end]) and len(words) - end < 5:
        end -= 1
    return " ".join(words[:end]), " ".join(words[end:])


def _styled(family: str, given: str, initials: str) -> Name:
    if not family:
        return _ordinary_case(given), ""
    all_capitals = family.isupper()
    words = given.replace(".", ". ").replace(". -", ".-").split()
    return _ordinary_case(family), " ".join([_given_word(w, initials, all_capitals) for w in words])


def _given_word(word: str, initials: str, all_capitals: bool) -> str:
    if not word.isupper():
        return word
    letters = word.replace(".", "").replace("-", "")
    if not letters.isalpha():
        return word
    if initials:
        are_initials = len(letters) == 1 or letters in initials.replace("-", "")
    else:
        longest = 2 if all_capitals else 3
        are_initials = len(letters) <= longest or not _VOWEL.search(anyascii(letters))
    if not are_initials:
        return _ordinary_case(word)
    parts = word.replace(".", "").split("-")
    return "-".join(" ".join(f"{letter}." for letter in part) for part in parts)


def _ordinary_case(name: str) -> str:
    if not name.isupper() or any(map(str.isdigit, name)):
        return name
    name = name.title().replace("i\u0307", "i")  # Turkish İ lowers to i and a second dot
    return re.sub(r"\bMc(\w)", lambda found: f"Mc{found[1].upper()}", name)
