"""Stores the staged records of an upload, each distinct record once."""

from collections import Counter
from collections.abc import Iterable
from typing import IO
from uuid import UUID

from django.db import connection
from django.utils import timezone
from msgspec.structs import astuple

from apps.corpus.bulk import copy_rows, number_array, reserve_ids
from apps.imports.models import Export, JournalRank, RejectedRecord, StoredRecord, Upload
from apps.imports.readers import VERSION
from apps.imports.staging import Batch, Report, batches_of
from apps.runs.jobs import Progress

MOST_ENDINGS_KEPT = 1000


def load(
    upload: Upload, reports: list[Report], staged: Iterable[IO[bytes]], progress: Progress
) -> None:
    Upload.objects.filter(pk=upload.pk).update(imported_at=timezone.now())
    total, done = sum(report.records for report in reports), 0
    for report, file in zip(reports, staged, strict=True):
        record_ids: list[int] = []
        places: list[int] = []
        for batch in batches_of(file):
            progress((done + len(places)) / (total or 1), "Storing records")
            record_ids += _store(upload, batch)
            places += batch.places
        done += report.records
        export = Export.objects.create(
            upload=upload,
            file_id=report.file,
            member=report.member,
            name=report.name,
            format=report.format,
            reader_version=VERSION,
            databases=sorted(report.databases),
            exported_on=report.exported_on,
            last_year=report.last_year or None,
            unit=report.unit,
            record_count=report.records + len(report.journals),
            record_ids=record_ids,
            places=places,
            rejected_count=len(report.rejections),
            warnings=sorted(report.warnings),
            unknown_endings=dict(Counter(report.unknown_endings).most_common(MOST_ENDINGS_KEPT)),
        )
        rejections = ((export.pk, *rejection) for rejection in report.rejections)
        copy_rows(RejectedRecord, ["export", "place", "reason"], rejections)
        journals = ((export.pk, *astuple(journal)) for journal in report.journals)
        copy_rows(JournalRank, ["export", "title", "issns", "year", "sjr", "quartile"], journals)


def _store(upload: Upload, batch: Batch) -> list[int]:
    """The id of each record of the batch, whether it was stored now or before."""
    fingerprints = [UUID(bytes=fingerprint) for fingerprint in batch.fingerprints]
    with connection.cursor() as cursor:
        # "+ 0" keeps the planner off the corpus's index, where it expects no rows yet.
        cursor.execute(
            "SELECT wanted, (SELECT id FROM imports_storedrecord"
            "  WHERE corpus_id + 0 = %s AND fingerprint = wanted) FROM unnest(%s::uuid[]) wanted",
            [upload.corpus_id, number_array(each.hex for each in fingerprints)],
        )
        ids: dict[UUID, int] = dict(cursor.fetchall())
    new = {
        f: content for f, content in zip(fingerprints, batch.contents, strict=True) if not ids[f]
    }
    ids.update(zip(new, reserve_ids(StoredRecord, len(new)), strict=True))
    rows = ((upload.corpus_id, ids[f], f, content) for f, content in new.items())
    copy_rows(StoredRecord, ["corpus", "id", "fingerprint", "content"], rows)
    return [ids[fingerprint] for fingerprint in fingerprints]
