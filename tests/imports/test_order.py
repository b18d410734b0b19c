"""However the records arrive, the corpus comes out the same."""

import random
import re

import pytest

from apps.corpus.models import Author, Corpus, Publication
from apps.corpus.services import create_corpus
from apps.imports.services import start_rebuild
from apps.simulations.corpora import write_benchmark
from tests.exports import contents, finish, ingest, wos


@pytest.mark.parametrize("seed", range(2))
def test_order_splitting_repeating_and_rebuilding_change_nothing(corpus, tmp_path, seed):
    truth = write_benchmark(tmp_path, 1200, seed)
    texts = [file.read_text("utf-8-sig") for file in truth.files]
    records = [f"{found}\n" for t in texts for found in re.findall(r"(?ms)^PT .*?^ER\n", t)]
    ingest(corpus, wos(*records))
    at_once = contents(corpus)
    assert len(records) == truth.records > truth.papers == corpus.publication_count
    assert corpus.papers_by_country == truth.papers_by_country
    assert corpus.citation_count == pytest.approx(truth.citations, rel=0.01)

    piecemeal = create_corpus(Corpus(name="Piecemeal"), by=None)
    random.Random(seed).shuffle(records)
    # Small uploads find their blocks through the indexes, and large ones by a scan.
    for start, end in [(0, 400), (300, 1100), (1100, 1150), (1150, 1151), (1151, None), (0, 99)]:
        ingest(piecemeal, wos(*records[start:end]))
    assert contents(piecemeal) == at_once

    def ids():
        return [set(model.objects.current().values_list("pk")) for model in (Publication, Author)]

    ids_before = ids()
    assert finish(start_rebuild(piecemeal, by=None)).is_done
    piecemeal.refresh_from_db()
    assert contents(piecemeal) == at_once
    assert ids() == ids_before
