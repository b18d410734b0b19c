"""Reads a corpus version from PostgreSQL once, caches it in storage and memory-maps it."""

from array import array
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from io import BytesIO
from sys import intern
from typing import Any

import msgspec
import numpy as np
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db.models import F, Func, Q, QuerySet
from django.db.models.functions import Coalesce
from scipy import sparse

from apps.corpus.bulk import fetch_in_batches, without_cycle_collection
from apps.corpus.locks import Lock
from apps.corpus.models import Author, Authorship, Citation, Corpus, Publication
from apps.science.assembly import AuthorColumns, AuthorshipColumns, PaperColumns, assemble
from apps.science.errors import Refusal
from apps.science.snapshot import UNKNOWN, Snapshot, Text

# Raise it when the snapshot's fields or their meaning change: older caches are then ignored.
LAYOUT = 3
ARRAYS = [field.name for field in fields(Snapshot) if field.name != "text"]
MATRIX_PARTS = ("data", "indices", "indptr")
ENGLISH_ARTICLE = Q(language__in=["en", ""]) & (
    Q(types__overlap=["article", "journal article", "review"]) | Q(types=[])
)


def load_snapshot(corpus: Corpus, version: int) -> Snapshot:
    folder = f"{corpus.folder}/snapshots/{version}-{LAYOUT}"
    with Lock.SNAPSHOT.held(corpus.pk):
        if not default_storage.exists(f"{folder}/complete"):
            _save(_read(corpus, version), folder)
    return _open(folder)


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


def _save(snapshot: Snapshot, folder: str) -> None:
    shapes = {}
    for name in ARRAYS:
        value = getattr(snapshot, name)
        arrays = {name: value}
        if sparse.issparse(value):
            shapes[name] = [int(size) for size in value.shape]
            arrays = {f"{name}.{part}": getattr(value, part) for part in MATRIX_PARTS}
        for file_name, values in arrays.items():
            buffer = BytesIO()
            np.save(buffer, values)
            default_storage.save(f"{folder}/{file_name}.npy", File(buffer))
    for name, value in (("text", snapshot.text()), ("shapes", shapes)):
        default_storage.save(f"{folder}/{name}.json", ContentFile(msgspec.json.encode(value)))
    default_storage.save(f"{folder}/complete", ContentFile(b""))


def _open(folder: str) -> Snapshot:
    def decoded(name: str, shape: Any) -> Any:
        with default_storage.open(f"{folder}/{name}.json") as file:
            return msgspec.json.decode(file.read(), type=shape)

    def mapped(name: str) -> Any:
        # Copy-on-write, because SciPy sorts a matrix's indices in place.
        return np.asarray(np.load(default_storage.path(f"{folder}/{name}.npy"), mmap_mode="c"))

    shapes = decoded("shapes", dict[str, tuple[int, int]])
    values: dict[str, Any] = {name: mapped(name) for name in ARRAYS if name not in shapes}
    for name, shape in shapes.items():
        parts = tuple(mapped(f"{name}.{part}") for part in MATRIX_PARTS)
        values[name] = sparse.csr_array(parts, shape=shape)
    return Snapshot(**values, text=lambda: decoded("text", Text))
