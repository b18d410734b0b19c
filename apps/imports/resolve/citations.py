"""Relinks the references of rewritten papers, and those that may point at them."""

from collections.abc import Iterator

import numpy as np
from django.db import connection

from apps.corpus.bulk import batches, copy_rows, fetch, number_array
from apps.corpus.models import Citation, Corpus, Publication
from apps.imports.models import CitationKeys
from apps.imports.resolve.papers import Rewritten
from apps.imports.resolve.references import Targets, find, unpack
from apps.runs.jobs import Progress
from apps.science.arrays import Ints

BATCH = 20_000


def resolve_citations(corpus: Corpus, rewritten: Rewritten, progress: Progress) -> None:
    progress(0, "Linking citations")
    citing = set(rewritten.affected)
    if rewritten.target_keys:
        citing.update(_waiting_for(corpus, np.unique(unpack(rewritten.target_keys)[0])))
    targets = Targets(fetch(CitationKeys.objects.filter(corpus=corpus), "publication", "cited_as"))
    recount = set(rewritten.papers)
    for number, some in enumerate(batches(sorted(citing), BATCH)):
        progress(number * BATCH / len(citing), "Linking citations")
        outdated = Citation.objects.filter(citing__any=some)
        recount.update(cited for (cited,) in fetch(outdated, "cited"))
        outdated.delete()
        references = CitationKeys.objects.filter(publication__any=some)
        rows = fetch(references, "publication", "reference_keys", "keys_per_reference")
        links = targets.links(rows).tolist()
        copy_rows(Citation, ["corpus", "citing", "cited"], ((corpus.pk, *link) for link in links))
        recount.update(cited for _, cited in links)
    _recount(corpus, recount)


def _waiting_for(corpus: Corpus, keys: Ints) -> Iterator[int]:
    """The papers that have a reference under any of these sorted keys."""
    papers = CitationKeys.objects.filter(corpus=corpus)
    for some in batches([pk for (pk,) in fetch(papers, "publication")], BATCH):
        references = CitationKeys.objects.filter(publication__any=some)
        theirs, owners = unpack(fetch(references, "publication", "reference_keys"))
        yield from owners[find(theirs, keys)[0]].tolist()


def _recount(corpus: Corpus, papers: set[int]) -> None:
    retracted = Publication.objects.current().filter(corpus=corpus, retracted=True)
    with connection.cursor() as cursor:
        cursor.execute(
            """
            UPDATE corpus_publication paper SET citation_count = counted.citations
            FROM (
                SELECT id, (
                    SELECT count(*) FROM corpus_citation
                    WHERE cited_id = id AND citing_id <> ALL(%s::bigint[])
                ) AS citations
                FROM unnest(%s::bigint[]) id OFFSET 0
            ) counted
            WHERE paper.id = counted.id AND paper.citation_count <> counted.citations
            """,
            [number_array(retracted.values_list("pk", flat=True)), number_array(papers)],
        )
