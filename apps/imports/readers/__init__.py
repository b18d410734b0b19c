"""Reads an export of any known format, told from its content, as a stream of records."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from apps.imports.readers import (
    openalex_json,
    openalex_lines,
    own_export,
    tables,
    tagged,
    wos_tab,
    wos_tagged,
)
from apps.imports.readers.errors import UnreadableFile
from apps.imports.readers.formats import Item, Unit
from apps.imports.readers.tables.workbook import XLS, XLSX
from apps.imports.readers.text import Text

__all__ = ["VERSION", "Reading", "UnreadableFile", "read"]

# Raise it when a file would be read differently. Uploading the file again then corrects it.
VERSION = 1

# Tried in order, so a format goes before any looser one that would also claim its files.
FORMATS = (
    wos_tagged.FORMAT,
    wos_tab.FORMAT,
    own_export.FORMAT,
    openalex_lines.FORMAT,
    openalex_json.FORMAT,
    *tables.FORMATS,
    *tagged.FORMATS,
)

# PDF, gzip and pictures, which would otherwise be reported as damaged text.
_BINARY_SIGNATURES = (b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8")


@dataclass(frozen=True)
class Reading:
    format: str
    items: Iterator[Item]  # each with the place where it starts, counted from 1
    unit: Unit  # what that place counts


def read(file: BinaryIO) -> Reading:
    """Start reading at the file's current position. The file must stay open.

    Raises UnreadableFile here, or later from `items`, since damage may lie anywhere.
    """
    start = file.tell()
    signature = file.read(8)
    file.seek(start)
    if signature.startswith((XLSX, XLS)):
        if found := tables.read_workbook(file):
            return Reading(found[0], _at_least_one(found[1]), "line")
        raise _unknown_format()
    if signature.startswith(_BINARY_SIGNATURES):
        raise _unknown_format()
    text = Text(file)
    if not text.opening.strip():
        raise UnreadableFile("the file is empty; export it again")
    for known in FORMATS:
        if known.recognises(text.opening):
            return Reading(known.label, _at_least_one(known.items(text)), known.unit)
    raise _unknown_format()


def _unknown_format() -> UnreadableFile:
    return UnreadableFile(
        "the format is not recognised; use a database's own export, RIS, BibTeX, "
        "or a table with the columns Title, Authors and Year"
    )


def _at_least_one(items: Iterator[Item]) -> Iterator[Item]:
    first = next(items, None)
    if first is None:
        raise UnreadableFile("the file holds no records; check the search and export it again")
    yield first
    yield from items
