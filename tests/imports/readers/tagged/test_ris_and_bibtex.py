from datetime import date

import pytest

from apps.imports.readers import UnreadableFile
from apps.imports.records import Record, Reference
from tests.imports.readers.tagged.samples import (
    BIBTEX,
    OVID,
    SCOPUS_BIBTEX,
    SCOPUS_RIS,
    WOS_BIBTEX,
    WOS_RIS,
    first,
    items,
    people,
)


@pytest.mark.parametrize("text", [WOS_BIBTEX, WOS_RIS], ids=["bibtex", "ris"])
def test_web_of_science(text):
    record = first(text)
    assert (record.database, record.source_id) == ("wos", "WOS:000000000000001")
    assert (record.title, record.doi) == ('Kites & "strings" over the delta', "10.5555/kite_1")
    assert (record.year, record.volume, record.issue, record.page) == (2020, "9", "2", "101")
    assert (record.keywords, record.generated_keywords) == (("kites", "wind"), ("LIFT",))
    assert (record.funders, record.times_cited) == (("Wind Fund", "Kite Trust"), 7)


def test_wrapped_names_keep_their_own_addresses_and_not_the_publishers():
    record = first(WOS_BIBTEX)
    assert people(record) == [
        ("Okoro", "Ada N.", ["NG"]),
        ("de Wit", "Jan-Piet", ["NG", "NL"]),
        ("Rao", "Kiran", ["US"]),
    ]
    institutions = [address.institution for address in record.addresses]
    assert institutions == ["Delta Univ", "Polder Inst", "Georgia Wind Inst"]
    okoro, _, rao = record.mentions
    assert (okoro.corresponding, okoro.email) == (True, "a_okoro@example.org")
    assert (okoro.orcid, rao.orcid) == ("0000-0001-2345-678X", "0000-0001-2345-6789")
    assert [(one.page, one.dois) for one in record.references] == [
        ("14", ()),
        ("2", ("10.5555/s.2",)),
    ]
    assert record.retracted


def test_addresses_that_name_nobody_stay_with_the_paper():
    record = first(WOS_RIS)
    assert people(record) == [("Okoro", "A. N.", []), ("de Wit", "J. P.", [])]
    assert len(record.addresses) == 2


def test_early_access_gives_the_year():
    assert first(WOS_BIBTEX.replace("Year = {2020}", "EarlyAccessDate = {MAY 2019}")).year == 2019
    assert first(WOS_RIS.replace("PY  - 2020", "C6  - MAY 2019")).year == 2019


@pytest.mark.parametrize("text", [SCOPUS_BIBTEX, SCOPUS_RIS], ids=["bibtex", "ris"])
def test_scopus(text):
    record = first(text)
    assert (record.database, record.source_id) == ("scopus", "2-s2.0-85000000001")
    assert (record.title, record.types) == ("Kites at $5 and 100% wind", ("review",))
    assert (record.times_cited, record.exported_on) == (52, date(2024, 3, 3))
    assert record.funders == ("Wind Fund", "Kite Trust")
    assert [(one.institution, one.country) for one in record.addresses] == [
        ("Delta University", "NG"),
        ("Kite Institute", "GE"),
    ]
    assert [(one.corresponding, one.email) for one in record.mentions] == [
        (False, ""),
        (True, "nb@example.org"),
    ]
    assert record.references == (
        Reference("", (), "Rao K.", 1999, "J. Kites", "3", "14", "Lift, drag and string"),
    )


def test_a_remark_is_not_a_citation_count():
    assert first(SCOPUS_BIBTEX.replace("; Cited by: 52", "")).times_cited is None


def test_ovid_with_text_between_records_and_an_empty_tag():
    (line, record), (next_line, again) = items(OVID * 2)
    assert (line, next_line, again) == (2, 22, record)
    assert (record.database, record.source_id, record.doi) == ("other", "", "10.5555/kite.3")
    assert (record.title, record.year, record.volume, record.page) == (
        "Fear of kites",
        2019,
        "",
        "",
    )
    assert people(record) == [("Okoro", "Ada", []), ("Rao", "Kiran", ["CA"])]
    assert record.mentions[1].orcid == "0000-0001-2345-6789"
    assert record.references == (
        Reference("", ("10.5555/s.2",), "Lund, PA", 2001, title="On string"),
    )


def test_generic_ris():
    record = first(
        "TY  - CHAP\nID  - 4\nZZ  - new\nAU  - Ada Okoro\nTI  - Kites\n  and wind\n"
        "SN  - 978-0-1234-5678-9\nAD  - Delta University, Nigeria. ada@example.org\nER  - \n"
    )
    assert (record.title, record.types) == ("Kites and wind", ("book chapter",))
    assert (record.source_id, record.issns) == ("", ())
    assert people(record) == [("Okoro", "Ada", ["NG"])]
    assert record.mentions[0].email == "ada@example.org"


def test_generic_bibtex():
    (line, record), (next_line, bare) = items(BIBTEX)
    assert (line, next_line) == (3, 12)
    assert (record.database, record.source_id, record.addresses) == ("other", "", ())
    assert record.title == "Kites over 5% of Malmö & the sea"
    assert (record.venue, record.year, record.page) == ("Journal of Kites Letters", 2018, "7")
    assert people(record) == [("Müller", "Jörg", []), ("de Wit", "Jan", [])]
    assert record.keywords == ("kites", "wind")
    assert (bare.title, bare.year, bare.mentions) == ("A page with no author", None, ())


def test_latex_commands_beside_bare_signs():
    title = r"Gar\c{c}on {\o}l, $\alpha$ and \textit{Na\"{\i}ve} at 5% & more"
    record = first(f"@misc{{a, title = {{{title}}}}}")
    assert record.title == "Garçon øl, \u03b1 and Naïve at 5% & more"


@pytest.mark.parametrize(
    ("bad", "good", "reason"),
    [
        ("TY  - JOUR\nTI  - Kites\n", WOS_RIS, "no closing ER"),
        ("TI  - Kites\nER  -\n", WOS_RIS, "no opening TY"),
        ("TY  - JOUR\nPY  - 2020\nER  -\n", WOS_RIS, "no title"),
        ("@misc{a, title = {Ki{tes}, year = {2020}}\n", WOS_BIBTEX, "unpaired brace"),
        ("@misc{a, title = {Kites} year = {2020}}\n", WOS_BIBTEX, "runs into the next"),
        ("misc{a, title = {Kites},\n title = {Kites}}\n", WOS_BIBTEX, "outside any entry"),
        (f"@misc{{a, title = {'{' * 101}x{'}' * 101}}}\n", WOS_BIBTEX, "100 levels"),
    ],
)
def test_a_bad_record_costs_only_itself(bad, good, reason):
    (_, before), (line, rejection), (_, after) = items(good + bad + good)
    assert isinstance(before, Record)
    assert before == after
    assert line == len(good.splitlines()) + 1
    assert reason in rejection.reason


def test_lines_are_counted_through_a_large_file():
    lines = [line for line, _ in items(WOS_BIBTEX * 600)]
    assert lines == [2 + copy * WOS_BIBTEX.count("\n") for copy in range(600)]


def test_abbreviations_cannot_multiply():
    text = '@string{a = "kite"}\n' + "@string{a = a # a}\n" * 60
    with pytest.raises(UnreadableFile, match="@string on line 9"):
        items(text)
