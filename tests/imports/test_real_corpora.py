import pytest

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
