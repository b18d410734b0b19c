"""Counting, starting, resuming and discarding harvests."""

from copy import copy
from dataclasses import asdict
from functools import partial

from django.db import transaction

from apps.accounts.models import User
from apps.corpus.models import Corpus
from apps.corpus.services import create_corpus, delete_folder
from apps.harvest import waits
from apps.harvest.counting import Count
from apps.harvest.models import Harvest
from apps.harvest.search import Search
from apps.runs import services as runs
from apps.runs.jobs import jobs
from apps.runs.models import Run


def propose(
    target: Corpus | str, search: Search, count: Count, *, limit: int, key: str, by: User | None
) -> Harvest:
    """A counted harvest for a corpus, or for the name of a new one, that awaits `begin`."""
    count.check(limit)
    where = {"new_name": target} if isinstance(target, str) else {"corpus": target}
    return Harvest.objects.create(
        asked=asdict(search), counted=asdict(count), limit=limit, key=key, created_by=by, **where
    )


@transaction.atomic
def begin(harvest: Harvest, *, by: User | None, on_workers: bool = True) -> None:
    harvest.refresh_from_db(from_queryset=Harvest.objects.select_for_update(no_key=True))
    if harvest.run is not None:  # confirmed twice
        return
    harvest.corpus = harvest.corpus or create_corpus(Corpus(name=harvest.new_name), by=by)
    starts = "|".join(harvest.count.starts)
    first = {"filter": f"openalex:{starts}"} if starts else harvest.search.query()
    harvest.listings.create(query=first)
    inputs = {"harvest": harvest.pk, "search": harvest.asked}
    request = runs.RunRequest(jobs()["harvest"], harvest.corpus, inputs)
    harvest.run = runs.start(request, by=by, on_workers=on_workers)
    harvest.save()


@transaction.atomic
def resume(harvest: Harvest, *, key: str, limit: int | None, on_workers: bool = True) -> None:
    """Go on from the last stored page, or with the import if that is what was stopped."""
    run = harvest.latest_run
    assert run is not None
    if run.on_workers and not on_workers and harvest.import_run is None:
        runs.cancel(run)  # a command takes it over, as only a worker would wake it from a wait
    # `retry` would hand it to the workers. The same request finds the same run, wherever it goes.
    corpus = copy(run.corpus)
    corpus.version = run.corpus_version
    request = runs.RunRequest(jobs()[run.kind], corpus, run.inputs)
    again = runs.start(request, by=run.created_by, on_workers=on_workers)
    if harvest.import_run is None:
        waits.wake(again.pk)
        harvest.run, harvest.key, harvest.limit = again, key or harvest.key, limit or harvest.limit
        harvest.save(update_fields=["run", "key", "limit"])
    else:
        harvest.import_run = again
        harvest.save(update_fields=["import_run"])


def unfinished(corpus: Corpus) -> list[Harvest]:
    """Newest first."""
    harvests = corpus.harvests.select_related("run", "import_run")
    return [each for each in harvests if each.latest_run and not each.latest_run.is_done]


@transaction.atomic
def discard(harvest: Harvest) -> None:
    """Forget a harvest, its key and its pages. An upload that it has made stays."""
    if harvest.latest_run is not None:
        runs.cancel(harvest.latest_run)
        drop_pages(harvest)
    Run.objects.filter(harvest=harvest).delete()
    Harvest.objects.filter(pk=harvest.pk).delete()


def drop_pages(harvest: Harvest) -> None:
    harvest.listings.all().delete()
    harvest.found.all().delete()
    transaction.on_commit(partial(delete_folder, harvest.folder))
