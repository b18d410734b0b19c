import html
import re

import pytest
from plotly.graph_objects import Figure

from apps.corpus.models import Author, Institution
from apps.rankings.measures import MEASURES
from tests.briefs.test_pages import figures, heading
from tests.exports import ANA, RIVERS, paper, record, wos
from tests.rankings.corpora import random_export

TABS = ["", "papers/", "institutions/", "countries/", "bridges/", "compare/"]
THIN = {
    "one paper": wos(record(1, ANA)),
    "no years": wos(record(1, ANA, year=None), record(2, "Fry, Fen", year=None, cites=[1])),
    "no authors": wos(record(1), record(2, cites=[1])),
}


def test_each_tab_opens_with_its_answer(ranked):
    analyst = ranked(RIVERS)
    asked = "?corpus=rivers&group=SAARC&measure=citations&against=papers"
    assert [heading(analyst.get(f"/influencers/{tab}{asked}")) for tab in TABS] == [
        "Ana Abara, Birat Bista and Chaya Chakma are the most cited researchers in SAARC, but on "
        "very little evidence.",
        "“Silt and floods in river basin number 1” is the most cited paper in SAARC, but on very "
        "little evidence.",
        "Lotus Univ (India), Rhododendron Univ (Nepal) and Jute Inst (Bangladesh) are the most "
        "cited institutions in SAARC, but on very little evidence.",
        "India, Nepal and Bangladesh are the most cited countries in SAARC, but on very little "
        "evidence.",
        "Of the researchers in SAARC, Ana Abara and Birat Bista do most to connect its members, "
        "but on very few papers.",
        "Citations and papers agree on 2 of the top 3 researchers in this corpus.",  # 2.5, by ties
    ]


@pytest.mark.parametrize("tab", TABS[:5])
def test_every_count_opens_that_many_papers(ranked, tab):
    analyst = ranked(RIVERS)
    page = analyst.get(f"/influencers/{tab}?corpus=rivers&group=SAARC").text
    counts = re.findall(
        r'data-label="([\w ]+)" class="amount"><a href="(/papers/\?[^"]+)">(\d+)<', page
    )
    assert counts
    for label, url, count in counts:
        opened = analyst.get(html.unescape(url))
        if label == "Citations" and tab != "papers/":
            assert f"{count} citation" in opened.text
        else:
            assert heading(opened).startswith(f"{count} paper")


def test_every_measure_has_its_pages_with_valid_charts(ranked, corpus):
    analyst = ranked(random_export(0))
    person = Author.objects.latest("paper_count").pk
    pages = ["/influencers/", "/influencers/countries/", f"/people/{person}/"]
    for measure in MEASURES:
        for path in pages[:: 2 if measure == "authorrank" else 1]:
            page = analyst.get(path, {"corpus": "rivers", "measure": measure})
            assert page.status_code == 200, (path, measure)
    for path in (*pages, "/influencers/compare/", "/influencers/bridges/"):
        drawn = figures(analyst.get(path, {"corpus": "rivers"}))
        assert drawn
        assert all(Figure(each) for each in drawn)


def test_a_profile_gives_ranks_and_what_they_come_from(ranked, corpus):
    analyst = ranked(RIVERS)
    ana, lotus = Author.objects.get(name="Ana Abara"), Institution.objects.get(name="Lotus Univ")
    page = analyst.get(f"/people/{ana.pk}/?corpus=rivers&group=EU27&measure=citations").text
    assert "Number 1 of 6 researchers by citations" in page
    page = analyst.get(f"/papers/{paper(corpus, 2).pk}/?corpus=rivers&measure=citations").text
    assert "Number 2 of 7 papers by citations" in page
    page = analyst.get(f"/institutions/{lotus.pk}/?corpus=rivers&group=EU27&measure=papers").text
    assert "Number 1 of 4 institutions by papers" in page
    assert "Ela Engel" in page.partition("Its leading researchers")[2]


@pytest.mark.parametrize("export", THIN.values(), ids=THIN)
def test_thin_corpora_have_every_page(ranked, corpus, export):
    analyst = ranked(export)
    assert not corpus.runs.filter(state="failed", refused=False).exists()
    pages = [f"/influencers/{tab}?" for tab in TABS] + [f"/papers/{paper(corpus, 1).pk}/?"]
    pages += [f"/influencers/compare/?level={level}&" for level in ("papers", "countries")]
    pages += [f"/people/{person.pk}/?" for person in Author.objects.all()]
    for page in pages:
        for group in ("", "SAARC"):
            assert heading(analyst.get(f"{page}corpus=rivers&group={group}"))
