import io
import json

import pytest

from apps.imports.readers import UnreadableFile, read
from apps.imports.records import Address, Mention, Record, Reference
from tests.imports.readers.samples import WORK, items, json_lines, page, records

SECOND = WORK | {"id": "https://openalex.org/W2", "abstract_inverted_index": {"results": [0]}}
DELTA = {"id": "https://openalex.org/I1", "display_name": "Delta University", "country_code": "NG"}
containers = pytest.mark.parametrize(
    "container",
    [
        json_lines,
        lambda *works: json_lines(*map(page, works)),
        lambda *works: json.dumps(works),
        lambda *works: json.dumps(works, indent=2),
        lambda *works: json.dumps(page(*works)),
        lambda *works: json.dumps([page(*works)]),
        lambda *works: "".join(json.dumps(page(work), indent=1) for work in works),
        lambda *works: "\n".join(json.dumps(work, indent=1) for work in works),
    ],
)


def record(**change):
    return records(json.dumps(WORK | change))[0]


def test_every_field_is_read():
    authorship = {
        "author": {
            "id": "https://openalex.org/A1",
            "display_name": "Ada Okoro",
            "orcid": "https://orcid.org/0000-0001-2345-678X",
        },
        "is_corresponding": True,
        "countries": ["NA"],
        "institutions": [DELTA],
        "affiliations": [
            {
                "raw_affiliation_string": "Delta U. (a@example.org)",
                "institution_ids": [DELTA["id"]],
            },
            {"raw_affiliation_string": "Kite Club, Windhoek", "institution_ids": []},
        ],
    }
    source = {"id": "https://openalex.org/S1", "display_name": "Kites", "issn": ["0012-345X"]}
    assert record(
        doi="https://doi.org/10.5555/KITE",
        title="<i>Kites</i> &amp; wind < 5 knots",
        type="book-chapter",
        language="en",
        primary_location={"source": source},
        biblio={"volume": "9", "issue": 2, "first_page": "101"},
        authorships=[authorship],
        abstract_inverted_index={"kites": [1, 3], "Big": [0], "lift": [2]},
        keywords=[{"display_name": "Kite"}],
        topics=[{"display_name": "Flight"}],
        funders=[{"display_name": "Wind Fund"}],
        cited_by_count=3,
        counts_by_year=[{"year": 2022, "cited_by_count": 2}, {"year": 2021, "cited_by_count": 1}],
        is_retracted=True,
        referenced_works=["https://openalex.org/W9"],
    ) == Record(
        database="openalex",
        source_id="https://openalex.org/W1",
        doi="10.5555/kite",
        title="Kites & wind < 5 knots",
        year=2020,
        types=("book chapter",),
        language="en",
        venue="Kites",
        venue_id="https://openalex.org/S1",
        issns=("0012345X",),
        volume="9",
        issue="2",
        page="101",
        abstract="Big kites lift kites",
        generated_keywords=("Kite", "Flight"),
        funders=("Wind Fund",),
        times_cited=3,
        citations_by_year=((2021, 1), (2022, 2)),
        retracted=True,
        mentions=(
            Mention(
                "Okoro",
                "Ada",
                "https://openalex.org/A1",
                "0000-0001-2345-678X",
                countries=("NA",),
                addresses=(0, 1),
                corresponding=True,
            ),
        ),
        addresses=(
            Address("Delta U", "NG", "Delta University", DELTA["id"]),
            Address("Kite Club, Windhoek"),
        ),
        references=(Reference("https://openalex.org/W9"),),
    )


def test_former_fields_are_read():
    found = record(
        host_venue={"display_name": "Kites"},
        grants=[{"funder_display_name": "Wind Fund"}],
        concepts=[{"display_name": "Flight"}],
        authorships=[{"raw_author_name": "Ada Okoro", "institutions": [DELTA]}],
    )
    assert (found.venue, found.funders) == ("Kites", ("Wind Fund",))
    assert (found.generated_keywords, found.mentions[0].countries) == (("Flight",), ("NG",))


@pytest.mark.parametrize(
    "author_id", [None, "https://openalex.org/A9999999999", "https://openalex.org/A5317838346"]
)
def test_placeholder_ids_are_dropped(author_id):
    authorship = {"author": {"id": author_id}, "raw_author_name": "Ada Okoro"}
    assert record(authorships=[authorship]).mentions == (Mention("Okoro", "Ada"),)


@containers
def test_every_container_gives_the_same_records(container):
    assert records(container(WORK, SECOND)) == [record(), record(**SECOND)]


@containers
def test_a_bad_work_is_rejected_alone(container):
    author = {"id": "https://openalex.org/A1", "display_name": "Ada Okoro"}
    found = items(container(WORK, WORK | {"authorships": "Ada"}, author, {}, SECOND))
    assert [place for place, _ in found] == [1, 2, 3, 4, 5]
    assert found[1][1].reason.startswith("authorships is of the wrong type")
    assert found[2][1].reason == "https://openalex.org/A1 is not a work"
    assert found[3][1].reason == "the record has no title and no id"
    assert found[4][1].source_id == SECOND["id"]


@containers
def test_a_cut_file_is_refused(container):
    with pytest.raises(UnreadableFile, match="cut short"):
        items(container(WORK, SECOND)[:-25])


@containers
def test_values_that_no_database_stores_are_dropped(container):
    odd = WORK | {"title": "MARK", "cited_by_count": 10**12, "publication_year": 20}
    content = container(odd, WORK).replace("MARK", r"a\u0000\ud800b\udc00 \ud83e\ude81 \\u0000")
    found = records(content)[0]
    assert (found.title, found.times_cited, found.year) == ("ab 🪁 \\u0000", None, None)


@containers
def test_works_saved_from_a_data_frame(container):
    saved = WORK | {"publication_year": 2020.0, "doi": float("nan")}
    assert records(container(saved, WORK)) == [record(), record()]


def test_a_broken_line_is_rejected_alone_even_the_first():
    found = items('{"id": "https://openalex.org/W7", "tit\n\n' + json_lines(WORK))
    assert (found[0][0], found[0][1].reason) == (1, "the line is not valid JSON")
    assert found[1] == (3, record())


def test_a_broken_document_is_refused():
    with pytest.raises(UnreadableFile, match="JSON is broken"):
        items(json.dumps([WORK, SECOND]).replace("}, {", "} ? {"))


@pytest.mark.parametrize(
    ("content", "label", "unit"),
    [
        (json_lines(*[WORK] * 9000), "OpenAlex JSON Lines", "line"),
        (json.dumps([WORK] * 9000, indent=1), "OpenAlex JSON", "record"),
        (json.dumps(page(*[WORK] * 9000), indent=1), "OpenAlex JSON", "record"),
    ],
    ids=["lines", "list", "page"],
)
def test_the_first_record_arrives_before_the_file_is_read(content, label, unit):
    file = io.BytesIO(content.encode())
    reading = read(file)
    assert (reading.format, reading.unit, next(reading.items)[0]) == (label, unit, 1)
    assert file.tell() < len(content) / 2
