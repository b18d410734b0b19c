"""The JSON Lines that `scholarweb export` writes: one cleaned paper on each line."""

from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import Struct

from apps.imports.readers import fields
from apps.imports.readers.errors import cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.json_text import repaired, wrong_type
from apps.imports.readers.names import given_first
from apps.imports.readers.text import Text
from apps.imports.records import DATABASES, Address, Mention, Record, Reference, Rejection


class Place(Struct, frozen=True, omit_defaults=True):
    name: str
    country: str = ""


class Person(Struct, omit_defaults=True):
    name: str
    id: str = ""  # "corpus author": it keeps people exactly as they were resolved and corrected
    source_id: str = ""
    orcid: str = ""
    countries: tuple[str, ...] = ()
    institutions: tuple[Place, ...] = ()
    corresponding: bool = False
    withheld: bool = False


class Paper(Struct, omit_defaults=True):
    scholarweb: Literal[1]  # the version of this format
    database: str
    source_id: str
    doi: str = ""
    title: str = ""
    year: int | None = None
    types: tuple[str, ...] = ()
    language: str = ""
    venue: str = ""
    issns: tuple[str, ...] = ()
    volume: str = ""
    issue: str = ""
    page: str = ""
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    generated_keywords: tuple[str, ...] = ()
    retracted: bool = False
    times_cited: int | None = None
    exported_on: str = ""
    countries: tuple[str, ...] = ()
    institutions: tuple[Place, ...] = ()
    authors: tuple[Person, ...] = ()
    references: tuple[tuple[str, str], ...] = ()  # the database and source id of each cited paper


TEXTS = ("source_id", "title", "venue", "volume", "issue", "page", "abstract")
LISTS = ("types", "keywords", "generated_keywords")


def recognises(opening: str) -> bool:
    return opening.lstrip().replace(" ", "").startswith('{"scholarweb":')


def items(text: Text) -> Iterator[Item]:
    decode = msgspec.json.Decoder(Paper).decode
    for number, line, is_closed in text.lines():
        try:
            yield number, _record(decode(repaired(line)))
        except msgspec.ValidationError as error:
            yield number, wrong_type(error)
        except (msgspec.DecodeError, RecursionError):
            if not is_closed:
                raise cut_short(f"line {number:,} is unfinished") from None
            yield number, Rejection("the line is not valid JSON")


def _record(paper: Paper) -> Record | Rejection:
    if paper.database not in DATABASES:
        return Rejection("its database is not one that this version knows")
    by_author = (place for person in paper.authors for place in person.institutions)
    places = {place: n for n, place in enumerate(dict.fromkeys([*by_author, *paper.institutions]))}
    addresses = [Address(country=p.country, institution=fields.tidy(p.name)) for p in places]
    record = Record(
        database=paper.database,
        second_hand=True,
        doi=fields.doi(paper.doi),
        year=fields.year(str(paper.year)),
        language=fields.language(paper.language),
        issns=fields.issns(" ".join(paper.issns)),
        retracted=paper.retracted,
        times_cited=fields.count(str(paper.times_cited)),
        exported_on=fields.iso_date(paper.exported_on),
        mentions=tuple(_mention(person, places) for person in paper.authors),
        addresses=(*addresses, *(Address(country=code) for code in paper.countries)),
        references=tuple(Reference(cited, database=db) for db, cited in paper.references),
    )
    for name in TEXTS:
        setattr(record, name, fields.tidy(getattr(paper, name)))
    for name in LISTS:
        setattr(record, name, fields.distinct(map(fields.tidy, getattr(paper, name))))
    return fields.identifiable(record)


def _mention(person: Person, places: dict[Place, int]) -> Mention:
    return Mention(
        *given_first(person.name),
        source_id=fields.tidy(person.source_id),
        orcid=fields.tidy(person.orcid),
        countries=person.countries,
        addresses=tuple(places[place] for place in person.institutions),
        corresponding=person.corresponding,
        withheld=person.withheld,
        known_as=fields.distinct([fields.tidy(person.id)]),
    )


FORMAT = Format("Scholarweb export", recognises, items)
