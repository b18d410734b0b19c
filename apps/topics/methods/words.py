"""Titles and keywords as words, in any script."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import chain, pairwise

from apps.regions.catalogue import countries
from apps.topics.methods.wordlists import GENERIC_WORDS, REGIONS, STOP_WORDS

# Thai, Lao, kana and Han are written without spaces.
UNSPACED = re.compile("([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+)")
LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
SHORT_PREFIX = re.compile(r"\b(\w|co|bi|re)[-\u2010\u2011](?=[^\W\d])")  # h-index, co-author
ASCII_WORD = re.compile("[a-z0-9]+")
ENDINGS = re.compile(r"(?<=\w{3})(?:ies|y|(?<=ss|sh|ch)es|(?<=x)es|(?<![sui])s)$")
LONGEST_TEXT = 400
remembered = lru_cache(maxsize=2**16)


def tokens(text: str) -> list[str]:
    """The runs between spaces, without the original that Scopus adds to a translated title."""
    return text[:LONGEST_TEXT].partition("; [")[0].lower().split()


def words(text: str) -> list[str]:
    """Without case, punctuation or Latin accents. Unspaced scripts give pairs of characters."""
    if text.isascii():
        plain = text.lower()
        return [plain] if plain.isalnum() else ASCII_WORD.findall(SHORT_PREFIX.sub(r"\1", plain))
    plain = LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    plain = SHORT_PREFIX.sub(r"\1", unicodedata.normalize("NFC", plain))
    plain = "".join(c if is_letter(c) else " " for c in plain)
    found: list[str] = []
    for word in UNSPACED.sub(r" \1 ", plain).split():
        found += map("".join, pairwise(word)) if UNSPACED.match(word) else [word]
    return found


def is_letter(character: str) -> bool:
    """Digits count, and so do the vowel marks of Indic scripts, which `\\w` leaves out."""
    return unicodedata.category(character)[0] in "LMN"


def singular(word: str) -> str:
    """What an English noun and its plural have in common."""
    return ENDINGS.sub("", word) if word.endswith(("s", "y")) else word


@remembered
def stems(token: str) -> tuple[str, ...]:
    """What a token is about: "fish-of-the-rivers," gives fish and river."""
    kept = [w for w in words(token) if len(w) > 1 and w not in STOP_WORDS and not w.isdigit()]
    return tuple(map(singular, kept))


def stems_of(text: str) -> list[str]:
    return [*chain.from_iterable(map(stems, tokens(text)))]


@remembered
def token_key(token: str) -> str:
    return "".join(map(singular, words(token)))


def key_of(phrase: str) -> str:
    """Equal for spellings that differ only in case, accents, number, hyphens or spaces."""
    return "".join(map(token_key, phrase.split()))


GENERIC_STEMS = frozenset(chain.from_iterable(map(stems, GENERIC_WORDS)))


@cache
def place_keys() -> frozenset[str]:
    """A field is a subject. One made of a country's name would be that country's speciality."""
    return frozenset(map(key_of, [*REGIONS, *(entry.name for entry in countries().values())]))


def is_telling(text: str) -> bool:
    return not GENERIC_STEMS.issuperset(stems_of(text)) and key_of(text) not in place_keys()
