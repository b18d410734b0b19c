"""How a name, a title or an id is written in a search entry. Queries are read the same way."""

import re
from collections.abc import Iterable

from anyascii import anyascii
from xxhash import xxh3_64_hexdigest

from apps.corpus.index.words import fold

LONGEST_WORD = 40
MOST_WORDS = 60
_BEFORE_AN_ID = re.compile(
    r"^(https?://)?((www|dx)\.)?((doi|orcid|openalex|ror)\.org/|(doi|orcid|wos|pmid):? *)?"
)


def latin_words(text: str) -> list[str]:
    """Folded and in Latin letters, so that a name is found in either script."""
    folded = fold(text)
    if not folded.isascii():
        folded = " ".join(fold(anyascii(word)).replace(" ", "") for word in folded.split())
    words = folded.split()[:MOST_WORDS]
    return words if len(folded) <= LONGEST_WORD else [word[:LONGEST_WORD] for word in words]


def entry_words(words: list[str], ids: Iterable[str]) -> str:
    """The words with a space on each side, and then the marks for their number and the ids."""
    return " ".join(["", *words, length_mark(len(words)), *map(id_mark, filter(None, ids)), ""])


def words_in(entry: str) -> list[str]:
    return entry.partition("#")[0].split()


def length_mark(words: int) -> str:
    """Lets the index find a name that has these words and no others."""
    return f"#{words}"


def id_mark(identifier: str) -> str:
    """The same for a DOI, an ORCID or a source's id, whether bare or as a link."""
    bare = _BEFORE_AN_ID.sub("", identifier.strip().lower()).rstrip("/")
    return f"={xxh3_64_hexdigest(bare.replace('-', '').encode())}"
