"""Tables as CSV and XLSX. Users' text stays text: no cell is ever a formula."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from apps.corpus.bulk import batches, csv_lines
from apps.runs.tables import Format, Rows, Table
from apps.science.errors import Refusal

MOST_XLSX_ROWS = 1_048_575
ROWS_AT_A_TIME = 2000
# Without it Excel reads UTF-8 as a Windows code page.
BYTE_ORDER_MARK = "\ufeff"
LISTS = (Format.TEXTS, Format.LABELS, Format.COUNTRIES)

# PostgreSQL writes CSV several times as fast as Python, so these are SQL. It quotes an empty
# text and not a null.
_JOINED = "nullif(array_to_string({0}, ';'), '')"
_NO_FORMULA = r"""CASE WHEN left({0}, 1) IN ('=', '+', '-', '@', E'\t', E'\r')
    THEN '''' || {0} ELSE nullif({0}, '') END"""
FOR_CSV = dict.fromkeys(LISTS, _JOINED) | {
    Format.TEXT: _NO_FORMULA.format("{0}::text"),
    Format.TEXTS: _NO_FORMULA.format(_JOINED),
    Format.COUNTRY: "nullif({0}, '')",
    Format.FLAG: "{0}::text",
}


def csv_chunks(table: Table, rows: Rows) -> Iterator[str]:
    yield ",".join(table.names) + "\r\n"
    lines = csv_lines(rows, [FOR_CSV.get(column.format, "{0}") for column in table.columns])
    for batch in batches(lines, ROWS_AT_A_TIME):
        yield b"\r\n".join([*batch, b""]).decode()


def _cells(table: Table, rows: Rows) -> Iterator[list[Any]]:
    lists = [place for place, column in enumerate(table.columns) if column.format in LISTS]
    for row in rows.iterator(ROWS_AT_A_TIME):
        cells = list(row)
        for place in lists:
            if cells[place] is not None:
                cells[place] = ";".join(map(str, cells[place]))
        yield cells


def write_xlsx(table: Table, rows: Rows, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    if rows.count() > MOST_XLSX_ROWS:
        raise Refusal(f"A spreadsheet holds {MOST_XLSX_ROWS:,} rows at most. Use CSV.")
    with Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet(table.name)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(table.columns) - 1, 18)
        sheet.write_row(0, 0, table.names, workbook.add_format({"bold": True}))
        for number, row in enumerate(_cells(table, rows), 1):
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
