"""OpenAlex JSON Lines: a work, or an API page of works, on each line."""

from collections.abc import Iterator

import msgspec

from apps.imports.readers import openalex_record
from apps.imports.readers.errors import cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.json_text import DEEPEST, TOO_DEEP, Outline, repaired, wrong_type
from apps.imports.readers.openalex_json import holds_works
from apps.imports.readers.openalex_schema import Work
from apps.imports.readers.text import Text
from apps.imports.records import Record, Rejection


class _WorkOrPage(Work):
    results: list[msgspec.Raw] | None = None  # decoded singly, so a bad work costs only itself


_decode = msgspec.json.Decoder(_WorkOrPage, strict=False).decode


def recognises(opening: str) -> bool:
    """Half of the first lines must be whole objects, since some may be damaged."""
    lines = [line for line in map(str.strip, opening.lstrip().split("\n", 20)[:20]) if line]
    if len(lines) < 2 or lines[0].startswith("[") or lines[0].endswith("["):
        return False
    whole = sum(line.startswith("{") and line.endswith("}") for line in lines)
    return 2 * whole >= len(lines) and holds_works(opening)


def items(text: Text) -> Iterator[Item]:
    for number, line, closed in text.lines():
        json = repaired(line).encode()
        outline = Outline()
        outline.follow(json)
        if outline.deepest > DEEPEST:
            yield number, Rejection(f"the line {TOO_DEEP}")
            continue
        try:
            records = _records(json)
        except msgspec.DecodeError as error:
            if not closed and "truncated" in str(error):
                raise cut_short(f"line {number:,} stops in the middle of a record") from None
            records = [Rejection("the line is not valid JSON")]
        for record in records:
            yield number, record


def _records(json: bytes | msgspec.Raw) -> list[Record | Rejection]:
    try:
        value = _decode(json)
    except msgspec.ValidationError as error:
        return [wrong_type(error)]
    if value.results is None:
        return [openalex_record.build(value)]
    return [record for work in value.results for record in _records(work)]


FORMAT = Format("OpenAlex JSON Lines", recognises, items)
