"""Bad input, containers, and the three ways in: the command, the administration and the API."""

import gzip
import json
from io import StringIO

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from apps.corpus.models import Authorship, Corpus
from apps.imports.models import SourceFile, StoredRecord
from apps.imports.resolve import pipeline
from apps.runs.models import Run
from apps.science.errors import Refusal
from tests.exports import (
    ANA,
    RIVERS,
    contents,
    finish_all,
    ingest,
    jsonl,
    record,
    upload,
    work,
    wos,
    zipped,
)

MORE = wos(record(8, ANA, cites=[1]))
ONE_BAD_LINE = jsonl(work(1)) + b'{"id": broken}\n' + jsonl(work(2))


def command(*arguments):
    out, err = StringIO(), StringIO()
    call_command("ingest", *map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "bad: the file is empty"),
        (RIVERS[:-200], "bad: the file is cut short"),
        (b"River,Depth\nSilt,20\n", "bad: the format is not recognised"),
        (zipped({"[Content_Types].xml": "<x/>"}), "bad: the workbook is damaged"),
        (zipped({"a.txt": RIVERS})[:-40], "bad: the archive is damaged or cut short"),
        (gzip.compress(RIVERS)[:-40], "bad: the archive is damaged or cut short"),
        (zipped({}), "bad: the zip holds no files"),
        (zipped({"a.txt": RIVERS, "b.txt": b""}), "bad/b.txt: the file is empty"),
        (zipped({"in.zip": zipped({"a.txt": RIVERS})}), "bad/in.zip: it is a zip inside a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_its_cause_and_nothing_changes(corpus, content, message):
    ingest(corpus, RIVERS)
    before = contents(corpus)
    run = upload(corpus, MORE, ("bad", content))
    assert (run.state, run.refused) == ("failed", True)
    assert message in run.message
    assert (contents(corpus), corpus.version, StoredRecord.objects.count()) == (before, 1, 7)


def test_every_unreadable_file_is_named_at_once(corpus):
    message = upload(corpus, ("a.txt", b""), ("b.txt", b"?")).message
    assert "a.txt: " in message
    assert "b.txt: " in message


def test_a_crash_at_the_end_of_an_import_changes_nothing(corpus, monkeypatch):
    ingest(corpus, RIVERS)
    before = contents(corpus)
    monkeypatch.setattr(pipeline, "_totals", lambda corpus: 1 / 0)
    run = upload(corpus, MORE)
    assert (run.state, run.refused) == ("failed", False)
    assert (contents(corpus), StoredRecord.objects.count()) == (before, 7)


def test_zips_and_gzip_are_opened_and_their_clutter_is_passed_over(corpus):
    clutter = {"__MACOSX/._a.txt": "?", "in/.DS_Store": "?", "in/Thumbs.db": "?"}
    archive = zipped({"./in/a.txt": RIVERS, "b.gz": gzip.compress(MORE), **clutter})
    assert ingest(corpus, archive, gzip.compress(jsonl(work(9))))["publications"] == 9


def test_the_file_is_kept_as_it_came_and_a_repeat_changes_nothing(corpus):
    ingest(corpus, ("../../a.txt", RIVERS))
    with default_storage.open(SourceFile.objects.get().storage_name) as stored:
        assert stored.read() == RIVERS
    again = ingest(corpus, RIVERS)
    assert (again["records"], again["added"], again["duplicates"], corpus.version) == (7, 0, 7, 1)


def test_the_command_prints_the_contracts_counts_and_starts_no_analysis(db, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "works.jsonl").write_bytes(ONE_BAD_LINE)
    (tmp_path / ".DS_Store").write_bytes(b"?")
    out, err = command("My Rivers", tmp_path, "--json")
    assert json.loads(out) == {
        "records": 2,
        "rejected": 1,
        "publications": 2,
        "authorships": 0,
        "authors": 0,
        "citations": 0,
        "countries": {},
    }
    assert "works.jsonl, line 2: " in err
    assert [run.kind for run in Run.objects.all()] == ["import"]
    command("my-rivers", tmp_path)
    assert Corpus.objects.get().name == "My Rivers"


@pytest.mark.parametrize("name", ["empty.txt", "missing.txt"])
def test_a_failed_command_leaves_no_new_corpus(db, tmp_path, name):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(Refusal, match=name):
        command("new", tmp_path / name)
    assert not Corpus.objects.exists()


def test_the_administration_takes_many_files_and_reports_on_them(signed_in):
    staff = signed_in(is_staff=True)
    files = [SimpleUploadedFile("<b>.jsonl", ONE_BAD_LINE), SimpleUploadedFile("b.txt", MORE)]
    report = staff.post("/admin/imports/upload/add/", {"name": "Delta", "files": files}).url
    assert "<progress" in staff.get(report).text
    finish_all()
    page = staff.get(report).text
    assert "held 3 papers" in page
    assert "<td>&lt;b&gt;.jsonl</td><td>line&nbsp;2</td>" in page
    assert Corpus.objects.get().members.get(user=staff.user).role == "manager"
    assert {run.kind for run in Run.objects.all()} == {
        "import",
        "rankings",
        "recommendations",
        "recommendation_record",
        "maps",
        "topics",
        "bridges",
        "rank_stability",
    }


def test_after_a_failed_first_upload_its_name_can_be_used_again(signed_in):
    staff = signed_in(is_staff=True)
    for content in (b"", RIVERS):
        values = {"name": "Delta", "files": SimpleUploadedFile("a.txt", content)}
        report = staff.post("/admin/imports/upload/add/", values).url
        finish_all()
        assert ("a.txt: the file is empty" in staff.get(report).text) == (not content)
    assert Corpus.objects.get().publication_count == 7


def test_the_form_asks_for_files_and_for_one_corpus(corpus, signed_in):
    ingest(corpus, RIVERS)
    staff = signed_in(corpus, "manager", is_staff=True)
    for values in ({}, {"name": "Rivers"}, {"name": "Other", "corpus": corpus.pk}):
        form = staff.post("/admin/imports/upload/add/", values).context["form"]
        assert set(form.errors) == {"files", "name"}


def test_the_api_answers_202_with_a_run_to_poll(corpus, signed_in):
    manager = signed_in(corpus, "manager")
    files = [SimpleUploadedFile("a.jsonl", ONE_BAD_LINE)]
    response = manager.post("/api/v1/uploads/", {"corpus": "rivers", "files": files})
    assert (response.status_code, response.json()["state"]) == (202, "queued")
    finish_all()
    run = manager.get(response["Location"]).json()
    assert (run["state"], run["summary"]["publications"]) == ("done", 2)
    (export,) = manager.get(f"/api/v1/uploads/{run['inputs']['upload']}/").json()["exports"]
    assert manager.get("/api/v1/uploads/?corpus=rivers").json()["count"] == 1
    assert manager.get("/api/v1/uploads/?corpus=lakes").status_code == 404
    assert (export["records"], export["rejected"]) == (2, 1)
    (rejection,) = manager.get("/api/v1/rejections/?corpus=rivers").json()["results"]
    assert (rejection["file"], rejection["unit"], rejection["place"]) == ("a.jsonl", "line", 2)


def test_a_list_kept_by_hand_with_its_usual_flaws(corpus):
    header = "Title,Authors,Year,Addresses,Countries\n"
    rows = 'Silt in the delta,Smith JA; Pavlovi? MD,2020,"Ltd., Beijing; Lund University",CN; SE\n'
    summary = ingest(corpus, (header + rows).encode())
    byline = Authorship.objects.order_by("position").values_list("name", "institution_ids__len")
    assert list(byline) == [("J. A. Smith", 0), ("M. D. Pavlovi?", 1)]
    assert summary["unknown_countries"] == []
    assert "code page" in " ".join(corpus.uploads.get().exports.get().warnings)
