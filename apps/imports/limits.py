"""What is refused for its size. Each limit is far above any real export."""

from collections.abc import Iterator
from typing import Any

import msgspec

from apps.imports.records import Record

GIGABYTE = 10**9
LARGEST_UPLOAD = 10 * GIGABYTE
LARGEST_UNPACKED = 50 * GIGABYTE
# Exports pack about five to one. Small files are exempt, as a few repeated records pack far better.
GREATEST_PACKING, EXEMPT_FROM_PACKING = 200, GIGABYTE // 10
MOST_MEMBERS = 20_000
LONGEST_FIELD = 200_000
MOST_AUTHORS = 20_000

TOO_LARGE = f"An upload can be {LARGEST_UPLOAD // GIGABYTE} GB at most. Zip it or send it in parts."


def most_unpacked(packed: int) -> int:
    return min(LARGEST_UNPACKED, max(EXEMPT_FROM_PACKING, GREATEST_PACKING * packed))


def excess_of(record: Record, encoded_size: int) -> str:
    """Why the record is too large, or nothing."""
    if len(record.mentions) > MOST_AUTHORS:
        return f"it has over {MOST_AUTHORS:,} authors"
    if encoded_size > LONGEST_FIELD:
        for name, value in msgspec.to_builtins(record).items():
            if any(len(text) > LONGEST_FIELD for text in _texts(value)):
                return f"a value in its {name} is over {LONGEST_FIELD:,} characters long"
    return ""


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
