import pytest

from apps.corpus.models import Publication
from tests.exports import ingest
from tests.shared import SHARED, real_exports


@real_exports
@pytest.mark.parametrize(
    ("name", "papers", "citations"),
    [
        ("capture-recapture", 5022, 12725),
        ("infoscience", 8140, 38320),
        ("tropmed-belgium", 2338, 2149),
    ],
)
def test_real_corpora_give_the_independent_counts(corpus, name, papers, citations):
    summary = ingest(corpus, (SHARED / "corpora" / f"wos-{name}.zip").read_bytes())
    assert (summary["publications"], summary["rejected"]) == (papers, 0)
    assert summary["citations"] == pytest.approx(citations, rel=0.01)


@real_exports
def test_scopus_gives_the_independent_counts(corpus):
    corpus.hong_kong_and_macao_apart = True
    corpus.save()
    summary = ingest(corpus, (SHARED / "corpora" / "scopus-blended-learning.zip").read_bytes())
    # One paper is listed twice, under one DOI and title in two sets of proceedings.
    assert (summary["records"], summary["publications"]) == (2551, 2550)
    assert [summary["countries"][code] for code in ("CN", "US", "ES")] == [440, 218, 180]
    assert summary["citations"] == pytest.approx(1060, rel=0.06)


@real_exports
@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ("wos_plain/wosfile_2014.txt", "wos_tab/wosfile_utf16.txt", 50),
        ("wos_bibtex/descola.bib", "wos_excel/descola.xls", 50),
        ("wos_ris/descola.ris", "wos_excel/descola.xls", 54),
    ],
)
def test_the_same_records_in_another_format_add_no_paper_or_authorship(
    corpus, first, second, together
):
    alone = ingest(corpus, (SHARED / "formats" / first).read_bytes())
    both = ingest(corpus, (SHARED / "formats" / second).read_bytes())
    assert (both["publications"], both["authorships"]) == (together, alone["authorships"])


@real_exports
def test_web_of_science_and_scopus_merge_on_their_shared_papers(corpus):
    files = ("wos_bibtex/pybibx_wos_m.bib", "scopus_bibtex/2023_pybibx.bib")
    ingest(corpus, *((SHARED / "formats" / name).read_bytes() for name in files))
    papers = Publication.objects.current().exclude(doi="")
    assert (papers.count(), papers.filter(record_count=2).count()) == (30, 18)
