from datetime import date

import pytest

from apps.imports.readers import UnreadableFile, text
from apps.imports.records import Address, Mention, Record, Reference, Rejection
from tests.imports.readers.samples import PAPER, items, records, tab, tagged

SHORT = {"TI": "Tails", "UT": "WOS:2"}
layouts = pytest.mark.parametrize("layout", [tagged, tab])


@layouts
def test_every_field_is_read(layout):
    assert records(layout(PAPER | {"ZZ": "a new tag"})) == [
        Record(
            database="wos",
            source_id="WOS:000000000000001",
            doi="10.5555/kite.1",
            title="Kites over the delta",
            year=2020,
            types=("article", "early access"),
            language="en",
            venue="JOURNAL OF KITES",
            venue_abbreviation="J KITES",
            issns=("0012345X", "12345678"),
            volume="9",
            issue="2",
            page="101",
            article_number="e77",
            abstract="We flew kites in Malmö.",
            keywords=("kites", "wind"),
            generated_keywords=("LIFT", "DRAG"),
            funders=("Wind Fund", "Kite Trust"),
            times_cited=7,
            exported_on=date(2024, 5, 6),
            mentions=(
                Mention(
                    "Okoro",
                    "Ada N.",
                    orcid="0000-0001-2345-678X",
                    email="a.okoro@example.org",
                    addresses=(0,),
                    corresponding=True,
                ),
                Mention("de Wit", "Jan-Piet", researcher_id="A-1234-2010", addresses=(0, 1)),
            ),
            addresses=(
                Address("Delta Univ, Dept Wind, Lagos, Nigeria", institution="Delta Univ"),
                Address("Polder Inst, Delft, Netherlands", institution="Polder Inst"),
            ),
            references=(
                Reference(
                    "", ("10.5555/(sici)1<14::aid>3.0.co;2-x",), "Rao K", 1999, "J KITES", "3", "14"
                ),
                Reference(year=2001, venue="STRING HDB"),
            ),
        )
    ]


@pytest.mark.parametrize(
    ("change", "field", "expected"),
    [
        ({"PY": "", "EY": "2018", "EA": "JAN 2019"}, "year", 2018),
        ({"PY": "", "EA": "JAN 2019"}, "year", 2019),
        ({"PY": "2,020"}, "year", 2020),
        ({"TI": "Kites\x07\xa0fly"}, "title", "Kites fly"),
        ({"PY": "9999"}, "year", None),
        ({"TC": "9999999999"}, "times_cited", None),
        ({"TC": "1,204"}, "times_cited", 1204),
        ({"DA": "01/02/2024"}, "exported_on", None),
        ({"DI": "https://doi.org/10.5555%2FAB."}, "doi", "10.5555/ab"),
        ({"UT": "ISI:000000000000001"}, "source_id", "WOS:000000000000001"),
        ({"DT": "Article; Retracted Publication"}, "retracted", True),
        ({"DT": "Retraction"}, "retracted", False),
        ({"AB": "P@10 rose. E-mail: a@example.org"}, "abstract", "P@10 rose"),
        ({"TI": "Kites over\n   the sea"}, "title", "Kites over the sea"),
    ],
)
def test_awkward_values(change, field, expected):
    assert getattr(records(tagged(PAPER | change))[0], field) == expected


def test_wrapped_addresses_and_id_lists_are_joined():
    wrapped = (
        tagged(PAPER)
        .replace("Inst, Delft", "Inst,\n   Delft")
        .replace(" Wit, J./", "\n   Wit, J./")
    )
    assert records(wrapped) == records(tagged(PAPER))


@layouts
@pytest.mark.parametrize("joint", ["", "\ufeff", "\n\n\ufeff"])
def test_joined_exports(layout, joint):
    found = records(layout(PAPER) + joint + layout(SHORT))
    assert [record.title for record in found] == ["Kites over the delta", "Tails"]


@pytest.mark.parametrize("block", [7, 64, 1 << 18])
def test_bad_tagged_records_are_rejected_at_their_lines(monkeypatch, block):
    monkeypatch.setattr(text, "BLOCK_BYTES", block)
    lines = [
        "FN x", "VR 1.0",
        "PT J", "TI No end",
        "PT J", "TI Sound", "ER", "",
        "TI No start", "ER",
        "PT J", "PY 2020", "ER",
        "PT J", "TI One", "TI Two", "ER",
        "PT J", "TI Sound", "ER", "EF",
    ]  # fmt: skip
    assert items("\r\n".join(lines)) == [
        (3, Rejection("the record has no closing ER line")),
        (5, Record("wos", title="Sound")),
        (9, Rejection("the record has no opening PT line")),
        (11, Rejection("the record has no title and no id")),
        (14, Rejection("the record has two TI fields, so two may have run together")),
        (18, Record("wos", title="Sound")),
    ]


def test_a_tagged_file_cut_anywhere_is_refused():
    whole = tagged(SHORT, SHORT)
    for end in range(whole.index("PT J"), len(whole)):
        with pytest.raises(UnreadableFile, match="cut short"):
            items(whole[:end])


def test_a_tab_file_cut_inside_a_row_is_refused():
    with pytest.raises(UnreadableFile, match=r"cut short \(line 3"):
        items(tab(PAPER, PAPER)[:-60])


@pytest.mark.parametrize("damage", ["Kites\tover", "Kites\t\tover"])
def test_a_shifted_row_is_rejected_alone(damage):
    content = tab(PAPER | {"TI": damage, "DA": ""}, PAPER).replace("\t\n", "\n")
    (line, bad), (_, good) = items(content)
    assert line == 2
    assert "cells, but the header has 29" in bad.reason
    assert good.year == 2020


def test_quotation_marks_are_text_unless_a_spreadsheet_added_them():
    titles = ['"Tails"', '"Tails', '"Tails, ""long"""']
    found = records(tab(*(SHORT | {"TI": title} for title in titles)))
    assert [record.title for record in found] == ['"Tails"', '"Tails', 'Tails, "long"']


def test_a_title_and_blank_rows_around_the_table_are_skipped():
    assert items(f"My search\n\n{tab(SHORT)}\t\t\n") == [(4, *records(tab(SHORT)))]
