"""Tables as CSV and XLSX. Users' text stays text: no cell is ever a formula."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import IO, Any

from apps.corpus.bulk import batches
from apps.runs.tables import Rows, Table
from apps.science.errors import Refusal

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
MOST_XLSX_ROWS = 1_048_575
ROWS_AT_A_TIME = 2000
# Without it Excel reads UTF-8 as a Windows code page.
BYTE_ORDER_MARK = "\ufeff"


def _cells(rows: Rows) -> Iterator[list[Any]]:
    for row in rows.iterator(ROWS_AT_A_TIME):
        yield [";".join(map(str, cell)) if isinstance(cell, list) else cell for cell in row]


def _csv_cell(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def _csv_text(rows: Iterable[Sequence[Any]]) -> str:
    text = StringIO()
    csv.writer(text).writerows([_csv_cell(cell) for cell in row] for row in rows)
    return text.getvalue()


def csv_chunks(table: Table, rows: Rows) -> Iterator[str]:
    yield _csv_text([table.names])
    yield from map(_csv_text, batches(_cells(rows), ROWS_AT_A_TIME))


def write_xlsx(table: Table, rows: Rows, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    if rows.count() > MOST_XLSX_ROWS:
        raise Refusal(f"A spreadsheet holds {MOST_XLSX_ROWS:,} rows at most. Use CSV.")
    with Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet(table.name)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(table.columns) - 1, 18)
        sheet.write_row(0, 0, table.names, workbook.add_format({"bold": True}))
        for number, row in enumerate(_cells(rows), 1):
            for column, cell in enumerate(row):
                write = sheet.write_string if isinstance(cell, str) else sheet.write
                write(number, column, cell)


def write_table(table: Table, rows: Rows, out: Path) -> None:
    try:
        if out.suffix.lower() == ".xlsx":
            with out.open("wb") as workbook:
                write_xlsx(table, rows, workbook)
        else:
            with out.open("w", encoding="utf-8", newline="") as text:
                text.writelines(csv_chunks(table, rows))
    except OSError as error:
        raise Refusal(f"{out}: {error.strerror}.") from None
