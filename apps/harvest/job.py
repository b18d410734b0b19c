"""A harvest as a run. Only its last step touches the corpus, by starting an ordinary import."""

import shutil
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files.storage import default_storage

from apps.corpus.models import Corpus, Frame, Role
from apps.harvest.fetching import Fetcher
from apps.harvest.models import Harvest
from apps.harvest.services import drop_pages
from apps.imports.services import start_import
from apps.regions.models import Country, CountryGroup
from apps.runs.jobs import Job, Progress, Work, register
from apps.science.errors import Refusal

PAGES_PER_FILE = 100  # files are read side by side


@register
class Harvesting(Job):
    """Cursors come one after another, so there are no parts: the first step fetches it all."""

    name = "harvest"
    title = "Harvest"
    role = Role.MANAGER
    effort = (0.97, 0, 0.03)

    def plan(self, work: Work) -> list[Any]:
        Fetcher(work).fetch_all()
        return []

    def combine(self, work: Work) -> dict[str, Any]:
        run = work.run
        harvest = Harvest.objects.get(run=run)
        if not harvest.works:
            raise Refusal("OpenAlex no longer has any work that matches.")
        harvest.import_run = start_import(
            run.corpus,
            _files(harvest, work.progress),
            by=harvest.created_by,
            on_workers=run.on_workers,
            then_analyse=run.on_workers,
        )
        if run.corpus.version == 0:
            _describe(run.corpus, harvest)
        harvest.key = ""
        harvest.save(update_fields=["import_run", "key"])
        drop_pages(harvest)
        return {"works": harvest.works, "import_run": harvest.import_run.pk}


def _files(harvest: Harvest, progress: Progress) -> Iterator[tuple[str, IO[bytes]]]:
    for number, first in enumerate(range(0, harvest.pages, PAGES_PER_FILE), 1):
        progress(first / harvest.pages, "Storing the works as an upload")
        with TemporaryFile() as joined:  # gzip files laid end to end are one gzip file
            for page in range(first, min(first + PAGES_PER_FILE, harvest.pages)):
                with default_storage.open(harvest.page_name(page)) as file:
                    shutil.copyfileobj(file, joined)
            joined.seek(0)
            yield f"openalex-{number:03}.jsonl.gz", joined


def _describe(corpus: Corpus, harvest: Harvest) -> None:
    search = harvest.search
    corpus.source, corpus.query, corpus.frame = "OpenAlex", str(search), search.frame
    # The first day, since a year that ended during the harvest is not complete in it.
    corpus.exported_on = harvest.created_at.date()
    corpus.opening_group = CountryGroup.objects.filter(key=search.group).first()
    corpus.save()
    covered = search.countries if search.frame == Frame.COUNTRIES else []
    corpus.frame_countries.set(Country.objects.filter(code__in=covered))
