"""However the records arrive, the corpus comes out the same."""

import random
import re

import pytest

from apps.corpus.models import Author, Corpus, Publication
from apps.corpus.services import create_corpus
from apps.corpus.snapshots import load_snapshot
from apps.imports.models import AuthorshipEvidence
from apps.imports.resolve import duplicates, pipeline
from apps.imports.services import start_rebuild
from apps.science.people import whereabouts
from apps.simulations.corpora import write_benchmark
from tests.exports import ANA, RIVERS, contents, finish, ingest, jsonl, record, work, wos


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

    snapshot = load_snapshot(corpus, corpus.version)
    described = zip(snapshot.author_ids.tolist(), *whereabouts(snapshot), strict=True)
    assert sorted(described) == sorted(Author.objects.values_list("pk", "countries", "institution"))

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


def test_new_rules_rebuild_a_corpus_at_its_next_import_and_keep_its_ids(corpus, monkeypatch):
    ingest(corpus, RIVERS, wos(record(8, ANA, TI="???", UT="", DI="")))
    before = set(Author.objects.values_list("pk")), set(Publication.objects.values_list("pk"))
    monkeypatch.setattr(pipeline, "RULES_VERSION", pipeline.RULES_VERSION + 1)
    monkeypatch.setattr(duplicates, "key", lambda text, key=duplicates.key: key(f"new {text}"))
    AuthorshipEvidence.objects.update(content=b"in a form that is no longer read")
    ingest(corpus, wos(record(1, ANA, "Bista, Birat@NP", TC="3")))
    now = [set(model.objects.current().values_list("pk")) for model in (Author, Publication)]
    assert (tuple(now), corpus.citation_count) == (before, 6)


def test_the_order_of_databases_changes_nothing(db):
    venue = {"source": {"display_name": "River Letters"}}
    files = [RIVERS, jsonl(work(1, (7, "Ana K. Abara", "IN"), year=2016, primary_location=venue))]
    results = []
    for name, uploads in {"a": files, "b": files[::-1]}.items():
        corpus = create_corpus(Corpus(name=name), by=None)
        for file in uploads:
            ingest(corpus, file)
        results.append((contents(corpus), corpus.origin))
    assert results[0] == results[1]
    assert (corpus.publication_count, corpus.origin) == (7, "Web of Science and OpenAlex")


@pytest.mark.parametrize("seed", range(4))
def test_overlapping_databases_give_one_corpus_in_any_order(db, seed):
    chance = random.Random(seed)
    names = [
        ("Abara", "Ana"),
        ("Abara", "A."),
        ("Abara", "Amit"),
        ("Kumar", "Anil"),
        ("Fry", "Fen"),
    ]
    files = []
    for number in range(25):
        team = [(*name, chance.choice(["IN", "NP"])) for name in chance.sample(names, 2)]
        shared = {"year": 2015 + number % 3, "cites": chance.sample(range(25), 3)}
        doi = chance.choice(["", f"10.5555/{number}"])
        in_wos = record(number, *(f"{f}, {g}@{place}" for f, g, place in team), **shared)
        authors = [(chance.choice([None, g + f]), f"{g} {f}", place) for f, g, place in team]
        versions = [wos(in_wos), jsonl(work(number, *authors, doi=doi, **shared))]
        files += chance.sample(versions, chance.choice([1, 2]))
    at_once, piecemeal = (create_corpus(Corpus(name=name), by=None) for name in "ab")
    ingest(at_once, *files)
    chance.shuffle(files)
    for start in range(0, len(files), 8):
        ingest(piecemeal, *files[start : start + 8])
    assert contents(piecemeal) == contents(at_once)
    assert at_once.publication_count == 25 < len(files)
