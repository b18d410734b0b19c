"""The papers of a topic, and the snapshot cut to them."""

import operator
from contextlib import suppress
from functools import reduce
from hashlib import sha256
from os.path import commonprefix
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
from django.core.files.storage import default_storage
from django.db.models import Q, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

from apps.corpus.bulk import fetch
from apps.corpus.index.words import fold, word_forms
from apps.corpus.models import Corpus, PaperWords, Publication, Venue
from apps.corpus.snapshots import load_snapshot
from apps.corpus.topic import Condition, Joined, Match, Not, Topic
from apps.science.arrays import Ints
from apps.science.errors import Refusal
from apps.science.snapshot import Snapshot

TOPICS_KEPT = 200  # for each corpus


def scoped_snapshot(
    corpus: Corpus,
    version: int,
    about: Topic | None = None,
    since: int | None = None,
    until: int | None = None,
) -> Snapshot:
    """A corpus version, cut to a topic's papers and to these years."""
    snapshot = load_snapshot(corpus, version)
    if about:
        ids, is_of_version = topic_papers(corpus, version, about)
        if not is_of_version:
            raise Refusal("The corpus changed before this topic could be read. Start again.")
        snapshot = snapshot.topic(np.isin(snapshot.paper_ids, ids))
    if until:
        snapshot = snapshot.until(until)
    return snapshot.select(snapshot.years >= since) if since else snapshot


def topic_papers(corpus: Corpus, version: int, topic: Topic) -> tuple[Ints, bool]:
    """The sorted ids of a topic's papers, and whether they are this version's and not a later's.

    They are found by one scan and then kept, as a page asks for them many times.
    """
    name = f"{version}-{corpus.index_version}-{sha256(topic.key.encode()).hexdigest()}.npy"
    file = Path(default_storage.path(f"{corpus.folder}/topics/{name}"))
    with suppress(FileNotFoundError, EOFError, ValueError):  # or cut short by a power failure
        return np.load(file), True
    members = PaperWords.objects.filter(_holds(topic.condition, corpus), corpus=corpus)
    ids = np.sort(np.array([pk for (pk,) in fetch(members, "publication")], np.int64))
    # An import commits its rows and the next version together, so this proves a clean read.
    is_of_version = Corpus.objects.filter(pk=corpus.pk, version=version).exists()
    if is_of_version:
        _keep(ids, file)
    return ids, is_of_version


def _keep(ids: Ints, file: Path) -> None:
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, delete=False) as partial:
        np.save(partial, ids)
    Path(partial.name).replace(file)
    with suppress(FileNotFoundError):  # another process is clearing up too
        kept = sorted(file.parent.glob("*.npy"), key=lambda each: each.stat().st_mtime)
        for oldest in kept[:-TOPICS_KEPT]:
            oldest.unlink()


def _holds(condition: Condition, corpus: Corpus) -> Q:
    """The one definition of membership, as a condition on PaperWords."""
    if isinstance(condition, Not):
        return ~_holds(condition.part, corpus)
    if isinstance(condition, Joined):
        parts = (_holds(part, corpus) for part in sorted(condition.parts, key=str))
        return reduce(operator.and_ if condition.needs_all else operator.or_, parts)
    words = condition.words
    if condition.match is Match.KEYWORD:
        return _contains("keywords", f"|{words}|")
    if condition.match is Match.VENUE:
        venues = fetch(Venue.objects.filter(corpus=corpus), "id", "name")
        named = [pk for pk, name in venues if fold(name) == words]
        return Q(publication__in=Publication.objects.filter(venue__any=named).values("pk"))
    if condition.match is Match.PREFIX:
        return _contains("words", f" {words}")
    *first, last = words.split()
    endings = word_forms(last) if first or condition.match is Match.WORD else [last]
    forms = [" ".join(["", *first, ending, ""]) for ending in endings]
    # Most papers are ruled out in one pass, by what the forms have in common.
    any_form = reduce(operator.or_, (_contains("words", form) for form in forms))
    return _contains("words", commonprefix(forms)) & any_form  # noqa: RUF071


def _contains(column: str, text: str) -> Q:
    """By strpos, which is twice as quick as LIKE."""
    return Q(GreaterThan(StrIndex(column, Value(text)), 0))
