"""Text reduced to what must agree for a match, and 64-bit keys made from it."""

from functools import lru_cache

from xxhash import xxh3_64_digest, xxh3_64_intdigest

from apps.imports.readers.names import fold


def key(text: str) -> int:
    """A stable key that fits PostgreSQL's bigint."""
    return xxh3_64_intdigest(text.encode()) >> 1


def packed_keys(texts: list[str]) -> bytes:
    """Eight bytes for each text. They compare with each other, and not with `key`."""
    return b"".join(map(xxh3_64_digest, map(str.encode, texts)))


@lru_cache(maxsize=200_000)
def squash(name: str) -> str:
    """A name's letters and digits alone: "O'Brien" and "OBRIEN" agree."""
    return "".join(fold(name))
