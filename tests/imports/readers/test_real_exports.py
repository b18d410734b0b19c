import json
import zipfile
from collections import Counter

import pytest

from apps.imports.readers import read
from apps.imports.records import Record
from apps.regions.addresses import country_of, ending_of
from tests.imports.readers.samples import records
from tests.shared import SHARED, real_exports

FORMER_STATES = {"USSR", "YUGOSLAVIA", "CZECHOSLOVAKIA", "NETH ANTILLES"}


def sample(name):
    return records((SHARED / "formats" / name).read_bytes())


def countries(record):
    if record.database == "openalex":
        return {code for mention in record.mentions for code in mention.countries}
    codes = {country_of(address.text) for address in record.addresses} - {""}
    return {"CN" if code in ("HK", "MO") else code for code in codes}


@real_exports
@pytest.mark.parametrize("folder", ["wos_plain", "wos_tab", "openalex_json", "openalex_jsonl"])
def test_samples_give_their_known_counts(folder):
    answers = json.loads((SHARED / "formats" / "expected.json").read_bytes())["files"]
    for path in (SHARED / "formats" / folder).iterdir():
        name = f"{folder}/{path.name}"
        expected = answers[name] | answers[name].get("with_corresponding_address", {})
        found = sample(name)
        papers = Counter(code for record in found for code in countries(record))
        counts = {
            "records": len(found),
            "authorships": sum(len(record.mentions) for record in found),
            "distinct_dois": len({record.doi for record in found} - {""}),
            "year_min": min(record.year for record in found),
            "records_with_country": sum(bool(countries(record)) for record in found),
            "top_countries": {code: papers[code] for code in expected["top_countries"]},
        }
        assert counts == {key: expected[key] for key in counts}, name


@real_exports
def test_tagged_and_tab_exports_of_one_search_are_equal():
    expected = sample("wos_plain/wosfile_2014.txt")
    assert sample("wos_tab/wosfile_utf8.txt") == sample("wos_tab/wosfile_utf16.txt") == expected


@real_exports
@pytest.mark.parametrize(
    ("corpus", "papers"),
    [("capture-recapture", 5022), ("infoscience", 8140), ("tropmed-belgium", 2338)],
)
def test_corpora_load_whole_and_only_former_states_lack_a_country(corpus, papers):
    ids, addresses = set(), set()
    with zipfile.ZipFile(SHARED / "corpora" / f"wos-{corpus}.zip") as archive:
        for name in archive.namelist():
            with archive.open(name) as file:
                for _, record in read(file).items:
                    assert isinstance(record, Record)
                    ids.add(record.source_id)
                    addresses.update(address.text for address in record.addresses)
    assert len(ids) == papers
    assert {ending_of(text).upper() for text in addresses if not country_of(text)} <= FORMER_STATES
