"""Puts a row's authors and addresses on its record."""

from collections.abc import Iterable, Sequence
from itertools import chain

from apps.imports.records import Address, Mention, Record


def attach(
    record: Record,
    mentions: Sequence[Mention],
    own: Sequence[Sequence[Address]] = (),
    shared: Iterable[Address] = (),
) -> None:
    """`own` is each author's addresses in order, and `shared` is those of the whole paper.

    If no author has any, the paper's go to a sole author, or a sole address to every author.
    """
    addresses = dict.fromkeys(chain(shared, *own))
    addresses.pop(Address(), None)
    places = {address: place for place, address in enumerate(addresses)}
    for mention, theirs in zip(mentions, own, strict=False):
        mention.addresses = tuple(dict.fromkeys(places[one] for one in theirs if one in places))
    people = tuple(mention for mention in mentions if mention.family or mention.source_id)
    untied = not any(mention.addresses or mention.countries for mention in people)
    if places and untied and 1 in (len(people), len(places)):
        for mention in people:
            mention.addresses, mention.addresses_inferred = tuple(places.values()), True
    record.mentions, record.addresses = people, tuple(places)
