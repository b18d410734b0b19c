"""Fetching a harvest page by page. Each page is stored together with the cursor of the next."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from apps.harvest import waits
from apps.harvest.counting import over
from apps.harvest.models import Found, Harvest, Listing
from apps.harvest.openalex import OpenAlex, connect, short_id
from apps.runs.engine import Abandoned
from apps.runs.jobs import Work
from apps.runs.models import Run, Stage, Step
from apps.science.errors import Refusal
from apps.ui.words import counted


class Fetcher:
    def __init__(self, work: Work) -> None:
        self.work = work
        step = work.run.steps.filter(stage=Stage.PLAN).first()
        harvest = Harvest.objects.select_related("corpus").filter(run=work.run).first()
        if step is None or harvest is None:
            raise Abandoned
        self.step, self.harvest, self.search = step, harvest, harvest.search

    def fetch_all(self) -> None:
        with connect(self.harvest.key, self._wait) as api:
            while True:
                self.work.progress(self._share(), self._stored())
                if listing := self.harvest.listings.exclude(cursor="").first():
                    self._fetch_page(api, listing)
                elif self.harvest.level < self.search.depth:
                    self._step_out()
                else:
                    return

    def _fetch_page(self, api: OpenAlex, listing: Listing) -> None:
        harvest = self.harvest
        page = api.page(listing.query, listing.cursor)
        listed = {short_id(work): work for work in page.results}
        known = set(harvest.found.filter(work__in=listed).values_list("work", flat=True))
        new = [name for name in listed if name not in known]
        if max(page.meta.count, harvest.works + len(new)) > harvest.limit:
            raise Refusal(over(harvest.limit))
        lines = msgspec.json.Encoder().encode_lines([api.with_all_authors(listed[n]) for n in new])
        with self._unless_cancelled():
            if new:
                content = ContentFile(gzip.compress(lines, compresslevel=6, mtime=0))
                default_storage.save(harvest.page_name(harvest.pages), content)
                Found.objects.bulk_create(
                    Found(harvest=harvest, work=name, level=harvest.level) for name in new
                )
                harvest.pages += 1
                harvest.works += len(new)
                harvest.save(update_fields=["pages", "works"])
            listing.cursor = (page.meta.next_cursor or "") if listed else ""
            listing.save(update_fields=["cursor"])

    def _step_out(self) -> None:
        harvest = self.harvest
        edge = sorted(harvest.found.filter(level=harvest.level).values_list("work", flat=True))
        with self._unless_cancelled():
            harvest.listings.all().delete()
            Listing.objects.bulk_create(
                Listing(harvest=harvest, query=query)
                for direction in self.search.directions
                for query in self.search.links_of(edge, direction)
            )
            harvest.level += 1
            harvest.save(update_fields=["level"])

    def _wait(self, seconds: float, reason: str) -> None:
        share, message = self._share(), f"{self._stored()}. {waits.notice(seconds, reason)}"
        if self.work.run.on_workers and seconds > waits.LONGEST_WAIT_ON_A_WORKER:
            with self._unless_cancelled():
                waits.park(self.harvest, self.work.run, seconds, share, message)
            raise Abandoned
        waits.sleep(seconds, lambda: self.work.progress(share, message))

    @contextmanager
    def _unless_cancelled(self) -> Iterator[None]:
        """A step that was cancelled during a request must not write beside its successor."""
        with transaction.atomic():
            locked = Run.objects.select_for_update(no_key=True).filter(pk=self.work.run.pk)
            # A step that gets somewhere is not stuck, however often it has been cut off.
            if not (locked.exists() and Step.objects.filter(pk=self.step.pk).update(attempts=1)):
                raise Abandoned
            yield

    def _share(self) -> float:
        harvest = self.harvest
        if not self.search.depth:
            return min(harvest.works / harvest.count.least, 1)
        done = harvest.listings.filter(cursor="").count() / max(harvest.listings.count(), 1)
        return max(harvest.level - 1 + done, 0) / self.search.depth

    def _stored(self) -> str:
        harvest, depth = self.harvest, self.search.depth
        if depth:
            step = max(harvest.level, 1)
            return f"Step {step} of {depth}: fetched {counted(harvest.works, 'work')}"
        return f"Fetched {harvest.works:,} of {counted(harvest.count.least, 'work')}"
