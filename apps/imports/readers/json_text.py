"""What the JSON readers share."""

import re
from itertools import accumulate

import msgspec

from apps.imports.records import Rejection

DEEPEST = 100
TOO_DEEP = f"is nested more than {DEEPEST} levels deep, which no export is"

_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_ESCAPE = re.compile(
    r"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\u(?:0000|d[89a-f][0-9a-f]{2})",
    re.IGNORECASE,
)
_NAN = re.compile(r'(?<=[^\\]"): ?NaN(?=\s*[,}])')


class Outline:
    """Follows the brackets of JSON that comes in pieces, ahead of a parser that would recurse."""

    def __init__(self) -> None:
        self.deepest = 0
        self.outermost_objects = 0
        self.outermost_lists = 0
        self._depth = 0
        self._in_string = False

    def follow(self, json: bytes) -> None:
        """No piece may end in the middle of an escape."""
        marks = json.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
        parts = marks.replace(b'""', b"").split(b'"')
        brackets = b"".join(parts[self._in_string :: 2])
        self._in_string ^= len(parts) % 2 == 0
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=self._depth))
        self._depth = depths[-1]
        self.deepest = max(self.deepest, max(depths))
        place = 0
        for _ in range(depths[1:].count(0)):
            place = depths.index(0, place + 1)
            self.outermost_objects += brackets[place - 1] == ord("}")
            self.outermost_lists += brackets[place - 1] == ord("]")


def repaired(json: str) -> str:
    """Drops the escapes for NUL and for half a surrogate pair, which no database stores.

    NaN, which Python writes for a data frame's missing values, becomes null.
    """
    if "NaN" in json:
        json = _NAN.sub(":null", json)
    return _ESCAPE.sub(r"\1", json) if _SUSPECT_ESCAPE.search(json) else json


def wrong_type(error: msgspec.ValidationError) -> Rejection:
    problem, _, path = str(error).replace("`", "").partition(" - at $")
    value = path.lstrip(".") or "the record"
    return Rejection(f"{value} is of the wrong type ({problem[:1].lower()}{problem[1:]})")
