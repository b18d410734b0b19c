"""The filters that other pages link to, on the papers page and in the API alike."""

import html
import re

import pytest

from apps.corpus.models import Author
from tests.exports import ANA, RIVERS, ingest, record, wos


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
