"""The SCImago ranks uploaded to a corpus, for the papers of a snapshot."""

import numpy as np
from django.db.models import Exists, OuterRef

from apps.corpus.bulk import fetch
from apps.corpus.models import Corpus, Venue
from apps.imports.models import Export, JournalRank
from apps.rankings.methods.journals import BY_ISSN, Journals, Ranked, sjr_in
from apps.science.arrays import Arrays
from apps.science.snapshot import Snapshot


def rank_files(corpus: Corpus) -> list[int]:
    has_ranks = Exists(JournalRank.objects.filter(export=OuterRef("pk")))
    files = Export.objects.in_force().filter(has_ranks, upload__corpus=corpus)
    return list(files.order_by("pk").values_list("pk", flat=True))


def journal_ranks(snapshot: Snapshot, files: list[int]) -> Arrays:
    """For each paper, its `sjr` or NaN, and whether that was found `by_issn`."""
    stored = JournalRank.objects.filter(export__any=files, sjr__gt=0)
    journals = Journals(Ranked(*row) for row in fetch(stored, "title", "issns", "year", "sjr"))
    venues = Venue.objects.filter(pk__any=snapshot.venue_ids.tolist())
    found = {pk: journals.find(*named) for pk, *named in fetch(venues, "pk", "name", "issns")}
    sjr, by_issn = np.full(snapshot.paper_count, np.nan), np.zeros(snapshot.paper_count, bool)
    by_venue = snapshot.paper_venues.tocsc()
    of_each = np.split(by_venue.indices, by_venue.indptr[1:])
    for venue, papers in zip(snapshot.venue_ids.tolist(), of_each, strict=False):
        how, rows = found.get(venue, ("", []))
        if rows:
            sjr[papers], by_issn[papers] = sjr_in(snapshot.years[papers], rows), how == BY_ISSN
    return {"sjr": sjr, "by_issn": by_issn}
