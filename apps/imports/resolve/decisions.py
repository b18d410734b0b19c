"""What managers have decided, in the form that resolution applies.

Decisions name mentions, spellings and address endings, never papers or people, which are only
what resolution last made of the records. So they hold through any later import.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec import Struct

from apps.corpus.models import Corpus
from apps.imports.models import Correction, CorrectionKind
from apps.imports.readers.names import fold
from apps.imports.records import Mention, Record
from apps.imports.resolve.alignment import align
from apps.imports.resolve.evidence import Evidence
from apps.imports.resolve.institutions import institution_identity
from apps.imports.resolve.keys import squash
from apps.imports.resolve.merging import mention_id, split_mention_id

Described = tuple[str, str, str]  # an institution's name, source id and country
SHORTEST_TITLE = 3  # in words, to name a paper that has no id


class Anchor(Struct, frozen=True):
    """A mention as a correction stores it: enough to find it in its paper's other records."""

    record: int
    position: int
    database: str
    source_id: str
    doi: str
    title: str
    family: str
    given: str

    @classmethod
    def of(cls, mention: int, records: Mapping[int, Record]) -> "Anchor":
        pk, position = split_mention_id(mention)
        record = records[pk]
        named = record.mentions[position - 1]
        paper = (record.database, record.source_id, record.doi, record.title)
        return cls(pk, position, *paper, named.family, named.given)

    @property
    def mention(self) -> int:
        return mention_id(self.record, self.position)


def people_in(correction: Correction) -> list[list[Anchor]]:
    return msgspec.convert(correction.details.get("people", []), list[list[Anchor]])


def _names_of_paper(pk: int, record: Record | Anchor) -> list[Hashable]:
    title = fold(record.title)
    source = record.source_id and (record.database, record.source_id)
    return [
        name for name in (pk, source, record.doi, title * (len(title) >= SHORTEST_TITLE)) if name
    ]


class Marker(NamedTuple):
    anchor: Anchor
    pin: int = 0  # later ones are higher
    withheld_by: int = 0


@dataclass
class Decisions:
    # Under each name of their paper.
    markers: dict[Hashable, set[Marker]] = field(default_factory=lambda: defaultdict(set))
    withheld_ids: dict[str, int] = field(default_factory=dict)  # with the correction's id
    institutions: dict[str, Described] = field(default_factory=dict)  # by identity
    countries: dict[str, str] = field(default_factory=dict)  # by squashed ending

    @classmethod
    def of(cls, corpus: Corpus) -> "Decisions":
        decisions = cls()
        for correction in Correction.objects.in_force().filter(corpus=corpus).order_by("pk"):
            decisions._add(correction)
        return decisions

    def _add(self, correction: Correction) -> None:
        details, kind = correction.details, correction.kind
        for number, anchors in enumerate(people_in(correction)):
            pin = 2 * correction.pk + number * (kind == CorrectionKind.SPLIT)
            effect = (0, correction.pk) if kind == CorrectionKind.WITHHOLD else (pin, 0)
            for anchor in anchors:
                for name in _names_of_paper(anchor.record, anchor):
                    self.markers[name].add(Marker(anchor, *effect))
        match kind:
            case CorrectionKind.WITHHOLD:
                self.withheld_ids |= dict.fromkeys(details["ids"], correction.pk)
            case CorrectionKind.INSTITUTION:
                kept: Described = tuple(details["kept"])
                joined = {institution_identity(*each) for each in (kept, *details["others"])}
                for identity, target in self.institutions.items():
                    if institution_identity(*target) in joined:
                        self.institutions[identity] = kept
                self.institutions |= dict.fromkeys(joined, kept)
            case CorrectionKind.COUNTRY:
                self.countries[squash(details["ending"])] = details["country"]

    def mark(self, byline: list[Evidence], paper: Record, records: Mapping[int, Record]) -> None:
        if self.markers:
            self._place_markers(byline, paper, records)
        for evidence, mention in zip(byline, paper.mentions, strict=True):
            evidence.withheld = mention.withheld or bool(evidence.withheld_by)

    def _place_markers(
        self, byline: list[Evidence], paper: Record, records: Mapping[int, Record]
    ) -> None:
        for evidence in byline:
            by_id = (self.withheld_ids.get(held, 0) for held in evidence.ids)
            evidence.withheld_by = max(by_id, default=0)
        names = [name for pk, record in records.items() for name in _names_of_paper(pk, record)]
        for anchor, pin, withheld_by in {m for name in names for m in self.markers.get(name, ())}:
            seats = [n for n, evidence in enumerate(byline) if anchor.mention in evidence.mentions]
            named = {anchor.position - 1: Mention(anchor.family, anchor.given)}
            for evidence in (byline[seat] for seat in seats or align(paper.mentions, named)):
                evidence.pin = max(evidence.pin, pin)
                evidence.withheld_by = max(evidence.withheld_by, withheld_by)
