"""Tables of every kind, as delimited text or as a workbook, told apart by their header."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import BinaryIO

from apps.imports.readers.formats import Format, Item
from apps.imports.readers.tables import (
    dimensions,
    lens,
    openalex,
    scimago,
    scopus,
    table,
    template,
    workbook,
    wos,
)
from apps.imports.readers.tables.layout import Layout
from apps.imports.readers.tables.rows import DELIMITERS, cells_of, text_rows
from apps.imports.readers.text import Text

# Tried in order: the template would also claim the databases' tables.
LAYOUTS = (
    wos.LAYOUT,
    scopus.LAYOUT,
    dimensions.LAYOUT,
    lens.LAYOUT,
    scimago.LAYOUT,
    openalex.LAYOUT,
    template.LAYOUT,
)
HEADER_WITHIN_ROWS = 30
HEADER_WITHIN_CHARACTERS = 1 << 15


def read_workbook(file: BinaryIO) -> tuple[str, Iterator[Item]] | None:
    """The label and items of every sheet that holds a known table, or None if none does."""
    found = []
    for rows in workbook.sheets(file):
        layouts = (_layout_of(row.cells) for row in rows[:HEADER_WITHIN_ROWS])
        if layout := next(filter(None, layouts), None):
            found.append((layout.label, table.items(layout, rows)))
    return (found[0][0], chain.from_iterable(items for _, items in found)) if found else None


def _layout_of(cells: list[str]) -> Layout | None:
    keys = table.keys_of(cells)
    return next((layout for layout in LAYOUTS if layout.recognises(keys)), None)


@lru_cache(maxsize=1)  # every layout asks about the same file in turn
def _header_in(opening: str) -> tuple[Layout | None, str, int]:
    """The layout, its delimiter and the number of lines above its header."""
    for above, line in enumerate(opening.split("\n")[:HEADER_WITHIN_ROWS]):
        delimiter = max(DELIMITERS, key=line.count)
        if layout := _layout_of(cells_of(line, delimiter)):
            return layout, delimiter, above
    return None, "", 0


def _as_text(layout: Layout) -> Format:
    def recognises(opening: str) -> bool:
        return _header_in(opening[:HEADER_WITHIN_CHARACTERS])[0] is layout

    def items(text: Text) -> Iterator[Item]:
        _, delimiter, above = _header_in(text.opening[:HEADER_WITHIN_CHARACTERS])
        return table.items(layout, text_rows(text, delimiter, above))

    return Format(layout.label, recognises, items)


FORMATS = tuple(map(_as_text, LAYOUTS))
