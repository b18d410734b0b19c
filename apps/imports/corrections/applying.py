"""A correction takes effect, and enters the log, in the transaction that resolves the corpus."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.corpus.models import Corpus
from apps.imports.corrections.proposals import extend_withholdings
from apps.imports.models import Correction, CorrectionKind, RecordLink
from apps.imports.resolve.decisions import people_in
from apps.imports.resolve.pipeline import follow_uploads, rebuild, resolve
from apps.runs.jobs import Progress, jobs
from apps.runs.models import Run
from apps.runs.services import RunRequest, start
from apps.science.errors import Refusal


@transaction.atomic
def start_correction(corpus: Corpus, correction: Correction, *, by: User) -> Run:
    correction.corpus, correction.made_by = corpus, by
    correction.save()
    return _start(correction, by, undo=False)


def start_undoing(correction: Correction, *, by: User) -> Run:
    _refuse_if_built_upon(correction)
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
        # The papers through which a person was withheld may be about to go.
        if gained := extend_withholdings(corpus):
            resolve(corpus, gained, progress)
        upload = correction.details["upload"]
        in_force = corpus.corrections.in_force().filter(details__upload=upload)
        corpus.uploads.filter(pk=upload).update(withdrawn=in_force.exists())
        follow_uploads(corpus, progress)
    elif people_in(correction) and not correction.undone_at:
        named = {anchor.record for anchors in people_in(correction) for anchor in anchors}
        held = RecordLink.objects.filter(record__any=named).values_list("record", flat=True)
        resolve(corpus, list(held), progress)
    else:  # an alias may reach any paper, and so may an anchor, through later exports
        merged = zip(correction.details.get("authors", ()), people_in(correction), strict=False)
        rebuild(corpus, progress, {anchor.mention: pk for pk, its in merged for anchor in its})


def _refuse_if_built_upon(correction: Correction) -> None:
    """A later merge or split of the same people repeats this one, and would keep it in force."""

    def mentions(each: Correction) -> set[int]:
        is_pin = each.kind in (CorrectionKind.MERGE, CorrectionKind.SPLIT)
        return {anchor.mention for anchors in people_in(each) for anchor in anchors if is_pin}

    if ours := mentions(correction):
        later = correction.corpus.corrections.in_force().filter(pk__gt=correction.pk)
        for each in later.order_by("-pk"):
            if ours & mentions(each):
                raise Refusal(f"First undo the later correction of these people: {each}.")
