"""RIS: records from TY to ER, a tag a line. Text between records is passed over."""

import re
from collections.abc import Iterator

from apps.imports.readers.errors import cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.tagged import ris_record, wos
from apps.imports.readers.tagged.tags import Tags
from apps.imports.readers.text import Text
from apps.imports.records import Record, Rejection

_OPENING = re.compile(r"^ *TY {1,2}- ?\w*[ \t]*\n\s*[A-Z][A-Z0-9] {1,2}-", re.MULTILINE)
# A word processor may have lengthened the dash.
_LINE = re.compile(r" *([A-Z][A-Z0-9])(?:  [-\u2013]| [-\u2013](?= |$))(.*)")


def recognises(opening: str) -> bool:
    return bool(_OPENING.search(opening, 0, 16384))


def items(text: Text) -> Iterator[Item]:
    start = stray = 0  # where the open record began, and where fields outside any record did
    tags = Tags()
    values: list[list[str]] = []
    for number, line, closed in text.lines():
        found = _LINE.match(line)
        if not found:
            if start:
                values[-1].append(line)
            elif not closed and "TY  -".startswith(line):
                raise cut_short(f"line {number:,} stops in the middle of a tag")
            continue
        tag, value = found.groups()
        if tag == "TY":
            if start:
                yield start, Rejection("the record has no closing ER line")
            start, stray, tags = number, 0, Tags()
        if tag == "ER":
            if start or stray:
                yield start or stray, _record(tags) if start else _NO_START
            start = stray = 0
        elif start:
            values = tags.setdefault(tag, [])
            values.append([value])
        else:
            stray = stray or number
    if start:
        raise cut_short(f"the record on line {start:,} has no closing ER line")


def _record(tags: Tags) -> Record | Rejection:
    if len(tags.every("TI")) > 1 and len(tags.every("PY")) > 1:
        return Rejection("the record has two titles and two years, so two may have run together")
    return wos.from_ris(tags) if wos.is_id(tags.first("AN")) else ris_record.build(tags)


_NO_START = Rejection("the record has no opening TY line")

FORMAT = Format("RIS", recognises, items)
