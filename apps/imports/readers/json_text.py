"""What the JSON readers share."""

import re

import msgspec

from apps.imports.records import Rejection

_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_ESCAPE = re.compile(
    r"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\u(?:0000|d[89a-f][0-9a-f]{2})",
    re.IGNORECASE,
)
_NAN = re.compile(r'(?<=[^\\]"): ?NaN(?=\s*[,}])')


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
