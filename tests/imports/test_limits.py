import gzip
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from apps.imports import limits
from apps.imports.models import RejectedRecord
from apps.science.errors import Refusal
from tests.exports import ANA, RIVERS, ingest, jsonl, record, upload, work, wos


def test_an_upload_over_the_limit_is_refused_before_it_is_stored(
    corpus, signed_in, monkeypatch, tmp_path
):
    monkeypatch.setattr(limits, "LARGEST_UPLOAD", len(RIVERS) - 1)
    values = {"corpus": "rivers", "files": SimpleUploadedFile("a.txt", RIVERS)}
    response = signed_in(corpus, "manager").post("/api/v1/uploads/", values)
    assert (response.status_code, response.json()["detail"]) == (400, limits.TOO_LARGE)
    (tmp_path / "a.txt").write_bytes(RIVERS)
    with pytest.raises(Refusal, match="GB at most"):
        call_command("ingest", "rivers", tmp_path)
    assert not corpus.uploads.exists()


def test_an_archive_that_unpacks_absurdly_is_refused(corpus, monkeypatch):
    monkeypatch.setattr(limits, "EXEMPT_FROM_PACKING", 100_000)
    padded, archive = RIVERS + b"\n" * 2_000_000, BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as opened:
        opened.writestr("a.txt", padded)
    for packed in (archive.getvalue(), gzip.compress(padded)):
        assert "unpacks to over 200 times its size" in upload(corpus, packed).message
    assert ingest(corpus, gzip.compress(RIVERS))["publications"] == 7


def test_an_oversized_record_is_rejected_while_the_rest_loads(corpus, monkeypatch):
    monkeypatch.setattr(limits, "MOST_AUTHORS", 2)
    long, longest = "x" * (limits.LONGEST_FIELD + 1), "x" * limits.LONGEST_FIELD
    records = [
        record(1, ANA, AB=long),
        record(2, ANA, AB=longest),
        record(3, "A, B", "C, D", "E, F"),
    ]
    assert ingest(corpus, wos(*records))["publications"] == 1
    assert list(RejectedRecord.objects.values_list("reason", flat=True)) == [
        "a value in its abstract is over 200,000 characters long",
        "it has over 2 authors",
    ]


def test_reference_lists_of_one_length_are_reported_as_cut_short(corpus):
    ingest(corpus, wos(*(record(n, ANA, cites=range(100, 110)) for n in range(20))), RIVERS)
    cut, whole = corpus.uploads.get().exports.values_list("warnings", flat=True)
    assert ("exactly 10" in cut[0], whole) == (True, [])


def test_a_byline_where_openalex_lists_stop_is_reported(corpus):
    ingest(corpus, jsonl(work(1, *((n, f"Ana Name{n}", "IN") for n in range(1, 101)), cites=[2])))
    assert "exactly 100 authors" in corpus.uploads.get().exports.get().warnings[0]
