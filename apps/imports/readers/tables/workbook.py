"""The rows of an Excel workbook's sheets, as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import BinaryIO

from apps.imports.readers.errors import UnreadableFile
from apps.imports.readers.tables.rows import Row

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A sheet is held in memory whole, as a grid that reaches its farthest cell.
MOST_UNPACKED_BYTES = 500_000_000
MOST_CELLS = 20_000_000

_CELL_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12})""")
_DAMAGED = (
    "the workbook is damaged, cut short or locked with a password; "
    "download it again or save it as CSV"
)


def sheets(file: BinaryIO) -> Iterator[list[Row]]:
    from python_calamine import CalamineWorkbook

    content = file.read(MOST_UNPACKED_BYTES + 1)
    with _refusing_damage():
        _check_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for name in book.sheet_names:
        with _refusing_damage():
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            grid = sheet.to_python(skip_empty_area=False)
        yield [Row(number, list(map(_text, row))) for number, row in enumerate(grid, 1)]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError,
            RuntimeError, OverflowError):  # fmt: skip
        raise UnreadableFile(_DAMAGED) from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported
            raise UnreadableFile(_DAMAGED) from None
        raise


def _check_size(content: bytes) -> None:
    if len(content) > MOST_UNPACKED_BYTES:
        raise _too_large(f"is over {MOST_UNPACKED_BYTES // 10**6} MB")
    if not content.startswith(XLSX):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise _too_large(f"unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB")
        for part in archive.infolist():
            # Reading a part also shows whether its stated size is true.
            if _extent(archive.read(part)) > MOST_CELLS:
                raise _too_large(f"has a sheet that spans over {MOST_CELLS:,} cells")


def _extent(xml: bytes) -> int:
    """The rows times the columns up to the farthest cell."""
    if b"sheetData" not in xml:
        return 0
    columns, rows = {b"A"}, {b"1"}
    for place in _CELL_PLACE.finditer(xml):
        columns.add(place[1])
        rows.add(place[2])
    width = 0
    for letter in max((len(name), name.upper()) for name in columns)[1][:8]:
        width = width * 26 + letter - ord("A") + 1
    return width * max(map(int, rows))


def _too_large(how: str) -> UnreadableFile:
    return UnreadableFile(f"the workbook {how}; delete stray cells, split it or save it as CSV")


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\xa0", " ").replace("\0", "").replace("\r\n", "\n")
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date) else str(cell)
