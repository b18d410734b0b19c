import pytest

from apps.imports.records import Reference
from tests.imports.readers.tagged.samples import (
    AMINER_COMPACT,
    AMINER_LONG_TAGS,
    AMINER_SPACED,
    MEDLINE,
    first,
    items,
    people,
)


def test_medline():
    record = first(MEDLINE)
    assert (record.database, record.source_id, record.pmid) == ("pubmed", "123456", "123456")
    assert (record.title, record.doi) == ("Kites over the delta", "10.5555/kite.4")
    assert (record.year, record.page, record.language) == (2021, "101", "ja")
    assert (record.types, record.retracted) == (("article", "retracted publication"), True)
    assert (record.keywords, record.generated_keywords) == (("kites",), ("Wind",))
    assert record.funders == ("Wind Fund",)


def test_addresses_and_ids_belong_to_the_name_above():
    record = first(MEDLINE)
    assert people(record) == [("Okoro", "Ada N.", ["NG", "BR"]), ("de Wit", "Jan", ["US"])]
    assert [(one.email, one.orcid) for one in record.mentions] == [
        ("boss@example.org", ""),
        ("", "0000-0001-2345-6789"),
    ]
    assert [one.institution for one in record.addresses[:2]] == [
        "Delta University",
        "Kite Institute",
    ]
    assert record.addresses[-1].text == "Group Office, Oslo, Norway"


def test_a_list_of_everyones_addresses_is_the_papers():
    shared = "AD  - Delta University, Nigeria; Lake University, Canada. rao@example.org\n"
    record = first(
        f"PMID- 1\nTI  - Kites.\nAU  - Okoro AN\n{shared}AU  - Rao K Jr\n{shared}SO  - J."
    )
    assert people(record) == [("Okoro", "A. N.", []), ("Rao", "K.", [])]
    assert len(record.addresses) == 2
    assert [one.email for one in record.mentions] == ["", "rao@example.org"]


def test_a_medline_record_without_its_pmid_is_rejected():
    _, (line, rejection), _ = items(MEDLINE + MEDLINE.partition("\n")[2] + MEDLINE)
    assert line == MEDLINE.count("\n") + 1
    assert "no PMID" in rejection.reason


@pytest.mark.parametrize("text", [AMINER_COMPACT, AMINER_SPACED, AMINER_LONG_TAGS])
def test_aminer_variants(text):
    record = first(text)
    assert (record.database, record.source_id, record.times_cited) == ("aminer", "7", None)
    assert (record.title, record.year) == ("Kites over the delta", 2004)
    assert (record.venue, record.abstract) == ("Kite Computing", "We flew kites.")
    assert [one.family for one in record.mentions] == ["Okoro", "de Wit"]
    assert record.references == (Reference("8"), Reference("9"))


def test_aminer_empty_fields():
    line, record = items(AMINER_COMPACT)[1]
    assert (line, record.title, record.mentions, record.references) == (11, "String", (), ())


def test_aminer_addresses_follow_the_authors_order():
    assert people(first(AMINER_SPACED)) == [("Okoro", "Ada", []), ("de Wit", "Jan", ["NL"])]


def test_aminer_citation_count():
    assert first(AMINER_LONG_TAGS.replace("#citation-1", "#citation12")).times_cited == 12
