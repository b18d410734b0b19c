"""Writes a world as Web of Science tagged text, one file at a time."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.random import Generator

from apps.science.arrays import Ints
from apps.simulations.methods.growth import World
from apps.simulations.synthetic import vocabulary
from apps.simulations.synthetic.addresses import AddressBook, Spelling
from apps.simulations.synthetic.catalogue import Catalogue
from apps.simulations.synthetic.mess import Mess
from apps.simulations.synthetic.names import invent_names
from apps.simulations.synthetic.texts import Scribe

RECORDS_PER_FILE = 1_000
HEADER = "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n"
NEXT_LINE = "\n   "
LINE_WIDTH = 70
REVIEW_SHARE = 0.06
# Repeats set the odds. Upper case is kept for old records.
VARIANTS = (*[Spelling.ABBREVIATED] * 6, *[Spelling.WITH_POSTCODE] * 6, *Spelling)[:-1]
OLD_VARIANTS = (*VARIANTS, *[Spelling.UPPER_CASE] * 3)


class Export:
    def __init__(
        self,
        rng: Generator,
        world: World,
        institution_country: Ints,
        mess: Mess,
        seed: int,
        references: int,
    ) -> None:
        self._world, self._mess, self._institution_country = world, mess, institution_country
        self._random = Random(int(rng.integers(2**63))).random
        names = invent_names(rng, world.person_origin, namesakes=mess.namesakes)
        self._short_names = [f"{name.family}, {name.initials}" for name in names]
        self._full_names = [f"{name.family}, {name.given}" for name in names]
        self._catalogue = Catalogue(rng, world, names, mess, seed, references)
        self._addresses = AddressBook(rng, institution_country)
        self._scribe = Scribe(int(rng.integers(2**63)), int(world.paper_topic.max()) + 1)
        self._fields = vocabulary.fields()
        self._person_fields = (world.person_topic % len(self._fields)).tolist()
        papers = len(world.paper_year)
        self._bylines = np.searchsorted(world.authorship_paper, np.arange(papers + 1)).tolist()
        self._exported_on = f"{world.paper_year[-1] + 1}-02-15"

    def write(self, folder: Path) -> Iterator[tuple[Path, int]]:
        """Yields each file with its number of records. As in a real export, new papers lead."""
        remaining, number = len(self._world.paper_year), 0
        repeats: list[str] = []
        while remaining:
            papers = range(max(0, remaining - RECORDS_PER_FILE + len(repeats)), remaining)
            references = self._catalogue.reference_lists(papers)
            fresh = list(map(self._record, papers, references))[::-1]
            records = repeats + fresh
            remaining, number = papers.start, number + 1
            path = folder / f"savedrecs-{number:04}.txt"
            path.write_bytes(f"{HEADER}{''.join(records)}EF\n".encode())
            yield path, len(records)
            repeats = [record for record in fresh if self._random() < self._mess.duplicates]

    def _record(self, paper: int, references: list[str]) -> str:
        world, catalogue, mess = self._world, self._catalogue, self._mess
        rows = slice(self._bylines[paper], self._bylines[paper + 1])
        people = world.authorship_person[rows].tolist()
        institutions = world.authorship_institution[rows].tolist()
        year, journal, page = (
            catalogue.years[paper],
            catalogue.journals[paper],
            catalogue.pages[paper],
        )
        old = year < mess.modern_from
        short_names = [self._short_names[person] for person in people]
        initials_only = mess.initials_when_old if old else mess.initials_when_modern
        if self._random() >= initials_only:
            names = [self._full_names[person] for person in people]
        else:
            names = short_names if old else [_with_full_stops(name) for name in short_names]
        addresses = self._spell_addresses(people, institutions, old)
        lead, topic = people.index(int(world.paper_lead[paper])), int(world.paper_topic[paper])
        text = self._scribe.write(topic, self._institution_country[institutions[lead]])
        role = "reprint" if old else "corresponding"
        tags = {
            "PT": "J",
            "AU": NEXT_LINE.join(short_names),
            "AF": NEXT_LINE.join(names),
            "TI": wrap(text.title),
            "SO": wrap(journal.name.upper()),
            "LA": "English",
            "DT": "Review" if self._random() < REVIEW_SHARE else "Article",
            "DE": wrap("; ".join(text.keywords)),
            "AB": text.abstract,
            "C1": NEXT_LINE.join(_address_lines(names, addresses, old)),
            "RP": f"{short_names[lead]} ({role} author), {addresses[lead]}.",
            "CR": NEXT_LINE.join(references),
            "NR": len(references),
            "TC": catalogue.times_cited[paper],
            "SN": journal.issn,
            "J9": journal.abbreviation,
            "PY": year,
            "VL": catalogue.volume(paper),
            "BP": page,
            "EP": page + catalogue.lengths[paper] - 1,
            "DI": catalogue.doi(paper),
            "PG": catalogue.lengths[paper],
            "WC": self._fields[topic % len(self._fields)].category,
            "UT": catalogue.accession_number(paper),
            "DA": self._exported_on,
        }
        return (
            "".join([f"{tag} {value}\n" for tag, value in tags.items() if value != ""]) + "ER\n\n"
        )

    def _spell_addresses(self, people: list[int], institutions: list[int], old: bool) -> list[str]:
        """Each author's address. Within one record, an institution is spelt one way."""
        variants = OLD_VARIANTS if old else VARIANTS
        spellings = dict.fromkeys(institutions, Spelling.FULL)
        for institution in spellings:
            if self._random() < self._mess.address_variants:
                spellings[institution] = variants[int(self._random() * len(variants))]
        return [
            self._addresses.address(
                institution, self._person_fields[person], spellings[institution]
            )
            for person, institution in zip(people, institutions, strict=True)
        ]


def wrap(text: str) -> str:
    """Breaks at spaces. `textwrap` would take longer than all the rest of a record."""
    lines = []
    while len(text) > LINE_WIDTH and (cut := text.rfind(" ", 0, LINE_WIDTH + 1)) > 0:
        lines.append(text[:cut])
        text = text[cut + 1 :]
    return NEXT_LINE.join([*lines, text])


def _address_lines(names: list[str], addresses: list[str], old: bool) -> list[str]:
    residents: dict[str, list[str]] = {}
    for name, address in zip(names, addresses, strict=True):
        residents.setdefault(address, []).append(name)
    if old:
        return [f"{address}." for address in residents]
    return [f"[{'; '.join(group)}] {address}." for address, group in residents.items()]


def _with_full_stops(short_name: str) -> str:
    family, initials = short_name.split(", ")
    return f"{family}, {'. '.join(initials)}."
