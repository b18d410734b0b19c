"""Turns what a manager points at today into a correction that names its mentions."""

from collections.abc import Collection

from apps.corpus.bulk import fetch
from apps.corpus.models import Author, Authorship, Institution
from apps.imports.models import AuthorshipEvidence, Correction, CorrectionKind, Upload
from apps.imports.records import Record
from apps.imports.resolve.decisions import anchor
from apps.imports.resolve.merging import split_mention_id
from apps.imports.resolve.papers import stored_records
from apps.science.errors import Refusal
from apps.ui.words import counted, country_name, listed

Seat = tuple[int, int]


def merge(a: Author, b: Author) -> Correction:
    ours, theirs = _seats(a), _seats(b)
    if a == b:
        raise Refusal("Choose two different people.")
    if {paper for paper, _ in ours} & {paper for paper, _ in theirs}:
        raise Refusal(f"{a} and {b} are both in one byline, so they are two people.")
    return _about_people(
        CorrectionKind.MERGE, f"Merged {_named(a)} with {_named(b)}", ours | theirs
    )


def keep_apart(a: Author, b: Author) -> Correction:
    if a == b:
        raise Refusal("Choose two different people.")
    description = f"Kept {_named(a)} apart from {_named(b)}"
    return _about_people(CorrectionKind.SPLIT, description, _seats(a), _seats(b))


def split(person: Author, papers: Collection[int]) -> Correction:
    seats = _seats(person)
    leaving = {seat for seat in seats if seat[0] in papers}
    if not leaving or leaving == seats:
        raise Refusal("Tick some of this person's papers, but not all.")
    description = f"Gave {counted(len(leaving), 'paper')} of {_named(person)} to another person"
    return _about_people(CorrectionKind.SPLIT, description, seats - leaving, leaving)


def withhold(person: Author) -> Correction:
    return _about_people(CorrectionKind.WITHHOLD, f"Withheld {_named(person)}", _seats(person))


def join_institutions(kept: Institution, others: Collection[Institution]) -> Correction:
    others = [each for each in others if each != kept]
    if not others:
        raise Refusal("Tick the other spellings, and choose the one to keep.")
    first, *rest = ((each.name, each.source_id, each.country) for each in (kept, *others))
    return Correction(
        kind=CorrectionKind.INSTITUTION,
        description=f"Counted {listed(each.name for each in others)} as {kept}",
        details={"kept": first, "others": rest},
    )


def name_country(ending: str, country: str) -> Correction:
    return Correction(
        kind=CorrectionKind.COUNTRY,
        description=f"Placed addresses that end in “{ending}” in {country_name(country)}",
        details={"ending": ending, "country": country},
    )


def withdraw(upload: Upload) -> Correction:
    return Correction(
        kind=CorrectionKind.WITHDRAWAL,
        description=f"Withdrew the upload of {upload.created_at:%Y-%m-%d}: {upload.file_names}",
        details={"upload": upload.pk},
    )


def _named(person: Author) -> str:
    return f"{person} ({counted(person.paper_count, 'paper')})"


def _seats(person: Author) -> set[Seat]:
    return set(Authorship.objects.filter(author=person).values_list("publication", "position"))


def _about_people(kind: CorrectionKind, description: str, *people: set[Seat]) -> Correction:
    papers = {paper for seats in people for paper, _ in seats}
    evidence = AuthorshipEvidence.objects.filter(publication__any=papers)
    at = {row[:2]: row[2] for row in fetch(evidence, "publication", "position", "mentions")}
    mentions = [[mention for seat in sorted(seats) for mention in at[seat]] for seats in people]
    wanted = {split_mention_id(mention)[0] for group in mentions for mention in group}
    records = {pk: record for pk, _, record in stored_records(wanted, Record)}
    anchors = [[anchor(mention, records) for mention in group] for group in mentions]
    details = {"people": anchors, "records": sorted(wanted)}
    return Correction(kind=kind, description=description, details=details)
