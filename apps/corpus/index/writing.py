"""Keeps the index in step with a corpus's papers and people."""

import sys
from collections.abc import Collection
from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from apps.corpus.bulk import batches, copy_rows, fetch, refresh_statistics
from apps.corpus.index.words import fold
from apps.corpus.locks import Lock
from apps.corpus.models import Corpus, PaperWords, Publication

# Raise it when what is written here changes: `migrate` then indexes every corpus again.
INDEX_VERSION = 1
BATCH = 2000


def update_index(corpus: Corpus, papers: Collection[int]) -> None:
    """Follow the papers that were written or retired, in the transaction that did so."""
    if corpus.index_version != INDEX_VERSION:
        PaperWords.objects.filter(corpus=corpus).delete()
        papers = [pk for (pk,) in fetch(Publication.objects.filter(corpus=corpus), "id")]
    else:
        PaperWords.objects.filter(publication__any=papers).delete()
    for some in batches(sorted(papers), BATCH):
        current = Publication.objects.current().filter(pk__any=some)
        texts = fetch(current, "id", "title", "abstract", "keywords", "generated_keywords")
        rows = ((corpus.pk, pk, *_words(*text)) for pk, *text in texts)
        copy_rows(PaperWords, ["corpus", "publication", "words", "keywords"], rows)
    refresh_statistics(PaperWords, "corpus_id")
    Corpus.objects.filter(pk=corpus.pk).update(index_version=INDEX_VERSION)


def _words(title: str, abstract: str, given: list[str], generated: list[str]) -> tuple[str, str]:
    keywords = list(dict.fromkeys(filter(None, map(fold, given + generated))))
    return f" {' | '.join([fold(title), fold(abstract), *keywords])} ", f"|{'|'.join(keywords)}|"


def index_earlier_corpora(**signal: Any) -> None:
    """After `migrate`, for corpora that another version imported."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # it stopped short of the tables that this code knows
    outdated = Corpus.objects.filter(version__gt=0).exclude(index_version=INDEX_VERSION)
    for corpus in outdated:
        print(f"Indexing {corpus.name} for search", file=sys.stderr)
        with transaction.atomic():
            Lock.CORPUS.hold_until_commit(corpus.pk)
            update_index(corpus, ())
