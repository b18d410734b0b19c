"""Finds which author of one paper a name, an id or an e-mail address belongs to.

A wrong tie would later merge two people, while a missing one only loses evidence, so every
doubtful case is left untied.
"""

import re
from collections import Counter
from functools import lru_cache

from apps.imports.readers.names import PARTICLES, Name, folded_words
from apps.imports.records import Mention

SPELT_UMLAUT = re.compile(r"(?<=[aou])e(?=..)")  # Mueller is Müller, which folds to Muller


def authors_named(mentions: list[Mention], name: Name) -> list[Mention]:
    """The authors whom this other spelling of a name could mean, by the closest rule that fits."""
    family, given = name
    key = _joined(family)
    same_family = [mention for mention in mentions if _joined(mention.family) == key]
    if found := _with_given(same_family, given):
        return found
    words = _family_words(family)  # a double family name is often given in part
    related = [one for one in mentions if not words.isdisjoint(_family_words(one.family))]
    if found := _with_given(related, given):
        return found
    swapped = _joined(given)
    return [one for one in mentions if (_joined(one.family), _joined(one.given)) == (swapped, key)]


def assign_ids(mentions: list[Mention], named: list[tuple[Name, str]]) -> list[tuple[Mention, str]]:
    pairs = {
        (id(found[0]), number): (found[0], number)
        for name, number in named
        if len(found := authors_named(mentions, name)) == 1
    }
    return _one_to_one(list(pairs.values()))


def emails_by_author(mentions: list[Mention], emails: list[str]) -> list[tuple[Mention, str]]:
    """Ties the addresses of a list that names nobody, by spelling, or by order if all have one.

    A lone address is not given to the corresponding author: it is often a supervisor's.
    """
    emails = list(dict.fromkeys(emails))
    if len(mentions) == 1:
        return [(mentions[0], email) for email in emails[:1]]
    spelt = []
    for email in emails:
        owners = _spelt_out_in(email, mentions)
        if len(owners) == 1:
            spelt.append((owners[0], email))
    if len(emails) == len(mentions):
        in_order = list(zip(mentions, emails, strict=True))
        if all(mentions[emails.index(email)] is owner for owner, email in spelt):
            return in_order
    return _one_to_one(spelt)


def _spelt_out_in(email: str, mentions: list[Mention]) -> list[Mention]:
    mailbox = email.partition("@")[0]
    words = folded_words(mailbox)
    return [
        mention
        for mention in mentions
        if (family := _joined(mention.family)) in words or (len(family) > 3 and family in mailbox)
    ]


def _one_to_one(pairs: list[tuple[Mention, str]]) -> list[tuple[Mention, str]]:
    if len(pairs) < 2:
        return pairs
    people = Counter(id(mention) for mention, _ in pairs)
    values = Counter(value for _, value in pairs)
    return [(one, value) for one, value in pairs if people[id(one)] == values[value] == 1]


def _with_given(mentions: list[Mention], given: str) -> list[Mention]:
    words = folded_words(given)
    found = [
        mention for mention in mentions if given_names_agree(folded_words(mention.given), words)
    ]
    if len(found) > 1:
        return [one for one in found if _joined(one.given) == _joined(given)] or found
    return found


def given_names_agree(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether two given names can be one: J. P. and Jean-Pierre, but not Yan and Yu."""
    if "".join(one) == "".join(other):
        return True
    if not one or not other:
        return False
    if (len(one[0]) == 1 and one[1:] == other) or (len(other[0]) == 1 and other[1:] == one):
        return len(one[-1]) > 1  # J. Marcus goes by Marcus
    return all(a.startswith(b) or b.startswith(a) for a, b in zip(one, other, strict=False))


@lru_cache(maxsize=1 << 16)
def _joined(name: str) -> str:
    return "".join(folded_words(name))


@lru_cache(maxsize=1 << 16)
def _family_words(family: str) -> frozenset[str]:
    words = frozenset(word for word in folded_words(family) if len(word) > 1) - PARTICLES
    return words | {SPELT_UMLAUT.sub("", word) for word in words}
