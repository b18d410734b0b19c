"""Regroups the records in the touched blocks, and rewrites the papers that changed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from msgspec import json, msgpack

from apps.corpus.bulk import batches, copy_rows, fetch
from apps.corpus.models import Corpus, Publication
from apps.imports.models import CitationKeys, RecordLink, StoredRecord
from apps.imports.records import Record
from apps.imports.resolve.blocks import connected, reach
from apps.imports.resolve.bylines import byline_evidence
from apps.imports.resolve.decisions import Decisions
from apps.imports.resolve.duplicates import Head, group_duplicates, paper_blocks
from apps.imports.resolve.evidence import Evidence
from apps.imports.resolve.ids import pass_on_ids, retire
from apps.imports.resolve.keys import key
from apps.imports.resolve.merging import merge, times_cited_by_source
from apps.imports.resolve.places import Gazetteer
from apps.imports.resolve.references import cited_as, reference_keys
from apps.runs.jobs import Progress

BATCH = 200
COPIED_AS_THEY_ARE = (
    *("source_id", "doi", "title", "year", "types", "language", "volume", "issue", "page"),
    *("abstract", "keywords", "generated_keywords", "retracted", "times_cited", "database"),
)
ABOUT_SOURCES = (
    *("source_ids", "record_count", "times_cited_by_source", "reference_count", "has_author_ids"),
)


@dataclass
class Rewritten:
    """What changed among the papers, for the citations and the people to follow."""

    papers: list[int]
    successors: dict[int, int | None]  # of papers that were merged away
    evidence: list[Evidence] = field(default_factory=list)  # of every authorship of `papers`
    # Papers and the keys that they had or have, which may now name another paper.
    target_keys: list[tuple[int, bytes]] = field(default_factory=list)

    @property
    def affected(self) -> list[int]:
        return [*self.papers, *self.successors]


def resolve_papers(
    corpus: Corpus, record_ids: Collection[int], withdrawn: Collection[int], progress: Progress
) -> Rewritten:
    progress(0, "Finding duplicates")
    groups, successors = _regroup(corpus, record_ids, withdrawn)
    rewritten = Rewritten(list(groups), successors)
    outdated = CitationKeys.objects.filter(publication__any=rewritten.affected)
    rewritten.target_keys += fetch(outdated, "publication", "cited_as")
    outdated.delete()
    Publication.objects.filter(pk__any=rewritten.papers).delete()
    retire(Publication, successors)
    decisions = Decisions.of(corpus)
    gazetteer = Gazetteer(corpus, decisions.institutions, decisions.countries)
    for number, batch in enumerate(batches(groups.items(), BATCH)):
        progress(0.15 + 0.85 * number * BATCH / len(groups), "Storing papers and references")
        _write(corpus, batch, gazetteer, decisions, rewritten)
    gazetteer.save()
    return rewritten


def stored_records(ids: Iterable[int], shape: Any) -> Iterator[tuple[int, UUID, Any]]:
    decoder = msgpack.Decoder(shape)
    for some in batches(ids, BATCH):
        rows = fetch(StoredRecord.objects.filter(pk__any=some), "id", "fingerprint", "content")
        yield from ((pk, fingerprint, decoder.decode(content)) for pk, fingerprint, content in rows)


def _regroup(
    corpus: Corpus, record_ids: Collection[int], withdrawn: Collection[int]
) -> tuple[dict[int, list[int]], dict[int, int | None]]:
    """The records of each paper that must be written, and the heirs of papers that are gone."""
    given = set(record_ids)
    records = [(*row, paper_blocks(row[2])) for row in stored_records(record_ids, Head)]
    touched = {block for *_, blocks in records for block in blocks}
    leaving = RecordLink.objects.filter(record__any=withdrawn)
    left = fetch(leaving, "record", "publication", "blocks")
    leaving.delete()
    touched.update(block for *_, blocks in left for block in blocks)
    earlier: dict[int, int] = dict(reach(RecordLink, corpus, touched, "record", "publication"))
    # In a rebuild, a record may have been filed under keys that it no longer has.
    earlier.update(fetch(RecordLink.objects.filter(record__any=given), "record", "publication"))
    records += [
        (*row, paper_blocks(row[2])) for row in stored_records(earlier.keys() - given, Head)
    ]
    records.sort(key=lambda record: record[1].int)

    groups = []
    for places in connected([blocks for *_, blocks in records]):
        for group in group_duplicates([records[place][2] for place in places]):
            groups.append([records[places[member]][0] for member in group])
    bereft = {paper for _, paper, _ in left}
    succession = pass_on_ids(Publication, [[earlier.get(r) for r in g] for g in groups], bereft)

    before = defaultdict(set)
    for record, paper in earlier.items():
        before[paper].add(record)
    changed = {
        paper: group
        for paper, group in zip(succession.ids, groups, strict=True)
        if not given.isdisjoint(group) or before[paper] != set(group) or paper in bereft
    }
    paper_of = {record: paper for paper, group in changed.items() for record in group}
    RecordLink.objects.filter(record__any=paper_of.keys() & earlier.keys()).delete()
    links = (
        (corpus.pk, pk, paper_of[pk], blocks) for pk, _, _, blocks in records if pk in paper_of
    )
    copy_rows(RecordLink, ["corpus", "record", "publication", "blocks"], links)
    return changed, succession.successors


def _write(
    corpus: Corpus,
    groups: list[tuple[int, list[int]]],
    gazetteer: Gazetteer,
    decisions: Decisions,
    rewritten: Rewritten,
) -> None:
    wanted = (record for _, group in groups for record in group)
    stored = {
        pk: (fingerprint, record) for pk, fingerprint, record in stored_records(wanted, Record)
    }
    papers, citation_keys = [], []
    for publication, group in groups:
        everything = {pk: stored[pk][1] for pk in group}
        records = {pk: r for pk, r in everything.items() if not r.second_hand} or everything
        paper, seats = merge(records)
        for record in records.values():  # so that a venue's spelling never depends on the order
            gazetteer.venue_of(record)
        content_key = _content_key(paper, stored[group[0]][0])
        whole = gazetteer.whereabouts(paper)
        derived = (gazetteer.venue_of(paper), whole.countries, whole.institutions, content_key)
        copied = [getattr(paper, name) for name in COPIED_AS_THEY_ARE]
        papers.append(
            (corpus.pk, publication, *derived, *_sources(paper, records.values()), *copied)
        )
        names = cited_as(everything.values())
        citation_keys.append((corpus.pk, publication, names, *reference_keys(paper)))
        if corpus.publication_count:  # else no earlier reference is waiting
            rewritten.target_keys.append((publication, names))
        byline = byline_evidence(paper, seats, publication, content_key, whole)
        decisions.mark(byline, paper, everything)
        rewritten.evidence += byline
    derived_fields = ("venue", "countries", "institution_ids", "content_key")
    copy_rows(
        Publication, ["corpus", "id", *derived_fields, *ABOUT_SOURCES, *COPIED_AS_THEY_ARE], papers
    )
    key_fields = ("cited_as", "reference_keys", "keys_per_reference")
    copy_rows(CitationKeys, ["corpus", "publication", *key_fields], citation_keys)


def _content_key(paper: Record, fingerprint: UUID) -> int:
    """The fingerprint only breaks ties, since it changes with references and "times cited".

    Those can be of later years, which would then reach a seeded result through the papers' order.
    """
    return key(f"{paper.source_id} {paper.title}") >> 23 << 23 | fingerprint.int >> 105


def _sources(paper: Record, records: Collection[Record]) -> tuple[Any, ...]:
    """The ABOUT_SOURCES of a paper."""
    return (
        sorted({record.source_id for record in records} - {""}),
        len(records),
        json.encode(times_cited_by_source(records)).decode(),
        max(len(record.references) for record in records),
        any(each.source_id or each.orcid or each.researcher_id for each in paper.mentions),
    )
