from tests.exports import ANA, BIR, CHA, finish_all, ingest, paper, record, wos


def test_a_retracted_paper_is_flagged_and_neither_earns_nor_gives_credit(corpus, signed_in):
    standing = [
        record(1, ANA),
        record(2, BIR, cites=[1]),
        record(3, CHA, cites=[2, 4]),
        record(4, BIR),
    ]
    ingest(corpus, wos(*standing))
    assert paper(corpus, 1).citation_count == 1
    notice = record(2, BIR, cites=[1], DT="Article; Retracted Publication", DA="2024-01-01")
    ingest(corpus, wos(notice), then_analyse=True)
    finish_all()
    viewer = signed_in(corpus, "viewer")
    rows = viewer.get("/api/v1/analyses/rankings/authors/?corpus=rivers&sort=name").json()[
        "results"
    ]
    assert [(row["papers"], row["citations"]) for row in rows] == [(1, 0), (1, 1), (1, 0)]
    assert (corpus.publication_count, paper(corpus, 1).citation_count) == (4, 0)
    assert "Retracted · Birat Bista" in viewer.get("/papers/?corpus=rivers&retracted=true").text
