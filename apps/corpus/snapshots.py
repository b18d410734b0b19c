"""Reads a corpus version from PostgreSQL once, caches it in storage and memory-maps it."""

from dataclasses import fields
from functools import cache
from io import BytesIO
from typing import Any

import msgspec
import numpy as np
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db.models import F, Q
from scipy import sparse

from apps.corpus.bulk import fetch, without_cycle_collection
from apps.corpus.locks import Lock
from apps.corpus.models import Authorship, Citation, Corpus, Publication
from apps.science.assembly import AuthorshipColumns, PaperColumns, assemble
from apps.science.errors import Refusal
from apps.science.snapshot import UNKNOWN, Snapshot, Text

# Raise it when the snapshot's fields or their meaning change: older caches are then ignored.
LAYOUT = 2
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
    publications = Publication.objects.current().filter(corpus=corpus)
    publications = publications.annotate(english_article=ENGLISH_ARTICLE)
    papers = fetch(
        publications.order_by(F("year").asc(nulls_last=True), "content_key"),
        *("id", "year", "times_cited", "venue", "countries", "title"),
        *("keywords", "generated_keywords", "retracted", "english_article"),
    )
    authorships = fetch(
        Authorship.objects.filter(corpus=corpus),
        *("publication", "position", "author", "author__name"),
        *("author__name_key", "author__first_name_key", "countries", "institution_ids"),
    )
    citations = fetch(Citation.objects.filter(corpus=corpus), "citing", "cited")
    # An import commits its rows and the next version together, so this proves a clean read.
    if not Corpus.objects.filter(pk=corpus.pk, version=version).exists():
        raise Refusal("The corpus changed before this run could read it. Start it again.")
    ids, years, cited, venues, countries, titles, keywords, generated, retracted, english = (
        _columns(papers, 10)
    )
    columns = PaperColumns(
        ids=ids,
        years=[UNKNOWN if year is None else year for year in years],
        times_cited=[UNKNOWN if count is None else count for count in cited],
        retracted=retracted,
        english_articles=english,
        venues=[[venue] if venue else [] for venue in venues],
        countries=countries,
        keywords=[[k.lower() for k in a + b] for a, b in zip(keywords, generated, strict=True)],
        titles=titles,
    )
    return assemble(columns, AuthorshipColumns(*_columns(authorships, 8)), citations)


def _columns(rows: list[tuple[Any, ...]], count: int) -> list[list[Any]]:
    return [[row[column] for row in rows] for column in range(count)]


def _save(snapshot: Snapshot, folder: str) -> None:
    shapes = {}
    for name in ARRAYS:
        value = getattr(snapshot, name)
        arrays = {name: value}
        if sparse.issparse(value):
            shapes[name] = [int(size) for size in value.shape]
            arrays = {f"{name}.{part}": getattr(value, part) for part in MATRIX_PARTS}
        for file_name, array in arrays.items():
            buffer = BytesIO()
            np.save(buffer, array)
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
    return Snapshot(**values, text=cache(lambda: decoded("text", Text)))
