"""OpenAlex works as one JSON document: an API page, a single work, or a list of either."""

import re
from collections.abc import Iterator
from typing import Any

import ijson
import msgspec

from apps.imports.readers import openalex_record
from apps.imports.readers.errors import UnreadableFile, cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.json_text import DEEPEST, TOO_DEEP, Outline, repaired, wrong_type
from apps.imports.readers.openalex_schema import Work
from apps.imports.readers.text import Text
from apps.imports.records import Record, Rejection

_WORK = re.compile(r'openalex\.org\\?/W\d|"(?:authorships|publication_year)"\s*:')
# A word in an abstract's index can be "results" too, but its list holds numbers.
_PAGE = re.compile(r'"results"\s*:\s*\[\s*[{\]]')
_NO_WORKS = re.compile(r'\s*\[\s*\]\s*\Z|\s*\{\s*"meta"[^\[]*"results"\s*:\s*\[\s*\]')


def holds_works(opening: str) -> bool:
    return bool(_WORK.search(opening) or _NO_WORKS.match(opening))


def recognises(opening: str) -> bool:
    return opening.lstrip().startswith(("{", "[")) and holds_works(opening)


def items(text: Text) -> Iterator[Item]:
    number = 0
    path = _path_to_works(text.opening)
    stream = _Utf8(text)
    try:
        for value in ijson.items(stream, path, multiple_values=True, use_float=True):
            is_page = isinstance(value, dict) and isinstance(value.get("results"), list)
            for work in value["results"] if is_page else [value]:
                number += 1
                yield number, _record(work)
    except UnreadableFile:
        raise
    except (ijson.JSONError, ValueError) as error:
        where = f"after record {number:,}" if number else "in its first record"
        if "premature EOF" in str(error) or "Incomplete JSON" in str(error):
            raise cut_short(f"its JSON stops {where}") from None
        raise UnreadableFile(f"the JSON is broken {where}; download the file again") from None
    if stream.has_values_outside(path):
        raise UnreadableFile(
            "the JSON joins pages, lists and single works; put each kind in a file of its own"
        )


def _path_to_works(opening: str) -> str:
    if opening.lstrip().startswith("["):
        return "item"
    return "results.item" if _PAGE.search(opening) else ""


def _record(value: Any) -> Record | Rejection:
    try:
        return openalex_record.build(msgspec.convert(value, Work, strict=False))
    except msgspec.ValidationError as error:
        return wrong_type(error)


class _Utf8:
    """The text as the byte stream that ijson reads."""

    def __init__(self, text: Text) -> None:
        self._pieces = filter(None, map(repaired, text.pieces(",")))  # no escape spans a comma
        self._outline = Outline()
        self._pages = 0

    def read(self, size: int) -> bytes:
        piece = next(self._pieces, "") if size else ""
        self._pages += len(_PAGE.findall(piece))
        json = piece.encode()
        self._outline.follow(json)
        if self._outline.deepest > DEEPEST:
            raise UnreadableFile(f"the JSON {TOO_DEEP}; download the file again")
        return json

    def has_values_outside(self, path: str) -> bool:
        """Whether the file held something that ijson, following this path, passed over."""
        objects, lists = self._outline.outermost_objects, self._outline.outermost_lists
        if path == "item":
            return objects > 0
        return bool(path) and (lists > 0 or objects > self._pages)


FORMAT = Format("OpenAlex JSON", recognises, items, unit="record")
