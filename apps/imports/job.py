"""The runs that change a corpus: an import, a rebuild and a correction."""

import time
from collections import Counter
from typing import Any

from django.core.files.storage import default_storage

from apps.corpus.bulk import without_cycle_collection
from apps.corpus.locks import Lock
from apps.corpus.models import Corpus, Role
from apps.imports import staging
from apps.imports.containers import open_export, zip_members
from apps.imports.corrections.applying import apply
from apps.imports.loading import load
from apps.imports.models import SourceFile, Upload
from apps.imports.readers.errors import UnreadableFile
from apps.imports.resolve.pipeline import follow_uploads, rebuild
from apps.runs.defaults import queue_defaults
from apps.runs.jobs import Job, Work, register, stretch
from apps.runs.models import Stage
from apps.science.errors import Refusal

SECONDS_BETWEEN_TRIES = 0.2
MOST_PROBLEMS_NAMED = 5
MOST_ENDINGS_LISTED = 20


@register
class Import(Job):
    """Each export is read as a part. Then all are stored and resolved in one transaction."""

    name = "import"
    title = "Import"
    role = Role.MANAGER
    effort = (0.02, 0.33, 0.65)
    forkable = True
    part_message = "Reading files"

    def plan(self, work: Work) -> list[Any]:
        parts: list[dict[str, Any]] = []
        for source in _upload(work).files.all():
            with default_storage.open(source.storage_name) as file:
                try:
                    members = zip_members(file)
                except UnreadableFile as cause:
                    raise _refusal([f"{source.name}: {cause}"]) from None
            if members is None:
                parts.append({"file": source.pk, "member": None, "name": source.name})
            for place, name in (members or {}).items():
                parts.append({"file": source.pk, "member": place, "name": f"{source.name}/{name}"})
        return parts

    def execute_part(self, work: Work, part: Any) -> None:
        source = SourceFile.objects.select_related("upload__corpus").get(pk=part["file"])
        report = staging.Report(**part)
        try:
            with (
                default_storage.open(source.storage_name) as file,
                open_export(file, source.size, part["member"]) as export,
                without_cycle_collection(),
            ):
                staging.stage(export, report, work.output, lambda: work.progress(0, ""))
        except UnreadableFile as cause:
            # Not raised yet, so that one message can name every file that needs mending.
            report.problem = str(cause)
        staging.finish(work.output, report)

    def combine(self, work: Work) -> dict[str, Any]:
        reports = [staging.report_of(staged) for staged in work.outputs(Stage.PART)]
        if problems := [f"{r.name}: {r.problem}" for r in reports if r.problem]:
            raise _refusal(problems)
        corpus = _locked_corpus(work)
        papers_before = corpus.publication_count
        with without_cycle_collection():
            storing = stretch(work.progress, 0, 0.15)
            load(_upload(work), reports, work.outputs(Stage.PART), storing)
            follow_uploads(corpus, stretch(work.progress, 0.15, 1))
        if work.run.inputs["then_analyse"]:
            queue_defaults(corpus)
        endings = sum((Counter(report.unknown_endings) for report in reports), Counter())
        records = sum(report.records for report in reports)
        added = max(corpus.publication_count - papers_before, 0)
        return {
            "records": records + sum(len(report.journals) for report in reports),
            "rejected": sum(len(report.rejections) for report in reports),
            "added": added,
            "duplicates": records - added,
            **corpus.totals,
            "unknown_countries": endings.most_common(MOST_ENDINGS_LISTED),
        }


@register
class Rebuild(Job):
    """Resolves every stored record again, after the rules have changed. Ids are kept."""

    name = "rebuild"
    title = "Rebuild"
    role = Role.MANAGER

    def combine(self, work: Work) -> dict[str, Any]:
        corpus = _locked_corpus(work)
        with without_cycle_collection():
            rebuild(corpus, work.progress)
        queue_defaults(corpus)
        return dict(corpus.totals)


@register
class Correct(Job):
    """Applies or undoes a correction. Analyses wait, as managers make many in a row."""

    name = "correction"
    title = "Correction"
    role = Role.MANAGER

    def combine(self, work: Work) -> dict[str, Any]:
        corpus = _locked_corpus(work)
        with without_cycle_collection():
            apply(corpus, work.run, work.progress)
        return dict(corpus.totals)


def _upload(work: Work) -> Upload:
    return Upload.objects.select_related("corpus").get(pk=work.run.inputs["upload"])


def _locked_corpus(work: Work) -> Corpus:
    while not Lock.CORPUS.try_until_commit(work.run.corpus_id):
        work.progress(0, "Waiting for another change to the corpus")  # which also notices a cancel
        time.sleep(SECONDS_BETWEEN_TRIES)
    return Corpus.objects.get(pk=work.run.corpus_id)  # as the lock's last holder left it


def _refusal(problems: list[str]) -> Refusal:
    named = [f"{problem.rstrip('.')}." for problem in problems[:MOST_PROBLEMS_NAMED]]
    if len(problems) > len(named):
        named.append(f"{len(problems) - len(named)} more files cannot be read.")
    return Refusal("\n".join([*named, "Nothing was imported."]))
