"""One paper from its several records, field by field."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from msgspec import structs

from apps.imports.records import DATABASES, Address, Mention, Record
from apps.imports.resolve.alignment import align, givens_agree
from apps.imports.resolve.keys import squash
from apps.imports.resolve.places import country_at

POOLED = ("issns", "keywords", "generated_keywords", "funders", "references")
POSITION_BITS = 24

Seats = list[list[int]]  # for each place in the merged byline, the ids of its mentions


def mention_id(record_id: int, position: int) -> int:
    """Names one mention for good. Positions count from 1."""
    return record_id << POSITION_BITS | position


def split_mention_id(mention: int) -> tuple[int, int]:
    return divmod(mention, 1 << POSITION_BITS)


def merge(records: dict[int, Record]) -> tuple[Record, Seats]:
    """Each field from the most trusted record that has it, and lists pooled across sources.

    Give the records by id, in an order set by content, which settles ties.
    """
    if len(records) == 1:
        ((pk, only),) = records.items()
        return only, [[mention_id(pk, place + 1)] for place in range(len(only.mentions))]
    by_trust = sorted(records.items(), key=lambda item: _trust(item[1]), reverse=True)
    ranked = {pk: _self_contained(record) for pk, record in by_trust}
    merged = structs.replace(next(iter(ranked.values())))
    for name in Record.__struct_fields__:
        if values := [getattr(ranked[pk], name) for pk in _speaking_of(name, ranked)]:
            pooled = name in POOLED and tuple(dict.fromkeys(item for v in values for item in v))
            setattr(merged, name, pooled or values[0])
    merged.database = ranked[next(_speaking_of("source_id", ranked), by_trust[0][0])].database
    merged.retracted = any(record.retracted for record in records.values())
    return merged, _complete_byline(merged, ranked)


def times_cited_by_source(records: Iterable[Record]) -> dict[str, int]:
    """Databases count different citing papers, so their counts are never added or mixed."""
    counted = sorted((record for record in records if record.times_cited is not None), key=_trust)
    return {record.database: record.times_cited or 0 for record in counted}


def _self_contained(record: Record) -> Record:
    """The record with all that depends on its database spelled out, ready to be mixed."""
    database = record.database
    return structs.replace(
        record,
        addresses=tuple(
            structs.replace(a, country=country_at(a, database)) for a in record.addresses
        ),
        mentions=tuple(
            structs.replace(
                m, known_as=m.known_as or (f"{database} {m.source_id}",) * bool(m.source_id)
            )
            for m in record.mentions
        ),
        references=tuple(
            structs.replace(r, database=r.database or database) if r.source_id else r
            for r in record.references
        ),
    )


def _trust(record: Record) -> tuple[Any, ...]:
    """The better database, and then the later version. Citations tell that where no date does."""
    return (
        -list(DATABASES).index(record.database),
        record.exported_on or date.min,
        record.reader_version,
        record.times_cited or 0,
        bool(record.volume),
    )


def _speaking_of(field: str, ranked: dict[int, Record]) -> Iterator[int]:
    """The records that have this field, without those that a later version has corrected."""
    heard = set()
    for pk, record in ranked.items():
        identity = (record.database, record.source_id or pk)
        if getattr(record, field) not in ("", (), None) and identity not in heard:
            heard.add(identity)
            yield pk


def _complete_byline(merged: Record, ranked: dict[int, Record]) -> Seats:
    """Take the longest byline, since some sources cut it short, and complete it from the others."""
    longest = max(
        _speaking_of("mentions", ranked), key=lambda pk: len(ranked[pk].mentions), default=0
    )
    if not longest:
        return []
    mentions = ranked[longest].mentions
    addresses = list(ranked[longest].addresses)
    seats = [[mention_id(longest, place + 1)] for place in range(len(mentions))]
    for pk, record in ranked.items():
        if pk != longest:
            for seat, place in align(mentions, dict(enumerate(record.mentions))).items():
                seats[seat].append(mention_id(pk, place + 1))
                _complete(mentions[seat], record.mentions[place], addresses, record.addresses)
    merged.mentions, merged.addresses = mentions, tuple(addresses) or merged.addresses
    return seats


def _complete(
    mention: Mention, other: Mention, addresses: list[Address], others: tuple[Address, ...]
) -> None:
    is_fuller = len(squash(other.given)) > len(squash(mention.given))
    if (
        is_fuller
        and squash(other.family) == squash(mention.family)
        and givens_agree(mention, other)
    ):
        mention.family, mention.given = other.family, other.given
    for name in ("source_id", "orcid", "researcher_id", "email", "corresponding", "withheld"):
        setattr(mention, name, getattr(mention, name) or getattr(other, name))
    # A later version's id replaces an earlier one's, and another database's is added.
    sources = {known.partition(" ")[0] for known in mention.known_as}
    mention.known_as += tuple(k for k in other.known_as if k.partition(" ")[0] not in sources)
    if not mention.addresses and not mention.countries:
        mention.addresses = tuple(range(len(addresses), len(addresses) + len(other.addresses)))
        mention.countries, mention.addresses_inferred = other.countries, other.addresses_inferred
        addresses += [others[place] for place in other.addresses]
