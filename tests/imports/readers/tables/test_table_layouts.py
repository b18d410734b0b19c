"""What each kind of table gives."""

from datetime import date
from pathlib import Path

import pytest

from apps.imports.records import JournalRank, Reference
from apps.imports.resolve.places import country_at
from tests.imports.readers.samples import records
from tests.imports.readers.tables.table_samples import (
    DELFT,
    DIMENSIONS,
    LAGOS,
    LENS,
    OPENALEX,
    SCIMAGO,
    SCOPUS,
    TEMPLATE,
    WOS,
    delimited,
    grid,
    one,
    workbook,
)


def names(record):
    return [(mention.family, mention.given) for mention in record.mentions]


def countries(record):
    """Each author's."""
    codes = [country_at(address, record.database) for address in record.addresses]
    return [
        list(mention.countries or dict.fromkeys(codes[place] for place in mention.addresses))
        for mention in record.mentions
    ]


def test_scopus_fields():
    record = one(SCOPUS)
    assert (record.database, record.source_id) == ("scopus", "2-s2.0-85000000001")
    assert (record.doi, record.pmid, record.issns) == ("10.5555/kite.1", "123456", ("00123455",))
    assert (record.types, record.times_cited, record.funders) == (("article",), 7, ("Wind Fund",))
    assert [(r.year, r.volume, r.page) for r in record.references] == [(1999, "3", "14")]
    assert names(record) == [("Okoro", "Ada"), ("de Wit", "Jan-Piet")]
    assert [(m.source_id, m.corresponding, m.email) for m in record.mentions] == [
        ("57000000001", False, ""),
        ("57000000002", True, "jp@example.org"),
    ]
    assert [address.institution for address in record.addresses] == [
        "Delta University",
        "Polder Institute",
    ]


@pytest.mark.parametrize(
    "authors",
    [
        "Okoro, É., Jr., de Wit, J.-P.",
        "Okoro É., Jr., de Wit J.-P.",
        "Okoro É.; de Wit J.-P.",
        "Okoro, É.; de Wit, J.-P.",
    ],
)
def test_every_scopus_name_style(authors):
    record = one(SCOPUS | {"Authors": authors, "Author(s) ID": "57001;57002;"}, "Author full names")
    assert names(record) == [("Okoro", "É."), ("de Wit", "J.-P.")]
    assert [mention.source_id for mention in record.mentions] == ["57001", "57002"]


@pytest.mark.parametrize("without", ["", "Affiliations"])
def test_a_scopus_author_keeps_every_address(without):
    atlanta, tbilisi = "Georgia Tech, Atlanta, Georgia, United States", "Kite Lab, Tbilisi, Georgia"
    paper = SCOPUS | {
        "Affiliations": f"{atlanta}; {tbilisi}; {DELFT}",
        "Authors with affiliations": f"Okoro, Ada, {atlanta}; de Wit J., {tbilisi}, {DELFT}",
    }
    assert countries(one(paper, without)) == [["US"], ["GE", "NL"]]


def test_a_scopus_address_that_ends_another_is_not_given_to_its_authors():
    short = LAGOS.partition(", ")[2]
    paper = {
        "Affiliations": f"{short}; {LAGOS}",
        "Authors with affiliations": f"Okoro A., {LAGOS}; de Wit J.-P., {short}",
    }
    assert [mention.addresses for mention in one(SCOPUS | paper).mentions] == [(1,), (0,)]


def test_a_group_among_scopus_addresses_does_not_move_the_others():
    entries = f"Kite Group; Okoro A., {LAGOS}; de Wit J.-P., {DELFT}"
    assert countries(one(SCOPUS | {"Authors with affiliations": entries})) == [["NG"], ["NL"]]


def test_scopus_funding_text_that_runs_into_unnamed_cells():
    header, row = grid(SCOPUS)
    place = header.index("References")
    rows = [header, [*row[:place], "More thanks.", *row[place:]], row]
    assert records(delimited(rows)) == records(workbook(rows)) == [one(SCOPUS)] * 2


def test_scopus_placeholders():
    blanks = {"Authors": "[No author name available]", "Abstract": "[No abstract available]"}
    record = one(SCOPUS | blanks | {"Author full names": "", "Cited by": ""})
    assert (record.mentions, record.abstract, record.times_cited) == ((), "", 0)
    assert one(SCOPUS, "Cited by").times_cited is None
    assert one(SCOPUS | {"Cited by": "Open Access"}).times_cited is None


@pytest.mark.parametrize(
    "paper",
    [
        SCOPUS | {"Document Type": "Retracted"},
        LENS | {"Title": "RETRACTED ARTICLE: Kites"},
        OPENALEX | {"is_retracted": "TRUE"},
        TEMPLATE | {"Retracted": "yes"},
    ],
)
def test_retraction(paper):
    assert one(paper).retracted


def test_web_of_science_excel_with_early_access_and_a_new_column():
    paper = {
        "Author Full Names": WOS["AF"],
        "Article Title": "Kites",
        "Addresses": WOS["C1"],
        "Publication Year": "",
        "Early Access Date": "JAN 2021",
        "Pubmed Id": "123456",
        "Kite Score": "3",
        "UT (Unique WOS ID)": WOS["UT"],
    }
    [record] = records(workbook(grid(paper)))
    assert (record.database, record.year, record.pmid) == ("wos", 2021, "123456")
    assert countries(record) == [["NG"], ["NG", "NL"]]


def test_openalex_keeps_empty_slots_and_drops_placeholder_ids():
    record = one(OPENALEX)
    assert countries(record) == [["NA"], [], ["NL"]]
    assert [mention.source_id for mention in record.mentions] == ["https://openalex.org/A1", "", ""]
    assert [mention.addresses for mention in record.mentions] == [(0,), (), (1,)]
    assert (record.types, record.retracted) == (("book chapter",), False)
    assert record.references[1] == Reference("https://openalex.org/W3")


def test_openalex_lists_of_another_length_belong_to_the_paper():
    paper = {
        "Work ID": "W1",
        "Title": "Kites",
        "Author": "Ada Okoro|Kiran Rao|Jan de Wit",
        "Year": "2020",
        "Country": "Nigeria|NL",
        "Institution": "Delta University|Polder Institute",
        "Citation count": "7",
    }
    record = one(paper)
    assert (record.source_id, record.times_cited) == ("https://openalex.org/W1", 7)
    assert countries(record) == [[], [], []]
    assert {address.country for address in record.addresses} == {"", "NG", "NL"}
    assert countries(one(paper | {"Country": "NA"})) == [["NA"]] * 3


def test_dimensions_brackets_and_notice():
    notice = ["About the data: Exported on Mar 04, 2024. Criteria: kites"]
    first, second = records(delimited([notice, *grid(DIMENSIONS)] * 2))
    assert countries(first) == [["NG", "NA"], ["NL"]]
    assert first.exported_on == second.exported_on == date(2024, 3, 4)


def test_dimensions_organisations_place_an_address_that_names_no_country():
    paper = DIMENSIONS | {
        "Authors (Raw Affiliation)": "Okoro, Ada (Wind Lab (East, Lagos); de Wit, Jan ()",
        "Authors Affiliations": "Okoro, Ada (Delta University); de Wit, Jan (Polder Institute)",
        "Research Organizations - standardized": "Polder Institute; Delta University",
        "Country of standardized research organization": "Netherlands; Nigeria",
    }
    assert countries(one(paper)) == [["NG"], ["NL"]]


def test_a_long_dimensions_byline_has_given_names_first_and_no_addresses():
    record = one(DIMENSIONS | {"Authors": "Ada Okoro; Jan de Wit", "Authors (Raw Affiliation)": ""})
    assert (names(record), record.addresses) == ([("Okoro", "Ada"), ("de Wit", "Jan")], ())


def test_lens_has_references_by_id_and_no_countries():
    record = one(LENS)
    assert (record.database, record.types, record.addresses) == ("lens", ("article",), ())
    assert names(record) == [("Okoro", "Ada N."), ("de Wit", "Jan")]
    assert record.references[0] == Reference("000-111-222-333-555")


def test_lens_in_portuguese():
    translated = {
        "Title": "Título",
        "Publication Year": "Ano de Publicação",
        "Author/s": "Autor/es",
    }
    assert one({translated.get(name, name): cell for name, cell in LENS.items()}) == one(LENS)


def test_scimago():
    expected = JournalRank("Kites of Malmö", ("00123455",), 2021, 1.25, 2)
    assert one(SCIMAGO) == one(SCIMAGO | {"SJR": "1.25"}) == expected
    unranked = one(SCIMAGO | {"SJR": "", "SJR Best Quartile": "-"})
    assert (unranked.sjr, unranked.quartile) == (None, None)
    assert "decimal comma" in one(SCIMAGO | {"SJR": "1250"}).reason


def test_the_published_template():
    first, second = records((Path(__file__).parents[4] / "docs/formats/template.csv").read_bytes())
    assert (first.database, first.page, first.keywords) == ("other", "101", ("kites", "wind"))
    assert countries(first) == [["NG"], ["NL", "BE"]]
    assert countries(second) == [["IN"], ["NG"]]
    assert [(r.dois, r.year) for r in second.references] == [((first.doi,), None), ((), 1999)]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("NA; Netherlands | CA", [["NA"], ["NL", "CA"]]),
        ("NA", [["NA"], ["NA"]]),
        ("; Korea, Republic of", [[], ["KR"]]),
        ("India; Nepal; Peru", [[], []]),
        ("India, Nepal", [[], []]),
    ],
)
def test_template_countries(cell, expected):
    assert countries(one(TEMPLATE | {"Countries": cell})) == expected


@pytest.mark.parametrize(
    ("cell", "families"),
    [
        ("Okoro, Ada", ["Okoro"]),
        ("de Wit, Jan Piet", ["de Wit"]),
        ("Okoro, A., Rao, K., & de Wit, J. P.", ["Okoro", "Rao", "de Wit"]),
        ("Ada Okoro and Kiran Rao", ["Okoro", "Rao"]),
        ("Okoro A, Rao K", ["Okoro", "Rao"]),
        ("Garcia Lopez, Maria Jose;", ["Garcia Lopez"]),
    ],
)
def test_template_authors(cell, families):
    assert [family for family, _ in names(one(TEMPLATE | {"Authors": cell}))] == families


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Authors": "Ada Okoro, Kiran Rao"}, "semicolon"),
        ({"Countries": "Nigerria"}, "Nigerria"),
        ({"Title": "Total", "Authors": "", "Year": ""}, "a total"),
    ],
)
def test_the_template_does_not_guess(cells, cause):
    assert cause in one(TEMPLATE | cells).reason


def test_template_references_in_apa_style():
    [cited] = one(TEMPLATE | {"References": "Rao, K. (1999). On string. J Kites, 3."}).references
    assert (cited.author, cited.year, cited.title) == ("Rao, K.", 1999, "On string")


def test_publish_or_perish():
    paper = {"Cites": "7", "Authors": "Ada Okoro, JP de Wit…", "Title": "Kites", "Year": "0"}
    record = one(paper | {"Source": "Journal of Kites", "StartPage": "101"})
    assert names(record) == [("Okoro", "Ada"), ("de Wit", "J. P.")]
    assert (record.times_cited, record.year, record.page) == (7, None, "101")
    assert record.venue == "Journal of Kites"


def test_two_corresponding_authors_with_no_space_between():
    contacts = f"Okoro, AN (corresponding author), {LAGOS}.;de Wit, JP (reprint author), {DELFT}."
    record = one(WOS | {"RP": contacts, "C1": ""})
    assert [mention.corresponding for mention in record.mentions] == [True, True]
    assert countries(record) == [["NG"], ["NL"]]


def test_numbers_with_an_exponent():
    assert one(LENS | {"Citing Works Count": "1.20E+02"}).times_cited == 120
    rounded = one(SCOPUS | {"Authors": "Rao K.", "Author(s) ID": "5.72E+10"}, "Author full names")
    assert rounded.mentions[0].source_id == ""


def test_older_scopus_funding_details():
    record = one(SCOPUS | {"Funding Details": "2012/07/B/ ST6; 3M Trust; Wind Fund, WF: W-1, W-2"})
    assert record.funders == ("3M Trust", "Wind Fund")
