"""One paper from its several records, field by field."""

from datetime import date

from msgspec import structs

from apps.imports.records import DATABASES, Address, Mention, Record
from apps.imports.resolve.keys import words

POOLED = ("issns", "keywords", "generated_keywords", "funders", "references")


def merge(records: list[Record]) -> Record:
    """Each field from the most trusted record that has it; lists pooled from all of them.

    Give the records in an order set by content, which settles ties.
    """
    if len(records) == 1:
        return records[0]
    ranked = sorted(records, key=_trust, reverse=True)
    merged = structs.replace(ranked[0])
    for name in Record.__struct_fields__:
        values = [getattr(record, name) for record in ranked]
        if name in POOLED:
            setattr(merged, name, tuple(dict.fromkeys(item for v in values for item in v)))
        else:
            setattr(merged, name, next((v for v in values if v not in ("", (), None)), values[0]))
    merged.retracted = any(record.retracted for record in ranked)
    merged.mentions, merged.addresses = _byline(ranked)
    return merged


def _trust(record: Record) -> tuple[int, date, bool]:
    rank = list(DATABASES).index(record.database)
    return -rank, record.exported_on or date.min, bool(record.volume)


def _byline(ranked: list[Record]) -> tuple[tuple[Mention, ...], tuple[Address, ...]]:
    """The longest byline, since some sources cut it short, completed from the others."""
    longest = max(ranked, key=lambda record: len(record.mentions))
    mentions = [structs.replace(mention) for mention in longest.mentions]
    addresses = list(longest.addresses)
    for record in ranked:
        if record is not longest:
            for mention, other in zip(mentions, record.mentions, strict=False):
                if words(mention.family)[-1:] == words(other.family)[-1:]:
                    _complete(mention, other, addresses, record.addresses)
    return tuple(mentions), tuple(addresses) or next(
        (r.addresses for r in ranked if r.addresses), ()
    )


def _complete(
    mention: Mention, other: Mention, addresses: list[Address], others: tuple[Address, ...]
) -> None:
    if sum(map(len, words(other.given))) > sum(map(len, words(mention.given))):
        mention.family, mention.given = other.family, other.given
    for name in ("source_id", "orcid", "researcher_id", "email", "corresponding"):
        setattr(mention, name, getattr(mention, name) or getattr(other, name))
    if not mention.addresses and not mention.countries:
        mention.addresses = tuple(range(len(addresses), len(addresses) + len(other.addresses)))
        mention.countries, mention.addresses_inferred = other.countries, other.addresses_inferred
        addresses += [others[place] for place in other.addresses]
