"""A correction takes effect, and enters the log, in the transaction that resolves the corpus."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.corpus.models import Corpus
from apps.imports.models import Correction, CorrectionKind
from apps.imports.resolve.pipeline import follow_uploads, rebuild, resolve
from apps.runs.jobs import Progress, jobs
from apps.runs.models import Run
from apps.runs.services import RunRequest, start


@transaction.atomic
def start_correction(corpus: Corpus, correction: Correction, *, by: User) -> Run:
    correction.corpus, correction.made_by = corpus, by
    correction.save()
    return _start(correction, by, undo=False)


def start_undoing(correction: Correction, *, by: User) -> Run:
    return _start(correction, by, undo=True)


def _start(correction: Correction, by: User, *, undo: bool) -> Run:
    # Only its id: every member can read a run's inputs, and the details may name a withheld person.
    inputs = {"correction": correction.pk, "undo": undo, "request": str(uuid4())}
    return start(RunRequest(jobs()["correction"], correction.corpus, inputs), by=by)


def apply(corpus: Corpus, run: Run, progress: Progress) -> None:
    """Call it in a transaction that holds Lock.CORPUS."""
    correction = Correction.objects.get(pk=run.inputs["correction"])
    if correction.undone_at:
        return
    if run.inputs["undo"]:
        correction.undone_at, correction.undone_by = timezone.now(), run.created_by
    else:
        correction.made_at = timezone.now()
    correction.save()
    if correction.kind == CorrectionKind.WITHDRAWAL:
        upload = correction.details["upload"]
        in_force = corpus.corrections.in_force().filter(details__upload=upload)
        corpus.uploads.filter(pk=upload).update(withdrawn=in_force.exists())
        follow_uploads(corpus, progress)
    elif "records" in correction.details and not correction.undone_at:
        resolve(corpus, correction.details["records"], progress)
    else:  # an alias may reach any paper, and so may a mention, through later exports
        rebuild(corpus, progress)
