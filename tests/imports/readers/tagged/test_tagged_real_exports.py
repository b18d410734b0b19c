"""The tagged formats against real exports and the counts made of them independently."""

import csv
import io
import json
import zipfile
from collections import Counter

import msgspec
import pytest

from apps.imports.readers import fields, read, scopus_references
from apps.imports.readers.names import fold
from apps.imports.records import Record
from apps.imports.resolve.places import WITHIN_CHINA, country_at
from tests.shared import SHARED, real_exports

FILES = {
    "wos_bibtex/descola.bib": "wos",
    "wos_bibtex/pybibx_wos_m.bib": "wos",
    "wos_ris/descola.ris": "wos",
    "scopus_bibtex/2020_synthesisr.bib": "scopus",
    "scopus_bibtex/2023_pybibx.bib": "scopus",
    "scopus_ris/asreview_scopus.ris": "scopus",
    "pubmed/pybibx_mcda.txt": "pubmed",
    "bibtex/refsplitr_references.bib": "other",
    "ris/ovid_psycinfo.ris": "other",
    "aminer/doc_example_with_affiliations.txt": "aminer",
    "aminer/doc_example_compact.txt": "aminer",
}


def records_in(data):
    found = [item for _, item in read(io.BytesIO(data)).items]
    assert [item for item in found if not isinstance(item, Record)] == []
    return found


def sample(name):
    return records_in((SHARED / "formats" / name).read_bytes())


def countries(record):
    codes = {country_at(address, record.database) for address in record.addresses}
    return {WITHIN_CHINA.get(code, code) for code in codes if code}


@real_exports
@pytest.mark.parametrize("name", FILES)
def test_counts(name):
    expected = json.loads((SHARED / "formats/expected.json").read_text())["files"][name]
    records = sample(name)
    assert len(records) == expected["records"]
    assert sum(len(record.mentions) for record in records) == expected["authorships"]
    assert len({record.doi for record in records} - {""}) == expected["distinct_dois"]
    assert sum(record.year is None for record in records) == expected["records_without_year"]
    assert {record.database for record in records} == {FILES[name]}
    assert any(record.source_id for record in records) == (FILES[name] != "other")
    expected |= expected.get("with_corresponding_address", {})
    if top := expected["top_countries"]:
        papers = Counter(code for record in records for code in countries(record))
        assert dict(sorted(papers.items(), key=lambda pair: (-pair[1], pair[0]))[:3]) == top
        assert (
            sum(bool(countries(record)) for record in records) == expected["records_with_country"]
        )
    for record in records:
        for mention in record.mentions:
            mention.email = ""
        assert not fields.EMAIL.search(msgspec.json.encode(record).decode())


@real_exports
def test_ovid_gives_the_corresponding_authors_countries():
    found = [code for record in sample("ris/ovid_psycinfo.ris") for code in countries(record)]
    assert sorted(found) == ["CA", "CA", "PT"]


@real_exports
@pytest.mark.parametrize(
    "field",
    [
        "doi", "title", "year", "language", "venue", "issns", "volume", "issue", "page",
        "article_number", "funders",
    ],
)  # fmt: skip
def test_web_of_science_bibtex_and_ris_agree(field):
    ris = {record.source_id: record for record in sample("wos_ris/descola.ris")}
    for record in sample("wos_bibtex/descola.bib"):
        other = ris[record.source_id]
        # BibTeX's Number also holds a part number, which RIS leaves out.
        if field != "issue" or other.issue:
            assert getattr(record, field) == getattr(other, field)
        assert countries(record) == countries(other)
        assert fold(record.abstract) == fold(other.abstract)
        assert (
            record.keywords + record.generated_keywords == other.keywords + other.generated_keywords
        )


@real_exports
def test_aminer_corpus():
    with zipfile.ZipFile(SHARED / "corpora/aminer-domains.zip") as archive:
        records = [one for name in archive.namelist() for one in records_in(archive.read(name))]
    ids = {record.source_id for record in records}
    links = {(one.source_id, cited.source_id) for one in records for cited in one.references}
    assert (len(records), len(ids)) == (74_006, 73_565)
    assert sum(cited in ids and cited != citing for citing, cited in links) == 29_076


@real_exports
def test_scopus_references_name_papers_of_the_corpus_by_their_whole_title():
    with zipfile.ZipFile(SHARED / "corpora/scopus-blended-learning.zip") as archive:
        text = archive.read(archive.namelist()[0]).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    titles = {fold(row["Title"]) for row in rows if len(row["Title"]) > 40}
    cited = [one for row in rows for one in scopus_references.parse(row["References"])]
    assert sum(fold(one.title) in titles for one in cited) >= 990
