"""Which paper a reference points to: by id, else DOI, else author and year with page or title."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from apps.imports.readers.names import PARTICLES, fold
from apps.imports.records import Record
from apps.imports.resolve.keys import packed_keys, squash
from apps.science.arrays import Ints

SURNAME_LETTERS = 7  # older references cut names short
MOST_DOIS = 8
SHORTEST_TITLE = 2  # in words; "Editorial" names no paper


def _lead_word(name: str) -> str:
    """The first telling word of a name written family first: "van der Berg J" gives "berg"."""
    first, _, rest = name.lower().partition(" ")
    if rest and first.isalpha() and first.isascii() and first not in PARTICLES:
        return first[:SURNAME_LETTERS]  # as nearly all are
    parts = [squash(part) for part in name.replace(".", " ").split()]
    telling = (part for part in parts[:-1] if part not in PARTICLES)
    lead = next(telling, parts[-1] if len(parts) == 1 else "".join(parts[:-1]))
    return lead[:SURNAME_LETTERS]


def _venue_letter(venue: str) -> str:
    """All that a venue's name and its abbreviations are sure to share."""
    if "A" <= venue < "[" and venue[:3].lower() != "the":
        return venue[0].lower()  # as nearly all are
    return next((word[0] for word in fold(venue) if word != "the"), "")


def _label(surname: str, year: int, venue: str, volume: str, page: str) -> str:
    # Without the venue, common surnames would match outside works in a large corpus.
    return f"label {surname} {year} {_venue_letter(venue)} {volume} {page.lower()}"


def _titled(surname: str, years: list[int], title: str) -> list[str]:
    words = fold(title)
    return [f"title {surname} {y} {''.join(words)}" for y in years if len(words) >= SHORTEST_TITLE]


def cited_as(records: Iterable[Record]) -> bytes:
    """Every key under which a reference could name the paper of these records, packed."""
    texts = set()
    for record in records:
        if record.source_id:
            texts.add(f"id {record.database} {record.source_id}")
        if record.doi:
            texts.add(record.doi)
        if record.mentions and record.year:
            for surname in _surnames(record.mentions[0].family):
                texts.update(
                    _label(surname, record.year, venue, record.volume, page)
                    for venue in {record.venue_abbreviation or record.venue, record.venue}
                    for page in (record.page, record.article_number)
                    if page
                )
                # It may have been cited the year before, while in press.
                texts.update(_titled(surname, [record.year, record.year - 1], record.title))
    return packed_keys(sorted(texts))


def _surnames(family: str) -> set[str]:
    spellings = {family, family.replace("-", " "), squash(family)}
    return {_lead_word(f"{spelling} X") for spelling in spellings}


def reference_keys(paper: Record) -> tuple[bytes, bytes]:
    """The packed keys of all references, the surest of each first, and how many each has."""
    texts: list[str] = []
    counts = bytearray()
    for cited in paper.references:
        before = len(texts)
        if cited.source_id:
            texts.append(f"id {cited.database or paper.database} {cited.source_id}")
        texts += cited.dois[:MOST_DOIS]
        if (cited.page or cited.title) and cited.year and cited.author:
            surname = _lead_word(cited.author)
            if cited.page:
                texts.append(_label(surname, cited.year, cited.venue, cited.volume, cited.page))
            if cited.title:
                texts += _titled(surname, [cited.year], cited.title)
        counts.append(len(texts) - before)
    return packed_keys(texts), bytes(counts)


def unpack(papers: Sequence[tuple[Any, ...]]) -> tuple[Ints, Ints]:
    """Every key, and its paper, from rows that start with a paper's id and its packed keys."""
    keys = np.frombuffer(b"".join([row[1] for row in papers]), "<i8")
    ids = np.array([row[0] for row in papers], np.int64)
    return keys, np.repeat(ids, [len(row[1]) // keys.itemsize for row in papers])


def find(wanted: Ints, among: Ints) -> tuple[Ints, Ints]:
    """The places of the keys that are among these sorted ones, and their places there."""
    if not len(among):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    places = np.searchsorted(among, wanted).clip(max=len(among) - 1)
    found = np.flatnonzero(among[places] == wanted)
    return found, places[found]


class Targets:
    """Every paper of a corpus by key. A key that two papers share identifies neither."""

    def __init__(self, papers: Sequence[tuple[int, bytes]]) -> None:
        keys, owners = unpack(papers)
        distinct, first, counts = np.unique(keys, return_index=True, return_counts=True)
        self.keys, self.papers = distinct[counts == 1], owners[first[counts == 1]]

    def links(self, citing: Sequence[tuple[int, bytes, bytes]]) -> Ints:
        """Distinct (citing, cited) rows, from each paper's id and its `reference_keys`."""
        keys, owners = unpack(citing)
        counts = np.frombuffer(b"".join([counts for _, _, counts in citing]), np.uint8)
        references = np.repeat(np.arange(len(counts)), counts)
        matches, targets = find(keys, self.keys)
        surest = np.unique(references[matches], return_index=True)[1]
        pairs = np.column_stack([owners[matches[surest]], self.papers[targets[surest]]])
        return np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)
