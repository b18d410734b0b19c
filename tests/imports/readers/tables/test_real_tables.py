import json
import zipfile
from collections import Counter

import pytest

from apps.imports.readers.names import fold
from apps.imports.resolve.places import WITHIN_CHINA, country_at
from tests.imports.readers.samples import records
from tests.imports.readers.test_real_exports import sample
from tests.shared import SHARED, real_exports

AGREED = (
    "doi", "pmid", "year", "types", "language", "venue", "issns", "volume", "page", "keywords",
    "generated_keywords", "funders", "times_cited", "mentions",
)  # fmt: skip


def answers():
    return json.loads((SHARED / "formats" / "expected.json").read_bytes())["files"]


def countries(record, merged=WITHIN_CHINA):
    codes = {country_at(address, record.database) for address in record.addresses}
    codes.update(*(mention.countries for mention in record.mentions))
    return {merged.get(code, code) for code in codes if code}


@real_exports
@pytest.mark.parametrize(
    "folder", ["scopus_csv", "wos_excel", "openalex_csv", "dimensions", "lens_csv"]
)
def test_samples_give_their_known_counts(folder):
    for path in (SHARED / "formats" / folder).iterdir():
        name = f"{folder}/{path.name}"
        expected, found = answers()[name], sample(name)
        papers = Counter(code for record in found for code in countries(record))
        counts = {
            "records": len(found),
            "authorships": sum(len(record.mentions) for record in found),
            "distinct_dois": len({record.doi for record in found} - {""}),
            "year_min": min(record.year for record in found),
            "records_with_country": sum(bool(countries(record)) for record in found),
            "top_countries": {code: papers[code] for code in expected["top_countries"] or papers}
            or None,
        }
        known = counts.keys() & expected.keys()
        assert {key: counts[key] for key in known} == {key: expected[key] for key in known}, name


@real_exports
def test_scimago_sample():
    name = "scimago/dentistry_2018.csv"
    expected, found = answers()[name], sample(name)
    quartiles = Counter(f"Q{rank.quartile}" if rank.quartile else "-" for rank in found)
    assert quartiles == expected["quartiles"]
    assert {rank.year for rank in found} == {expected["year"]}
    assert len({issn for rank in found for issn in rank.issns}) == expected["distinct_issns"]
    assert sum(rank.sjr is None for rank in found) == expected["without_sjr"]


@real_exports
def test_the_scopus_corpus():
    with zipfile.ZipFile(SHARED / "corpora" / "scopus-blended-learning.zip") as archive:
        found = records(archive.read(archive.namelist()[0]))
    papers = Counter(code for record in found for code in countries(record, merged={}))
    assert len({record.source_id for record in found}) == 2551
    assert papers.most_common(3) == [("CN", 441), ("US", 218), ("ES", 180)]


@real_exports
def test_web_of_science_excel_agrees_with_bibtex():
    def shared(record):
        # The two exports differ in their quotation marks and in some venues' abbreviations.
        texts = fold(record.title), fold(record.abstract)
        return *texts, countries(record), [getattr(record, name) for name in AGREED]

    excel, bibtex = (
        {record.source_id: shared(record) for record in sample(name)}
        for name in ("wos_excel/descola.xls", "wos_bibtex/descola.bib")
    )
    assert excel == bibtex
