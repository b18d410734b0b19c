"""Regroups the authorships in the touched blocks, and rewrites their people."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Q
from msgspec import msgpack

from apps.corpus.bulk import copy_rows, fetch
from apps.corpus.models import Author, Authorship, Corpus
from apps.imports.models import AuthorshipEvidence
from apps.imports.readers.names import folded_words
from apps.imports.resolve.blocks import connected, reach
from apps.imports.resolve.evidence import Evidence, Seat
from apps.imports.resolve.ids import pass_on_ids, retire
from apps.imports.resolve.names import is_spelled_out
from apps.imports.resolve.papers import Rewritten
from apps.imports.resolve.people import group_people
from apps.runs.jobs import Progress

AUTHOR_FIELDS = (
    *("name", "name_key", "first_name_key", "source_id", "orcid", "countries", "institution"),
    *("paper_count", "first_year", "last_year", "withheld", "corrected"),
)
WITHHELD_NAME = "(name withheld)"
_decode = msgpack.Decoder(Evidence).decode


def resolve_authors(
    corpus: Corpus, rewritten: Rewritten, former_ids: Mapping[int, int], progress: Progress
) -> list[int]:
    """Gives the ids that it wrote or retired.

    `former_ids` gives mentions back their ids from before a merge that is being undone.
    """
    progress(0, "Identifying people")
    outdated = AuthorshipEvidence.objects.filter(publication__any=rewritten.affected)
    dropped = fetch(outdated, "publication", "position", "mentions", "blocks")
    outdated.delete()
    touched = {block for each in rewritten.evidence for block in each.blocks}
    touched.update(block for *_, blocks in dropped for block in blocks)
    kept = [_decode(found) for (found,) in reach(AuthorshipEvidence, corpus, touched, "content")]
    mentions_at = {(paper, position): mentions for paper, position, mentions, _ in dropped}
    mentions_at |= {(each.publication, each.position): each.mentions for each in kept}
    authors = _authors_at(mentions_at.keys())
    author_of = {mention: authors[seat] for seat, its in mentions_at.items() for mention in its}
    author_of |= {mention: pk for mention, pk in former_ids.items() if mention in author_of}

    people = _group([*kept, *rewritten.evidence], progress)
    earlier = [[author_of.get(m) for each in person for m in each.mentions] for person in people]
    succession = pass_on_ids(Author, earlier, authors.values())

    progress(0.6, "Storing people")
    retire(Author, succession.successors)
    _store(corpus, rewritten, dict(zip(succession.ids, people, strict=True)), authors)
    _withhold_earlier_ids(corpus)
    return [*succession.ids, *succession.successors]


def _authors_at(seats: Collection[Seat]) -> dict[Seat, int]:
    bylines = Authorship.objects.filter(publication__any={paper for paper, _ in seats})
    rows = fetch(bylines, "publication", "position", "author")
    return {row[:2]: row[2] for row in rows if row[:2] in seats}


def _group(evidence: list[Evidence], progress: Progress) -> list[list[Evidence]]:
    evidence.sort(key=lambda each: (each.paper_key, each.position))
    people, seen = [], 0
    for places in connected([each.blocks for each in evidence]):
        progress(0.6 * seen / len(evidence), "Identifying people")
        block = [evidence[place] for place in places]
        people += [[block[member] for member in group] for group in group_people(block)]
        seen += len(places)
    return people


def _store(
    corpus: Corpus, rewritten: Rewritten, people: dict[int, list[Evidence]], before: dict[Seat, int]
) -> None:
    withheld = {author for author, person in people.items() if any(e.withheld for e in person)}
    outdated = Author.objects.filter(pk__any=people.keys())
    renamed = withheld ^ set(outdated.filter(withheld=True).values_list("pk", flat=True))
    outdated.delete()
    rows = (
        (
            *(corpus.pk, author, *(_nameless if author in withheld else _describe)(person)),
            *(author in withheld, any(each.pin for each in person)),
        )
        for author, person in people.items()
    )
    copy_rows(Author, ["corpus", "id", *AUTHOR_FIELDS], rows)

    fresh = set(rewritten.papers)
    Authorship.objects.filter(publication__any=rewritten.affected).delete()
    seats = [
        (author, e)
        for author, person in people.items()
        for e in person
        if e.publication in fresh
        or before[e.publication, e.position] != author
        or author in renamed
    ]
    _vacate([(e.publication, e.position) for _, e in seats if e.publication not in fresh])
    seats.sort(key=lambda seat: (seat[1].publication, seat[1].position))
    copy_rows(
        Authorship,
        [
            *("corpus", "publication", "position", "author", "name", "countries"),
            *("institution_ids", "addresses_inferred", "corresponding"),
        ],
        (
            (
                *(corpus.pk, e.publication, e.position, author),
                *(WITHHELD_NAME if author in withheld else e.name, e.countries),
                *(e.institutions, e.addresses_inferred, e.corresponding),
            )
            for author, e in seats
        ),
    )
    encode = msgpack.Encoder().encode
    copy_rows(
        AuthorshipEvidence,
        ["corpus", "publication", "position", "mentions", "blocks", "content"],
        (
            (corpus.pk, e.publication, e.position, e.mentions, e.blocks, encode(e))
            for e in rewritten.evidence
        ),
    )


def _withhold_earlier_ids(corpus: Corpus) -> None:
    """Stale results may still point at an id that a withheld person had, or may have had."""
    ours = Author.objects.filter(corpus=corpus)
    while withheld := dict(ours.filter(withheld=True).values_list("pk", "name_key")):
        theirs = Q(merged_into__any=withheld) | Q(name_key__any=withheld.values())
        earlier = ours.filter(theirs, retired=True, withheld=False)
        if not earlier.update(withheld=True, name=WITHHELD_NAME, source_id="", orcid=""):
            break


def _nameless(person: list[Evidence]) -> tuple[Any, ...]:
    _, name_key, first_name_key, _, _, *rest = _describe(person)
    return WITHHELD_NAME, name_key, first_name_key, "", "", *rest


def _vacate(seats: list[Seat]) -> None:
    papers_by_position: dict[int, list[int]] = {}
    for paper, position in seats:
        papers_by_position.setdefault(position, []).append(paper)
    for position, papers in papers_by_position.items():
        Authorship.objects.filter(position=position, publication__any=papers).delete()


def _describe(person: list[Evidence]) -> tuple[Any, ...]:
    """Most AUTHOR_FIELDS of a person, by the rules that `science.people` applies to any year."""
    if len(person) == 1:  # as most are
        (e,) = person
        institution = e.institutions[0] if e.institutions else None
        known_as = (e.name, e.name_key, e.first_name_key, e.source_id, e.orcid)
        return *known_as, e.countries, institution, 1, e.year, e.year
    spelled_out = [each for each in person if is_spelled_out(folded_words(each.given))]
    name = _commonest(each.name for each in spelled_out or person)
    years = [each.year for each in person if each.year]
    return (
        name,
        *next((each.name_key, each.first_name_key) for each in person if each.name == name),
        _commonest(each.source_id for each in person) or "",
        _commonest(each.orcid for each in person) or "",
        sorted({code for codes in _in_latest_year(person, "countries") for code in codes}),
        _commonest(listed[0] for listed in _in_latest_year(person, "institutions")),
        len({each.publication for each in person}),
        min(years, default=None),
        max(years, default=None),
    )


def _in_latest_year(person: list[Evidence], what: str) -> list[Any]:
    located = [each for each in person if getattr(each, what)]
    latest = max((each.year or 0 for each in located), default=0)
    return [getattr(each, what) for each in located if (each.year or 0) == latest]


def _commonest(values: Iterable[Any]) -> Any:
    given = [value for value in values if value]
    if len(given) <= 1:
        return given[0] if given else None
    return Counter(given).most_common(1)[0][0]
