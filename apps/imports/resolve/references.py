"""Which paper a reference points to: by id, else DOI, else author and year with page or title."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from apps.imports.readers.names import PARTICLES, fold
from apps.imports.records import Record
from apps.imports.resolve.keys import key, squash
from apps.science.arrays import Ints

SURNAME_LETTERS = 7  # older references cut names short
MOST_DOIS = 8
SHORTEST_TITLE = 2  # in words; "Editorial" names no paper


@lru_cache(maxsize=200_000)
def _lead_word(name: str) -> str:
    """The first telling word of a name written family first: "van der Berg J" gives "berg"."""
    parts = [squash(part) for part in name.replace(".", " ").split()]
    telling = (part for part in parts[:-1] if part not in PARTICLES)
    lead = next(telling, parts[-1] if len(parts) == 1 else "".join(parts[:-1]))
    return lead[:SURNAME_LETTERS]


@lru_cache(maxsize=200_000)
def _venue_letter(venue: str) -> str:
    """All that a venue's name and its abbreviations are sure to share."""
    return next((word[0] for word in fold(venue) if word != "the"), "")


def _label(surname: str, year: int, venue: str, volume: str, page: str) -> int:
    # Without the venue, common surnames would match outside works in a large corpus.
    return key(f"label {surname} {year} {_venue_letter(venue)} {volume} {page.lower()}")


def _titled(surname: str, year: int, title: str) -> list[int]:
    words = fold(title)
    return [key(f"title {surname} {year} {''.join(words)}")] * (len(words) >= SHORTEST_TITLE)


def cited_as(records: Iterable[Record]) -> list[int]:
    """Every key under which a reference could name the paper of these records."""
    found = set()
    for record in records:
        if record.source_id:
            found.add(key(f"id {record.database} {record.source_id}"))
        if record.doi:
            found.add(key(record.doi))
        if record.mentions and record.year:
            family = record.mentions[0].family
            spellings = (f"{family} X", f"{family.replace('-', ' ')} X", f"{squash(family)} X")
            for surname in {_lead_word(spelling) for spelling in spellings}:
                found.update(
                    _label(surname, record.year, venue, record.volume, page)
                    for venue in {record.venue_abbreviation or record.venue, record.venue}
                    for page in (record.page, record.article_number)
                    if page
                )
                for year in (record.year, record.year - 1):  # it may be cited while in press
                    found.update(_titled(surname, year, record.title))
    return sorted(found)


def reference_keys(paper: Record) -> tuple[list[int], bytes]:
    """The keys of all references, the surest of each first, and how many each reference has."""
    keys: list[int] = []
    counts = bytearray()
    for cited in paper.references:
        before = len(keys)
        if cited.source_id:
            keys.append(key(f"id {cited.database or paper.database} {cited.source_id}"))
        if cited.dois:
            keys += map(key, cited.dois[:MOST_DOIS])
        if cited.year and cited.author:
            if cited.page:
                surname = _lead_word(cited.author)
                keys.append(_label(surname, cited.year, cited.venue, cited.volume, cited.page))
            if cited.title:
                keys += _titled(_lead_word(cited.author), cited.year, cited.title)
        if len(keys) > before:
            counts.append(len(keys) - before)
    return keys, bytes(counts)


class Targets:
    """Every paper of a corpus by key. A key that two papers share identifies neither."""

    def __init__(self, papers: Sequence[tuple[int, Sequence[int]]]) -> None:
        keys, owners = _flatten(papers)
        distinct, first, counts = np.unique(keys, return_index=True, return_counts=True)
        self.keys, self.papers = distinct[counts == 1], owners[first[counts == 1]]

    def links(self, citing: Sequence[tuple[int, Sequence[int], bytes]]) -> Ints:
        """Distinct (citing, cited) rows, from each paper's id and its `reference_keys`."""
        keys, owners = _flatten([(paper, its_keys) for paper, its_keys, _ in citing])
        counts = np.frombuffer(b"".join(counts for _, _, counts in citing), np.uint8)
        references = np.repeat(np.arange(len(counts)), counts)
        if not len(self.keys):
            return np.empty((0, 2), np.int64)
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        matches = np.flatnonzero(self.keys[places] == keys)
        surest = matches[np.unique(references[matches], return_index=True)[1]]
        pairs = np.column_stack([owners[surest], self.papers[places[surest]]])
        return np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)


def _flatten(papers: Sequence[tuple[int, Sequence[int]]]) -> tuple[Ints, Ints]:
    keys = np.fromiter(chain.from_iterable(keys for _, keys in papers), np.int64)
    ids = np.array([paper for paper, _ in papers], np.int64)
    return keys, np.repeat(ids, [len(keys) for _, keys in papers])
