"""A scope's network, kept ready: mapped from storage, so that processes share most of it."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from apps.corpus.array_files import kept_arrays
from apps.corpus.models import Author, Corpus
from apps.corpus.scope import Scope
from apps.corpus.selection import topic_papers
from apps.corpus.snapshots import load_snapshot, snapshot_folder
from apps.corpus.topic import Topic
from apps.follow.methods.network import Network, link_lists
from apps.science.arrays import Arrays
from apps.science.snapshot import UNKNOWN

# Raise it when `link_lists` changes.
LISTS_LAYOUT = 1
CORPORA_KEPT, SCOPES_KEPT = 2, 4  # in each process


def network_of(scope: Scope) -> Network:
    corpus = scope.corpus
    if not scope.about and not scope.until:
        return _whole(corpus, corpus.folder, corpus.version)
    return _cut(corpus, corpus.folder, corpus.version, scope.about, scope.until)


@lru_cache(CORPORA_KEPT)
def _whole(corpus: Corpus, folder: str, version: int) -> Network:
    """The folder tells corpora of two databases apart. Withholding someone raises the version."""
    snapshot = load_snapshot(corpus, version)
    withheld = Author.objects.filter(corpus=corpus, withheld=True).values_list("pk", flat=True)
    return Network(
        snapshot,
        beside_snapshot(corpus, f"links-{LISTS_LAYOUT}", partial(link_lists, snapshot)),
        in_scope=np.ones(snapshot.paper_count, bool),
        withheld=np.isin(snapshot.author_ids, list(withheld)),
    )


@lru_cache(SCOPES_KEPT)
def _cut(
    corpus: Corpus, folder: str, version: int, about: Topic | None, until: int | None
) -> Network:
    whole = _whole(corpus, folder, version)
    snapshot, kept = whole.snapshot, whole.in_scope
    if about:
        kept = kept & np.isin(snapshot.paper_ids, topic_papers(corpus, version, about)[0])
    if until:
        kept = kept & (snapshot.years != UNKNOWN) & (snapshot.years <= until)
    return Network(snapshot, whole.lists, kept, whole.withheld)


def beside_snapshot(corpus: Corpus, label: str, make: Callable[[], Arrays]) -> Arrays:
    return kept_arrays(corpus, f"{snapshot_folder(corpus, corpus.version)}/{label}", make)
