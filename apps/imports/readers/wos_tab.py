"""Web of Science tab-delimited text: a header of field tags, then a record a line."""

import re
from collections.abc import Iterator

from apps.imports.readers import wos_record
from apps.imports.readers.errors import cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.tables.wos import from_tags
from apps.imports.readers.text import Text
from apps.imports.records import Record, Rejection

_HEADER = re.compile(r'(?:[\t" ]*[A-Z][A-Z0-9][" ]*(?:\t|$)){3}', re.IGNORECASE)
_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')


def recognises(opening: str) -> bool:
    return any(map(_header, opening[:8192].split("\n")[:20]))


def items(text: Text) -> Iterator[Item]:
    header: list[str] = []
    all_quoted = False
    for number, line, closed in text.lines():
        if tags := _header(line):  # joined exports repeat it, perhaps with other columns
            header, all_quoted = tags, '"' in line
        elif header:
            cells = line.split("\t")
            if '"' in line:
                cells = [_unquoted(cell, all_quoted) for cell in cells]
            if len(cells) < len(header) and not closed:
                raise cut_short(f"line {number:,} stops before its last cell")
            if any(cells):
                yield number, _record(header, cells)


def _header(line: str) -> list[str]:
    if not _HEADER.match(line):
        return []
    tags = [cell.strip('" ').upper() for cell in line.rstrip().split("\t")]
    return tags if "TI" in tags and not {"PT", "AU", "UT"}.isdisjoint(tags) else []


def _unquoted(cell: str, all_quoted: bool) -> str:
    """Exports never quote, so a title may be in quotation marks; spreadsheets quote when due."""
    if cell.startswith('"') and _QUOTED.fullmatch(cell):
        inner = cell[1:-1]
        if all_quoted or any(mark in inner for mark in '",;'):
            return inner.replace('""', '"')
    return cell


def _record(header: list[str], cells: list[str]) -> Record | Rejection:
    values = dict(zip(header, cells, strict=False))
    if len(cells) != len(header) and not _is_aligned(header, cells, values):
        return Rejection(f"the row has {len(cells)} cells, but the header has {len(header)}")
    return from_tags(values)


def _is_aligned(header: list[str], cells: list[str], values: dict[str, str]) -> bool:
    """Whether the row only has or lacks trailing tabs. The record's id, near the end, shows it."""
    if "".join(cells[len(header) :]).strip():
        return False
    if "UT" in header:
        return bool(wos_record.ACCESSION_NUMBER.fullmatch(values.get("UT", "").strip()))
    return len(cells) == len(header) + 1


FORMAT = Format("Web of Science tab-delimited", recognises, items)
