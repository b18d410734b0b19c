"""Reads a corpus version from PostgreSQL once, caches it in storage and memory-maps it."""

from array import array
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from sys import intern
from typing import Any

import msgspec
import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import F, Func, Q, QuerySet
from django.db.models.functions import Coalesce
from scipy import sparse

from apps.corpus.array_files import kept_arrays
from apps.corpus.bulk import fetch_in_batches, without_cycle_collection
from apps.corpus.models import Author, Authorship, Citation, Corpus, Publication
from apps.science.arrays import Arrays
from apps.science.assembly import AuthorColumns, AuthorshipColumns, PaperColumns, assemble
from apps.science.errors import Refusal
from apps.science.snapshot import UNKNOWN, Snapshot, Text

# Raise it when the snapshot's fields or their meaning change: older caches are then ignored.
LAYOUT = 4
ARRAYS = [field.name for field in fields(Snapshot) if field.name not in ("text", "elsewhere")]
MATRIX_PARTS = ("data", "indices", "indptr", "shape")
ENGLISH_ARTICLE = Q(language__in=["en", ""]) & (
    Q(types__overlap=["article", "journal article", "review"]) | Q(types=[])
)


def snapshot_folder(corpus: Corpus, version: int) -> str:
    return f"{corpus.folder}/snapshots/{version}-{LAYOUT}"


def load_snapshot(corpus: Corpus, version: int) -> Snapshot:
    folder = snapshot_folder(corpus, version)
    kept = kept_arrays(corpus, folder, lambda: _taken_apart(_read(corpus, version), folder))
    values: dict[str, Any] = {name: kept[name] for name in ARRAYS if name in kept}
    for name in set(ARRAYS) - values.keys():
        *parts, shape = (kept[f"{name}.{part}"] for part in MATRIX_PARTS)
        values[name] = sparse.csr_array(tuple(parts), shape=tuple(shape.tolist()))

    def text() -> Text:
        with default_storage.open(f"{folder}/text.json") as file:
            return msgspec.json.decode(file.read(), type=Text)

    return Snapshot(**values, text=text)


@without_cycle_collection()
def _read(corpus: Corpus, version: int) -> Snapshot:
    in_order = (
        Publication.objects.current()
        .filter(corpus=corpus)
        .order_by(F("year").asc(nulls_last=True), "content_key")
    )
    papers = _columns(
        in_order,
        ids=("id", int),
        years=(Coalesce("year", UNKNOWN), int),
        times_cited=(Coalesce("times_cited", UNKNOWN), int),
        retracted=("retracted", int),
        english_articles=(ENGLISH_ARTICLE, int),
        venues=("venue", cache(lambda venue: (venue,) if venue else ())),
        countries=("countries", _shared()),
        institutions=("institution_ids", _shared()),
        keywords=(Func("keywords", "generated_keywords", function="array_cat"), _lower_case),
        titles=("title", str),
    )
    authorships = _columns(
        Authorship.objects.filter(corpus=corpus),
        papers=("publication", int),
        positions=("position", int),
        authors=("author", int),
        countries=("countries", _shared()),
        institutions=("institution_ids", _shared()),
    )
    authors = _columns(
        Author.objects.current().filter(corpus=corpus),
        ids=("id", int),
        names=("name", str),
        name_keys=("name_key", int),
        first_name_keys=("first_name_key", int),
    )
    links = _columns(
        Citation.objects.filter(corpus=corpus), citing=("citing", int), cited=("cited", int)
    )
    # An import commits its rows and the next version together, so this proves a clean read.
    if not Corpus.objects.filter(pk=corpus.pk, version=version).exists():
        raise Refusal("The corpus changed before this run could read it. Start it again.")
    return assemble(
        PaperColumns(**papers),
        AuthorshipColumns(**authorships),
        AuthorColumns(**authors),
        np.column_stack([links["citing"], links["cited"]]),
    )


def _columns(rows: QuerySet[Any], **sources: tuple[Any, Callable[[Any], Any]]) -> dict[str, Any]:
    """Each named column from its field, through a function that makes its values compact."""
    fields, kinds = zip(*sources.values(), strict=True)
    columns: list[Any] = [array("q") if kind is int else [] for kind in kinds]
    for batch in fetch_in_batches(rows, *fields):
        for column, kind, values in zip(columns, kinds, zip(*batch, strict=True), strict=True):
            column.extend(values if kind in (int, str) else map(kind, values))
    return dict(zip(sources, columns, strict=True))


def _shared() -> Callable[[list[Any]], tuple[Any, ...]]:
    """Makes equal lists one tuple."""
    known: dict[tuple[Any, ...], tuple[Any, ...]] = {}
    return lambda values: known.setdefault(same := tuple(values), same)


def _lower_case(words: list[str]) -> tuple[str, ...]:
    return tuple([intern(word.lower()) for word in words])


def _taken_apart(snapshot: Snapshot, folder: str) -> Arrays:
    """Its plain arrays. The text is saved at once, as it is read and not mapped."""
    default_storage.save(f"{folder}/text.json", ContentFile(msgspec.json.encode(snapshot.text())))
    arrays: Arrays = {}
    for name in ARRAYS:
        if sparse.issparse(value := getattr(snapshot, name)):
            arrays |= {f"{name}.{part}": np.asarray(getattr(value, part)) for part in MATRIX_PARTS}
        else:
            arrays[name] = value
    return arrays
