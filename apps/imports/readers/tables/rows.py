"""The rows of delimited text."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from apps.imports.readers.errors import UnreadableFile, cut_short
from apps.imports.readers.text import LONGEST_PIECE, Text

DELIMITERS = ",;\t|"


class Row(NamedTuple):
    line: int
    cells: list[str]
    closed: bool = True  # by a line end


def text_rows(text: Text, delimiter: str, skip: int) -> Iterator[Row]:
    """The lines above the header are one cell each, since a quotation mark there may stay open."""
    csv.field_size_limit(LONGEST_PIECE)
    lines = _Lines(text)
    source = iter(lines)
    for number in range(1, skip + 1):
        yield Row(number, [next(source)])
    reader = _reader(source, delimiter)
    start = skip + 1
    try:
        for cells in reader:
            if lines.ended:  # only an open quotation mark makes the parser ask past the end
                raise cut_short(f"a quotation mark in the row at line {start:,} never closes")
            yield Row(start, cells, lines.closed)
            start = lines.count + 1
    except csv.Error:
        raise UnreadableFile(f"the row at line {start:,} is damaged; export it again") from None


def cells_of(line: str, delimiter: str) -> list[str]:
    return next(_reader([line], delimiter), [])


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


class _Lines:
    def __init__(self, text: Text) -> None:
        self._text = text
        self.count = 0
        self.closed = True
        self.ended = False

    def __iter__(self) -> Iterator[str]:
        for piece in self._text.pieces("\n"):
            *closed, unclosed = piece.split("\n")
            for line in closed:
                self.count += 1
                yield line + "\n"
            if unclosed:
                self.count += 1
                self.closed = False
                yield unclosed
        self.ended = True
