"""Creating and deleting corpora."""

import shutil
from functools import partial

from anyascii import anyascii
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.text import slugify

from apps.accounts.models import User
from apps.corpus.locks import Lock
from apps.corpus.models import Corpus, Role
from apps.science.errors import Refusal


def find_corpus(name: str) -> Corpus | None:
    """The corpus with this slug, or else with this name."""
    corpora = Corpus.objects.all()
    return corpora.filter(slug=name).first() or corpora.filter(name=name.strip()).first()


@transaction.atomic
def create_corpus(corpus: Corpus, *, by: User | None) -> Corpus:
    """Save a new corpus under a slug made from its name, with its creator as manager."""
    corpus.name = corpus.name.strip()
    stem = slugify(anyascii(corpus.name))[:120] or "corpus"
    taken = set(Corpus.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 2))
    corpus.slug = next(slug for slug in (stem, *numbered) if slug not in taken)
    try:
        corpus.clean_fields(exclude=[f.name for f in Corpus._meta.fields if f.name != "name"])
    except ValidationError as error:
        raise Refusal(f"The corpus's name will not do: {error.messages[0]}") from None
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
