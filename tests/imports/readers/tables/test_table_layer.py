"""What holds for a table of any kind: re-saving, bad rows and damage."""

import csv
import io
import random
import zipfile

import msgspec
import pytest

from apps.imports.readers import UnreadableFile
from apps.imports.readers.tables import workbook as workbooks
from apps.imports.records import JournalRank, Record, Rejection
from tests.imports.readers.samples import PAPER, items, records, tab
from tests.imports.readers.tables.table_samples import (
    LENS,
    SCOPUS,
    TABLES,
    TEMPLATE,
    WOS,
    delimited,
    grid,
    one,
    workbook,
)
from tests.imports.readers.test_files import damaged

tables = pytest.mark.parametrize("paper", TABLES.values(), ids=TABLES)
RESAVED = {
    "semicolons": lambda rows: delimited(rows, delimiter=";"),
    "tabs in utf-16": lambda rows: delimited(rows, delimiter="\t").encode("utf-16"),
    "sep line": lambda rows: "sep=;\r\n" + delimited(rows, delimiter=";"),
    "all quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
    "code page": lambda rows: delimited(rows).encode("cp1252"),
    "title above": lambda rows: 'My 5" list, by year\n\n' + delimited(rows),
    "blank rows": lambda rows: delimited([rows[0], [], [""] * len(rows[0]), *rows[1:], [" "]]),
    "capitals": lambda rows: delimited([[name.upper() for name in rows[0]], *rows[1:]]),
    "margins": lambda rows: delimited([["", *row, "", ""] for row in rows]),
    "no last line end": lambda rows: delimited(rows).rstrip(),
    "floats": lambda rows: delimited([[f"{c}.0" if c.isdigit() else c for c in r] for r in rows]),
    "xlsx": lambda rows: workbook([["Notes"]], [["My list"], [], *rows]),
}


@tables
@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_a_resaved_table_equals_the_clean_one(paper, resave):
    clean = one(paper)
    assert isinstance(clean, Record | JournalRank)
    assert records(resave(grid(paper, paper))) == [clean, clean]


def test_a_web_of_science_tab_file_survives_becoming_csv():
    assert [one(WOS)] == records(tab(PAPER)) == records(tab(PAPER | {"VL": "9.0", "TC": "7.0E+00"}))


def test_joined_exports_may_order_their_columns_differently():
    other = dict(reversed(SCOPUS.items()))
    assert records(delimited(grid(SCOPUS) + grid(other))) == [one(SCOPUS)] * 2


@pytest.mark.parametrize("mark", ["We flew", "2020,", "2-s2.0-850"])
def test_a_table_cut_inside_a_row_is_refused(mark):
    text = delimited(grid(SCOPUS, SCOPUS))
    with pytest.raises(UnreadableFile, match=r"cut short.*line 4"):
        items(text[: text.rindex(mark) + len(mark)])


@pytest.mark.parametrize("paper", [SCOPUS, LENS, TEMPLATE])
def test_a_row_with_a_cell_too_many_is_rejected_alone(paper):
    header, row = grid(paper)
    (line, bad), (_, good) = items(delimited([header, [row[0], "stray", *row[1:]], row]))
    assert (line, good) == (2, one(paper))
    assert f"the header has {len(header)}" in bad.reason


def test_the_overflow_of_a_long_cell_is_not_taken_for_a_paper():
    piece = dict.fromkeys(SCOPUS, "") | {"Authors": "Rao K.", "Title": "J Kites"}
    assert "piece of the one above" in one(piece).reason


@pytest.mark.parametrize(
    ("table", "column"),
    [("scopus", "Title"), ("dimensions", "PubYear"), ("lens", "Author/s"), ("template", "Title")],
)
def test_a_missing_column_is_named(table, column):
    with pytest.raises(UnreadableFile, match=f"no “{column}” column"):
        one(TABLES[table], column)


def test_a_workbook_gives_row_numbers_and_every_sheet():
    found = items(workbook([[], [], *grid(LENS)], grid(TEMPLATE)))
    assert found == [(4, one(LENS)), (2, one(TEMPLATE))]


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 1_000_000)
    file = io.BytesIO(workbook(grid(LENS)))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(1_000_000))
    with pytest.raises(UnreadableFile, match="unpacks to over 1 MB"):
        items(file.getvalue())


def test_a_workbook_with_a_far_stray_cell_is_refused():
    with pytest.raises(UnreadableFile, match="stray cells"):
        items(workbook([*grid(LENS), *[[]] * 2000, [*[""] * 16000, "x"]]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook(grid(LENS))[:-40], "cut short"),
        (workbooks.XLS + bytes(600), "damaged"),
        (workbook([["Price", "Amount"]]), "not recognised"),
        (workbook(grid(LENS)[:1]), "no records"),
    ],
    ids=["cut", "xls", "other table", "header alone"],
)
def test_unusable_workbooks_are_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        items(content)


@tables
def test_no_e_mail_address_is_left_in_any_field(paper):
    for column, value in paper.items():
        found = one(paper | {column: f"{value} ada@example.org"})
        for mention in getattr(found, "mentions", ()):
            mention.email = ""
        assert "@" not in repr(found), column


@tables
@pytest.mark.parametrize("save", [lambda rows: delimited(rows).encode(), workbook])
def test_damage_gives_storable_items_or_a_refusal(paper, save):
    chance = random.Random(1)
    content = save(grid(paper, paper))
    survivors = []
    for _ in range(300):
        try:
            found = records(damaged(content, chance))
        except UnreadableFile:
            continue
        survivors += [item for item in found if not isinstance(item, Rejection)]
    assert survivors
    for item in survivors:
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(item), type=type(item)) == item
        assert "\\x00" not in repr(item)
        for mention in getattr(item, "mentions", ()):
            assert max(mention.addresses, default=-1) < len(item.addresses)
