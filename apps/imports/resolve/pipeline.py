"""Resolution: from stored records to a corpus's papers, citations and people."""

from collections.abc import Collection, Mapping

from django.db import connection
from django.db.models import Count, Max, Min, Q

from apps.corpus.bulk import fetch, refresh_statistics
from apps.corpus.index.writing import update_index
from apps.corpus.models import Author, Authorship, Citation, Corpus, Institution, Publication
from apps.imports.models import Export, RecordLink
from apps.imports.provenance import update_provenance
from apps.imports.resolve.authors import resolve_authors
from apps.imports.resolve.citations import resolve_citations
from apps.imports.resolve.papers import resolve_papers
from apps.runs.jobs import Progress, stretch

# Raise it when the rules, the keys or `Evidence` change. Old and new keys must never mix, so a
# corpus resolved under other rules is rebuilt by its next import.
RULES_VERSION = 2


def resolve(
    corpus: Corpus, records: Collection[int], progress: Progress, withdrawn: Collection[int] = ()
) -> None:
    """Resolve the blocks that these records touch, and raise the corpus's version.

    Call it, like the others here, in a transaction that holds Lock.CORPUS.
    """
    if corpus.rules_version == RULES_VERSION:
        _resolve(corpus, records, withdrawn, progress)
    else:
        rebuild(corpus, progress)


def follow_uploads(corpus: Corpus, progress: Progress) -> None:
    """Take in and let go of records, until the corpus holds those of its uploads in force."""
    wanted, held = _records_wanted_and_held(corpus)
    if wanted != held:
        resolve(corpus, wanted - held, progress, withdrawn=held - wanted)
    update_provenance(corpus)


def rebuild(
    corpus: Corpus, progress: Progress, former_ids: Mapping[int, int] | None = None
) -> None:
    wanted, held = _records_wanted_and_held(corpus)
    _resolve(corpus, wanted, held - wanted, progress, former_ids)


def _records_wanted_and_held(corpus: Corpus) -> tuple[set[int], set[int]]:
    exports = fetch(Export.objects.in_force().filter(upload__corpus=corpus), "record_ids")
    links = fetch(RecordLink.objects.filter(corpus=corpus), "record")
    return {pk for (ids,) in exports for pk in ids}, {pk for (pk,) in links}


def _resolve(
    corpus: Corpus,
    records: Collection[int],
    withdrawn: Collection[int],
    progress: Progress,
    former_ids: Mapping[int, int] | None = None,
) -> None:
    rewritten = resolve_papers(corpus, sorted(records), withdrawn, stretch(progress, 0, 0.5))
    resolve_citations(corpus, rewritten, stretch(progress, 0.5, 0.6))
    people = resolve_authors(corpus, rewritten, former_ids or {}, stretch(progress, 0.6, 0.9))
    progress(0.9, "Indexing for search")
    update_index(corpus, rewritten.affected, people)
    totals = _totals(corpus) | {"version": corpus.version + 1, "rules_version": RULES_VERSION}
    Corpus.objects.filter(pk=corpus.pk).update(**totals)
    corpus.refresh_from_db()
    for model in (Publication, Author, Authorship, Citation, Institution):
        refresh_statistics(model, "corpus_id")


def _totals(corpus: Corpus) -> dict[str, object]:
    papers = Publication.objects.current().filter(corpus=corpus)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT code, count(*) FROM corpus_publication, unnest(countries) code"
            " WHERE corpus_id = %s AND NOT retired GROUP BY code",
            [corpus.pk],
        )
        by_country = dict(cursor.fetchall())
    return papers.aggregate(
        publication_count=Count("pk"),
        papers_with_country=Count("pk", filter=Q(countries__len__gt=0)),
        first_year=Min("year"),
        last_year=Max("year"),
    ) | {
        "papers_by_country": by_country,
        "authorship_count": Authorship.objects.filter(corpus=corpus).count(),
        "author_count": Author.objects.current().filter(corpus=corpus).count(),
        "citation_count": Citation.objects.filter(corpus=corpus).count(),
    }
