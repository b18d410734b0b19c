"""The filters that other pages link to, on the papers page and in the API alike."""

import html
import re

import pytest

from apps.corpus.models import Author
from apps.corpus.scope import Scope
from apps.runs.services import start
from apps.topics.analysis import Topics
from tests.exports import ANA, RIVERS, finish, ingest, record, wos
from tests.topics.corpora import SOLAR, TWO_FIELDS


@pytest.fixture
def viewer(corpus, signed_in):
    return signed_in(corpus, "viewer")


def found(client, **filters):
    """The page's heading, and the numbers of the papers that the API gives."""
    values = {"corpus": "rivers"} | filters
    heading = re.search(r"<h1>(.*?)</h1>", client.get("/papers/", values).text)[1]
    rows = client.get("/api/v1/publications/", values).json()["results"]
    return html.unescape(heading), sorted(int(row["doi"].split("/")[1]) for row in rows)


def test_papers_that_cite_a_person(corpus, viewer):
    ingest(corpus, RIVERS)
    ana, dana = (Author.objects.get(name__startswith=name).pk for name in ("Ana", "Dana"))
    # Paper 3 cites two of hers, and paper 5 is from outside the group.
    assert found(viewer, cites_author=ana, group="SAARC") == (
        "4 papers citing Ana Abara",
        [2, 3, 5, 6],
    )
    assert found(viewer, author=dana, cites_author=ana) == (
        "2 papers by Dana Dunne citing Ana Abara",
        [3, 5],
    )
    assert found(viewer, author=ana, cites_author=dana)[1] == [4]
    assert viewer.get("/papers/?corpus=rivers&cites_author=999999999").status_code == 404


def test_papers_with_a_keyword(corpus, viewer):
    records = [
        record(1, ANA, DE="River Silt; İzmir"),
        record(2, ANA, DE="floods", ID="RIVER SILT"),
        record(3, ANA, DE="river silt load; ΠΟΤΑΜΟΣ; <b>100%</b>"),
    ]
    ingest(corpus, wos(*records))
    assert found(viewer, keyword="river silt") == ("2 papers with the keyword “river silt”", [1, 2])
    expected = {"FLOODS": [2], "İzmir".lower(): [1], "ΠΟΤΑΜΟΣ".lower(): [3], "silt": [], "%": []}
    assert {keyword: found(viewer, keyword=keyword)[1] for keyword in expected} == expected
    assert "<b>" not in viewer.get("/papers/", {"corpus": "rivers", "keyword": "<b>"}).text


def find_fields(scope):
    finish(start(Topics().request(scope), by=None))


def test_papers_in_a_field(corpus, viewer):
    ingest(corpus, TWO_FIELDS)
    find_fields(Scope(corpus))
    assert found(viewer, topic=SOLAR, group="SAARC") == (
        f"10 papers in the field “{SOLAR}” with an author in SAARC",
        list(range(41, 51)),
    )
    assert f'<option value="{SOLAR}">' in viewer.get("/papers/?corpus=rivers").text
    latest = viewer.get("/api/v1/publications/?corpus=rivers&since=2015").json()["results"]
    assert {paper["field"] for paper in latest} == {SOLAR}


def test_a_link_to_a_field_opens_with_other_years(corpus, viewer):
    earlier = [record(n, ANA, year=2001, TI=f"On river silt, {n}") for n in (90, 91)]
    ingest(corpus, TWO_FIELDS, wos(*earlier))
    find_fields(Scope(corpus))
    assert found(viewer, topic=SOLAR, until=2013)[1] == list(range(41, 51))
    find_fields(Scope(corpus, until=2001))
    assert found(viewer, topic="River silt", until=2001)[1] == [90, 91]
    assert found(viewer, topic=SOLAR, until=2001)[0] == f"0 papers in the field “{SOLAR}”"


@pytest.mark.parametrize("path", ["/papers/", "/api/v1/publications/"])
def test_a_missing_result_or_an_unknown_field_is_explained(corpus, viewer, path):
    ingest(corpus, TWO_FIELDS)
    missing = viewer.get(path, {"corpus": "rivers", "topic": SOLAR})
    assert missing.status_code == 404 and "have not been found yet" in missing.text
    find_fields(Scope(corpus))
    unknown = viewer.get(path, {"corpus": "rivers", "topic": "Moths"})
    assert unknown.status_code == 400
    assert "There is no field" in unknown.text and SOLAR in unknown.text
