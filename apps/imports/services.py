"""Accepting files for import."""

import hashlib
from collections.abc import Iterable
from typing import IO
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from apps.accounts.models import User
from apps.corpus.models import Corpus
from apps.imports.models import SourceFile, Upload
from apps.runs.jobs import jobs
from apps.runs.models import Run
from apps.runs.services import RunRequest, start


@transaction.atomic
def start_import(
    corpus: Corpus,
    files: Iterable[tuple[str, IO[bytes]]],
    *,
    by: User | None,
    on_workers: bool = True,
    then_analyse: bool = True,
) -> Run:
    """Store the named files as one upload, and start the run that imports it."""
    upload = Upload.objects.create(corpus=corpus, created_by=by)
    for name, file in files:
        digest = hashlib.sha256()
        content = File(file)
        for chunk in content.chunks():
            digest.update(chunk)
        source = SourceFile.objects.create(
            upload=upload, name=name, size=file.tell(), sha256=digest.hexdigest()
        )
        default_storage.save(source.storage_name, content)
    inputs = {"upload": upload.pk, "then_analyse": then_analyse}
    upload.run = start(RunRequest(jobs()["import"], corpus, inputs), by=by, on_workers=on_workers)
    upload.save(update_fields=["run"])
    return upload.run


def start_rebuild(corpus: Corpus, *, by: User) -> Run:
    # Never shared: an earlier rebuild may have read the corpus's settings already.
    return start(RunRequest(jobs()["rebuild"], corpus, {"request": str(uuid4())}), by=by)
