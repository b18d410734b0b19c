"""Turns what a manager points at today into a correction that names its mentions."""

from collections.abc import Collection

from msgspec import msgpack, to_builtins

from apps.corpus.bulk import fetch
from apps.corpus.models import Author, Authorship, Corpus, Institution
from apps.imports.models import AuthorshipEvidence, Correction, CorrectionKind, Upload
from apps.imports.records import Record
from apps.imports.resolve.decisions import Anchor
from apps.imports.resolve.evidence import Evidence, Seat
from apps.imports.resolve.merging import split_mention_id
from apps.imports.resolve.papers import stored_records
from apps.science.errors import Refusal
from apps.ui.words import counted, country_name, listed


def merge(a: Author, b: Author) -> Correction:
    ours, theirs = _seats(a), _seats(b)
    if a == b:
        raise Refusal("Choose two different people.")
    # A source sometimes lists one person twice, but then under one surname and initial.
    if a.name_key != b.name_key and {p for p, _ in ours} & {p for p, _ in theirs}:
        raise Refusal(f"{a} and {b} are both in one byline, so they are two people.")
    description = f"Merged {_named(a)} with {_named(b)}"
    correction = _about_people(CorrectionKind.MERGE, description, ours, theirs)
    correction.details["authors"] = [a.pk, b.pk]
    return correction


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
    seats = _seats(person)
    correction = _about_people(CorrectionKind.WITHHOLD, f"Withheld {_named(person)}", seats)
    evidence = _evidence(seats).values()
    correction.details["ids"] = sorted({held for each in evidence for held in each.ids})
    return correction


def extend_withholdings(corpus: Corpus) -> set[int]:
    """Name the mentions that withheld people have gained, and return the ids of their records."""
    records: set[int] = set()
    in_force = corpus.corrections.in_force().filter(kind=CorrectionKind.WITHHOLD).in_bulk()
    for person in Author.objects.current().filter(corpus=corpus, withheld=True) if in_force else ():
        today = withhold(person).details
        for pk in {each.withheld_by for each in _evidence(_seats(person)).values()} & {*in_force}:
            details = in_force[pk].details
            gained = [each for each in today["people"][0] if each not in details["people"][0]]
            records.update(each["record"] for each in gained)
            details["people"][0] += gained
            details["ids"] = sorted({*details["ids"], *today["ids"]})
            in_force[pk].save(update_fields=["details"])
    return records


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


def _evidence(seats: set[Seat]) -> dict[Seat, Evidence]:
    stored = AuthorshipEvidence.objects.filter(publication__any={paper for paper, _ in seats})
    rows = fetch(stored, "publication", "position", "content")
    return {row[:2]: msgpack.decode(row[2], type=Evidence) for row in rows if row[:2] in seats}


def _about_people(kind: CorrectionKind, description: str, *people: set[Seat]) -> Correction:
    at = _evidence(set().union(*people))
    mentions = [[m for seat in sorted(seats) for m in at[seat].mentions] for seats in people]
    wanted = {split_mention_id(mention)[0] for group in mentions for mention in group}
    records = {pk: record for pk, _, record in stored_records(wanted, Record)}
    anchors = [[Anchor.of(mention, records) for mention in group] for group in mentions]
    return Correction(kind=kind, description=description, details={"people": to_builtins(anchors)})
