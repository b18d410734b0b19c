"""Blocks: rows that share a key, and so might be one paper or one person."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import F
from scipy.sparse.csgraph import connected_components

from apps.corpus.bulk import batches, fetch
from apps.corpus.models import Corpus, CorpusRow
from apps.science.arrays import incidence

KEYS_PER_QUERY = 200


def _in_blocks(
    model: type[CorpusRow], corpus: Corpus, keys: set[int], *wanted: str
) -> list[tuple[Any, ...]]:
    """(blocks, *wanted) of the corpus's rows in any of these blocks. A row may come twice."""
    rows: Any = model._default_manager.all()
    if len(keys) > corpus.publication_count:  # then one scan is quicker than the index
        everything = fetch(rows.filter(corpus=corpus), "blocks", *wanted)
        return [row for row in everything if not keys.isdisjoint(row[0])]
    # The planner cannot tell how rare keys are: rule out all but the index on blocks.
    rows = rows.alias(unindexed=F("corpus_id") + 0).filter(unindexed=corpus.pk)
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        found = [
            fetch(rows.filter(blocks__overlap=some), "blocks", *wanted)
            for some in batches(keys, KEYS_PER_QUERY)
        ]
        cursor.execute("SET LOCAL enable_seqscan = DEFAULT")
    return list(chain.from_iterable(found))


def reach(
    model: type[CorpusRow], corpus: Corpus, keys: set[int], *wanted: str
) -> set[tuple[Any, ...]]:
    """`wanted` of every row in these blocks, in those rows' other blocks, and so on."""
    found: set[tuple[Any, ...]] = set()
    visited: set[int] = set()
    while keys:
        visited |= keys
        rows = _in_blocks(model, corpus, keys, *wanted)
        found.update(row[1:] for row in rows)
        keys = {key for row in rows for key in row[0]} - visited
    return found


def connected(blocks: Sequence[Collection[int]]) -> Iterator[list[int]]:
    """The items' places, in groups that share no block with each other."""
    if not blocks:
        return
    flat = np.fromiter(chain.from_iterable(blocks), np.int64)
    distinct, block_numbers = np.unique(flat, return_inverse=True)
    items = np.repeat(np.arange(len(blocks)), np.fromiter(map(len, blocks), np.int64))
    size = len(blocks) + len(distinct)
    graph = incidence(items, len(blocks) + block_numbers, (size, size))
    labels = connected_components(graph, directed=False)[1][: len(blocks)]
    order = np.argsort(labels, kind="stable")
    ends = [*(np.flatnonzero(np.diff(labels[order])) + 1).tolist(), len(blocks)]
    places = order.tolist()
    for start, end in zip([0, *ends], ends, strict=False):
        yield places[start:end]
