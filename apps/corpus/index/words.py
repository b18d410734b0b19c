"""Text as plain words, so that case, accents and punctuation make no difference.

Raise `writing.INDEX_VERSION` when `fold` changes.
"""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

# Scripts that put no spaces between words: each character stands as one.
UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
FIRST_INDIC = "\u0900"  # from here on, combining marks are vowels and not accents
SHORTEST_WITH_PLURAL = 3
TAKES_ES = ("s", "x", "z", "ch", "sh", "o")
# Without their s these are other common words.
NOT_PLURALS = frozenset(
    ("news", "aids", "sars", "mers", "mars", "lens", "goods", "economics", "politics", "genus")
)

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN_BYTES = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)


def fold(text: str) -> str:
    """Lower-case words without accents, one space apart. Other scripts keep their letters."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _plain(found[0]), unicodedata.normalize("NFKC", text))
    plain = text.encode().translate(_PLAIN_BYTES)
    while b"  " in plain:  # quicker on an abstract than splitting it into words
        plain = plain.replace(b"  ", b" ")
    return plain.strip().decode()


@cache
def _plain(character: str) -> str:
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    if kind == "Cf":  # invisible, such as a soft hyphen
        return ""
    if kind[0] not in "LMN" or (kind == "Lm" and name.startswith("MODIFIER")):
        return " "
    if name.startswith("LATIN"):
        return anyascii(character)
    if name.startswith(UNSPACED):
        return f" {character} "
    if character >= FIRST_INDIC and not name.startswith("GREEK"):
        return character.casefold()
    parts = unicodedata.normalize("NFD", character).casefold()
    return "".join(part for part in parts if not unicodedata.combining(part))


def word_forms(word: str) -> list[str]:
    """A word with its regular English singulars and plurals. Some are not words, and find none."""
    if not (word.isascii() and word.isalpha() and len(word) >= SHORTEST_WITH_PLURAL):
        return [word]
    if word in NOT_PLURALS:
        return [word]
    singulars = {word}
    if word.endswith("s") and not word.endswith(("ss", "sis")):
        singulars.add(word[:-1])
    if word.endswith("es") and word[:-2].endswith(TAKES_ES):
        singulars.add(word[:-2])
    forms = singulars | {f"{each}s" for each in singulars if not each.endswith("s")}
    for ending, other in (("ies", "y"), ("y", "ies"), ("ses", "sis"), ("sis", "ses")):
        if word.endswith(ending):
            forms.add(word.removesuffix(ending) + other)
    if word.endswith(TAKES_ES) and not word.endswith(("es", "sis")):
        forms.add(f"{word}es")
    return sorted(form for form in forms - NOT_PLURALS if len(form) >= SHORTEST_WITH_PLURAL)
