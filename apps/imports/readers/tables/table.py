"""Takes a table's rows, from text or a workbook, through their layout."""

from collections.abc import Iterable, Iterator

from apps.imports.readers.errors import UnreadableFile, cut_short
from apps.imports.readers.fields import year
from apps.imports.readers.formats import Content, Item
from apps.imports.readers.tables.layout import Layout, Values, key
from apps.imports.readers.tables.rows import Row
from apps.imports.records import Rejection

# What R, pandas and Excel write for nothing.
_MISSING = frozenset({"NA", "NaN", "nan", "N/A", "#N/A", "NULL", "null"})
_NOTICE_LETTERS = 14  # "About the data"; what follows differs between exports


def items(layout: Layout, rows: Iterable[Row]) -> Iterator[Item]:
    header: _Header | None = None
    above: list[str] = []
    for row in rows:
        cells = _without_trailing_blanks(row.cells)
        if not cells:
            continue
        # Joined exports repeat the header, perhaps with other columns.
        if (header is None or header.may_repeat_in(cells)) and layout.recognises(keys_of(cells)):
            header = _Header(layout, cells, above)
        elif header is None:
            above += cells
        elif not header.is_notice(cells):
            yield row.line, header.read(row, cells)


def keys_of(cells: list[str]) -> set[str]:
    return set(map(key, cells))


class _Header:
    def __init__(self, layout: Layout, cells: list[str], above: list[str]) -> None:
        self.layout, self.width = layout, len(cells)
        keys = [key(cell) for cell in cells]
        self.places: dict[str, list[int]] = {}
        for name, headings in layout.columns.items():
            wanted = dict.fromkeys(map(key, headings.split("|")))
            if found := [keys.index(heading) for heading in wanted if heading in keys]:
                self.places[name] = found
            elif name in layout.required:
                raise UnreadableFile(
                    f"it looks like {layout.label} but has no “{headings.split('|')[0]}” column; "
                    "export it with that column, or give the column that name"
                )
        self.headings = {cell.strip().lower() for cell in cells} - {""}
        self.notice = above[0].strip('" ')[:_NOTICE_LETTERS] if above else ""
        self.blank = dict.fromkeys([*layout.columns, *layout.stated_above], "")
        for name, pattern in layout.stated_above.items():
            if stated := pattern.search(" ".join(above + cells)):
                self.blank[name] = stated[1]
        spilling = [n for n, one in enumerate(keys, 1) if layout.spills and layout.spills in one]
        self.spill = max(spilling, default=0)

    def may_repeat_in(self, cells: list[str]) -> bool:
        return any(cell.strip().lower() in self.headings for cell in cells[:4])

    def is_notice(self, cells: list[str]) -> bool:
        """Whether this is the line above the header of a second export."""
        return len(cells) == 1 and bool(self.notice) and cells[0].startswith(self.notice)

    def read(self, row: Row, cells: list[str]) -> Content:
        excess = len(cells) - self.width
        if excess > 0 and self.spill:
            cells = cells[: self.spill] + cells[self.spill + excess :]
        values = self._values(cells)
        is_short = len(row.cells) < self.width
        if not row.closed and (is_short or not self._has_shape(values, "id")):
            raise cut_short(f"line {row.line:,} stops before the end of its last cell")
        overflows = len(cells) > self.width or (is_short and not self.layout.short_rows)
        if overflows or ((is_short or excess > 0) and not self._lines_up(values)):
            return Rejection(f"the row has {len(row.cells)} cells, but the header has {self.width}")
        if not self._has_shape(values, "id"):
            return Rejection(
                "the row's id is not one of this database, so its cells may have moved"
            )
        if self._lacks_id(values) and not year(values["year"]):
            return Rejection("the row has no id and no year, so it may be a piece of the one above")
        return self.layout.build(values)

    def _values(self, cells: list[str]) -> Values:
        values = self.blank.copy()
        for name, places in self.places.items():
            for place in places:
                cell = cells[place].strip() if place < len(cells) else ""
                if cell and (
                    cell not in _MISSING or (cell, name) == ("NA", "countries")
                ):  # Namibia
                    values[name] = cell
                    break
        return values

    def _has_shape(self, values: Values, name: str) -> bool:
        shape = self.layout.shapes.get(name)
        return not (shape and values[name]) or bool(shape.fullmatch(values[name]))

    def _lacks_id(self, values: Values) -> bool:
        return "id" in self.layout.shapes and "id" in self.places and not values["id"]

    def _lines_up(self, values: Values) -> bool:
        shaped = all(self._has_shape(values, name) for name in self.layout.shapes)
        return shaped and not self._lacks_id(values)


def _without_trailing_blanks(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
