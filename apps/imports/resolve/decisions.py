"""What managers have decided, in the form that resolution applies.

Decisions name mentions, spellings and address endings, never papers or people, which are only
what resolution last made of the records. So they hold through any later import.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from apps.corpus.models import Corpus
from apps.imports.models import Correction, CorrectionKind
from apps.imports.records import Record
from apps.imports.resolve.institutions import institution_identity
from apps.imports.resolve.keys import squash
from apps.imports.resolve.merging import split_mention_id
from apps.imports.resolve.people import Evidence

Described = tuple[str, str, str]  # an institution's name, source id and country


def anchor(mention: int, records: Mapping[int, Record]) -> str:
    """A mention's name in a correction. It also fits the same record in a later export."""
    pk, position = split_mention_id(mention)
    record = records[pk]
    paper = record.source_id or record.doi or f"record {pk}"
    return f"{record.database}|{paper}|{position}|{record.mentions[position - 1].family}"


@dataclass
class Decisions:
    pins: dict[str, int] = field(default_factory=dict)  # by anchor; later ones are higher
    withheld: set[str] = field(default_factory=set)
    institutions: dict[str, Described] = field(default_factory=dict)  # by identity
    countries: dict[str, str] = field(default_factory=dict)  # by squashed ending

    @classmethod
    def of(cls, corpus: Corpus) -> "Decisions":
        decisions = cls()
        for correction in Correction.objects.in_force().filter(corpus=corpus).order_by("pk"):
            decisions._add(correction)
        return decisions

    def _add(self, correction: Correction) -> None:
        details = correction.details
        match correction.kind:
            case CorrectionKind.MERGE | CorrectionKind.SPLIT:
                for number, anchors in enumerate(details["people"]):
                    self.pins |= dict.fromkeys(anchors, 2 * correction.pk + number)
            case CorrectionKind.WITHHOLD:
                self.withheld.update(*details["people"])
            case CorrectionKind.INSTITUTION:
                kept: Described = tuple(details["kept"])
                joined = {institution_identity(*each) for each in (kept, *details["others"])}
                for identity, target in self.institutions.items():
                    if institution_identity(*target) in joined:
                        self.institutions[identity] = kept
                self.institutions |= dict.fromkeys(joined, kept)
            case CorrectionKind.COUNTRY:
                self.countries[squash(details["ending"])] = details["country"]

    def mark(self, byline: list[Evidence], records: Mapping[int, Record]) -> None:
        for evidence in byline if self.pins or self.withheld else ():
            anchors = [anchor(mention, records) for mention in evidence.mentions]
            evidence.pin = max(self.pins.get(each, 0) for each in anchors)
            evidence.withheld = not self.withheld.isdisjoint(anchors)
