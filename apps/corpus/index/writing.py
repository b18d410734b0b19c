"""Keeps the index in step with a corpus's papers and people."""

import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Func, QuerySet, TextField, Value
from xxhash import xxh3_64_intdigest

from apps.corpus.bulk import batches, copy_rows, fetch, refresh_statistics
from apps.corpus.index.entries import entry_words, latin_words, words_in
from apps.corpus.index.vocabulary import change_vocabulary
from apps.corpus.index.words import fold
from apps.corpus.locks import Lock
from apps.corpus.models import (
    Author,
    Corpus,
    Findable,
    Institution,
    PaperWords,
    Publication,
    SearchEntry,
    Venue,
    WordList,
)

# Raise it when what is written here changes: `migrate` then indexes every corpus again.
INDEX_VERSION = 2
BATCH = 5000
# Most keywords are on one paper, where they make no network and are not worth suggesting.
FEWEST_PAPERS_OF_A_KEYWORD = 2
LONGEST_KEYWORD = 200

_fold_keyword = lru_cache(maxsize=50_000)(fold)  # most come again


class Entry(NamedTuple):
    target: int
    weight: int
    words: str
    keyword: str = ""


def update_index(corpus: Corpus, papers: Collection[int], people: Collection[int]) -> None:
    """Follow the papers and people that were written or retired, in the transaction that did so."""
    if corpus.index_version != INDEX_VERSION:
        for model in (PaperWords, SearchEntry, WordList):
            model.objects.filter(corpus=corpus).delete()
        papers, people = (
            [pk for (pk,) in fetch(model.objects.filter(corpus=corpus), "id")]
            for model in (Publication, Author)
        )
        outdated: list[Collection[int]] = [(), ()]
    else:
        PaperWords.objects.filter(publication__any=papers).delete()
        _follow_citation_counts(corpus)
        outdated = [papers, people]
    _replace(corpus, Findable.PAPER, outdated[0], _papers(corpus, papers))
    _replace(corpus, Findable.PERSON, outdated[1], _people(people))
    named = Func("institution_ids", function="unnest")
    _recount(corpus, Findable.INSTITUTION, _places(corpus, Institution, named))
    _recount(corpus, Findable.VENUE, _places(corpus, Venue, F("venue")))
    _recount(corpus, Findable.KEYWORD, _keywords(corpus))
    refresh_statistics(SearchEntry, "corpus_id", "kind")
    Corpus.objects.filter(pk=corpus.pk).update(index_version=INDEX_VERSION)


def _replace(
    corpus: Corpus, kind: Findable, outdated: Collection[int], fresh: Iterable[Iterable[Entry]]
) -> None:
    """`fresh` comes in batches, whose entries are made while PostgreSQL stores the earlier ones."""
    gone = SearchEntry.objects.filter(kind=kind, target__any=outdated)
    dropped = fetch(gone, "words")
    gone.delete()
    words: Counter[str] = Counter()
    words.subtract(Counter(word for (text,) in dropped for word in words_in(text)))
    added = -len(dropped)

    def counted(entries: Iterable[Entry]) -> Iterator[tuple[Any, ...]]:
        nonlocal added
        whose, used = (corpus.pk, kind.value), []
        for entry in entries:
            added += 1
            used += words_in(entry.words)
            yield whose + entry
        words.update(used)

    for entries in fresh:
        copy_rows(SearchEntry, ["corpus", "kind", *Entry._fields], counted(entries))
    change_vocabulary(corpus, kind, words, added)


def _recount(corpus: Corpus, kind: Findable, entries: Iterable[Entry]) -> None:
    """For kinds whose weight any paper may change: only the entries that differ are written."""
    wanted = set(entries)
    held = set(fetch(SearchEntry.objects.filter(corpus=corpus, kind=kind), *Entry._fields))
    if held != wanted:
        _replace(corpus, kind, [target for target, *_ in held - wanted], [sorted(wanted - held)])


def _papers(corpus: Corpus, ids: Collection[int]) -> Iterator[Iterator[Entry]]:
    """Also stores each paper's PaperWords, since it has the paper at hand."""
    for some in batches(sorted(ids), BATCH):
        found = fetch(
            Publication.objects.current().filter(pk__any=some),
            *("id", "citation_count", "doi", "source_ids"),
            *("title", "abstract", "keywords", "generated_keywords"),
        )
        rows = ((corpus.pk, row[0], *_paper_words(*row[4:])) for row in found)
        copy_rows(PaperWords, ["corpus", "publication", "words", "keywords"], rows)
        yield (
            Entry(pk, citations, entry_words(latin_words(title), [doi, *source_ids]))
            for pk, citations, doi, source_ids, title, *_ in found
        )


def _paper_words(title: str, abstract: str, own: list[str], added: list[str]) -> tuple[str, str]:
    keywords = list(dict.fromkeys(filter(None, map(_fold_keyword, own + added))))
    return f" {' | '.join([fold(title), fold(abstract), *keywords])} ", f"|{'|'.join(keywords)}|"


def _people(ids: Collection[int]) -> Iterator[Iterator[Entry]]:
    for some in batches(sorted(ids), BATCH):
        shown = Author.objects.shown().filter(pk__any=some)
        found = fetch(shown, "id", "paper_count", "name", "orcid", "source_id")
        yield (
            Entry(pk, papers, entry_words(latin_words(name), own))
            for pk, papers, name, *own in found
        )


def _places(corpus: Corpus, model: type[Institution | Venue], named: Any) -> Iterator[Entry]:
    papers = _papers_by(Publication.objects.current().filter(corpus=corpus), named, fewest=1)
    for pk, name, source_id in fetch(
        model.objects.filter(corpus=corpus), "id", "name", "source_id"
    ):
        if pk in papers:
            yield Entry(pk, papers[pk], entry_words(latin_words(name), [source_id]))


def _keywords(corpus: Corpus) -> Iterator[Entry]:
    each = Func("keywords", Value("|"), function="string_to_table", output_field=TextField())
    counted = _papers_by(PaperWords.objects.filter(corpus=corpus), each, FEWEST_PAPERS_OF_A_KEYWORD)
    for keyword, papers in counted.items():
        if 0 < len(keyword) <= LONGEST_KEYWORD:
            target = xxh3_64_intdigest(f"{corpus.pk} {keyword}".encode()) >> 1
            yield Entry(target, papers, entry_words(latin_words(keyword), []), keyword)


def _papers_by(papers: Any, value: Any, fewest: int) -> dict[Any, int]:
    """How many papers have each value, where one paper may have several."""
    values, parameters = papers.values_list(value).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT one, count(*) FROM ({values}) found (one) GROUP BY 1 HAVING count(*) >= %s",
            [*parameters, fewest],
        )
        return dict(cursor.fetchall())


def _follow_citation_counts(corpus: Corpus) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE corpus_searchentry entry SET weight = citation_count"
            " FROM corpus_publication paper WHERE entry.corpus_id = %s AND kind = 'paper'"
            " AND paper.id = target AND weight <> citation_count",
            [corpus.pk],
        )


def unindexed_corpora() -> QuerySet[Corpus]:
    return Corpus.objects.filter(version__gt=0).exclude(index_version=INDEX_VERSION)


def index_earlier_corpora(**signal: Any) -> None:
    """After `migrate`, for corpora that another version imported."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # it stopped short of the tables that this code knows
    for corpus in unindexed_corpora():
        print(f"Indexing {corpus.name} for search", file=sys.stderr)
        with transaction.atomic():
            Lock.CORPUS.hold_until_commit(corpus.pk)
            update_index(corpus, (), ())
