"""Tables as CSV and XLSX. Users' text stays text: no cell is ever a formula."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import IO, Any

from apps.corpus.bulk import batches
from apps.runs.tables import Format, Rows, Table
from apps.science.errors import Refusal

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
MOST_XLSX_ROWS = 1_048_575
ROWS_AT_A_TIME = 2000
# Without it Excel reads UTF-8 as a Windows code page.
BYTE_ORDER_MARK = "\ufeff"


def _joined(items: list[Any]) -> str:
    return ";".join(map(str, items))


def _no_formula(text: str) -> str:
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text


Conversions = dict[Format, Callable[[Any], Any]]
FOR_XLSX: Conversions = dict.fromkeys((Format.TEXTS, Format.LABELS, Format.COUNTRIES), _joined)
FOR_CSV: Conversions = FOR_XLSX | {
    Format.TEXT: _no_formula,
    Format.TEXTS: lambda texts: _no_formula(_joined(texts)),
    Format.FLAG: lambda flag: "true" if flag else "false",
}


def _cells(table: Table, rows: Rows, conversions: Conversions) -> Iterator[list[Any]]:
    formats = enumerate(column.format for column in table.columns)
    converted = [(place, conversions[each]) for place, each in formats if each in conversions]
    for row in rows.iterator(ROWS_AT_A_TIME):
        cells = list(row)
        for place, convert in converted:
            if cells[place] is not None:
                cells[place] = convert(cells[place])
        yield cells


def _csv_text(rows: Iterable[Sequence[Any]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def csv_chunks(table: Table, rows: Rows) -> Iterator[str]:
    yield _csv_text([table.names])
    yield from map(_csv_text, batches(_cells(table, rows, FOR_CSV), ROWS_AT_A_TIME))


def write_xlsx(table: Table, rows: Rows, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    if rows.count() > MOST_XLSX_ROWS:
        raise Refusal(f"A spreadsheet holds {MOST_XLSX_ROWS:,} rows at most. Use CSV.")
    with Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet(table.name)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(table.columns) - 1, 18)
        sheet.write_row(0, 0, table.names, workbook.add_format({"bold": True}))
        for number, row in enumerate(_cells(table, rows, FOR_XLSX), 1):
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
