"""Creating and deleting corpora."""

import shutil
from functools import partial

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q

from apps.accounts.models import User
from apps.corpus.locks import Lock
from apps.corpus.models import Corpus, Role
from apps.science.errors import Refusal


def find_corpus(name: str) -> Corpus | None:
    """The corpus with this name, in any letter case, or with this slug. Never two: see `clean`."""
    return Corpus.objects.filter(Q(name__iexact=name.strip()) | Q(slug=name)).first()


def corpus_called(name: str | None) -> Corpus:
    """The corpus that a command means. Without a name, the only one, not counting the demo."""
    if name is None:
        candidates = list(Corpus.objects.filter(synthetic=False)) or list(Corpus.objects.all())
        if len(candidates) == 1:
            return candidates[0]
    elif corpus := find_corpus(name):
        return corpus
    slugs = ", ".join(Corpus.objects.values_list("slug", flat=True))
    problem = "Name the corpus with --corpus." if name is None else f"There is no corpus {name!r}."
    raise Refusal(f"{problem} Choose from {slugs}." if slugs else "There is no corpus: ingest one.")


@transaction.atomic
def create_corpus(corpus: Corpus, *, by: User | None) -> Corpus:
    """Save a new corpus, with its creator as manager."""
    try:
        corpus.clean()
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    corpus.save()
    if by is not None:
        corpus.members.create(user=by, role=Role.MANAGER)
    return corpus


@transaction.atomic
def delete_corpus(corpus: Corpus) -> None:
    Lock.CORPUS.hold_until_commit(corpus.pk)
    # In the order of a finishing run, which locks its own row before its steps.
    list(corpus.runs.select_for_update().order_by("pk").values_list("pk"))
    transaction.on_commit(partial(delete_folder, corpus.folder))
    corpus.delete()


def delete_folder(name: str) -> None:
    shutil.rmtree(default_storage.path(name), ignore_errors=True)
