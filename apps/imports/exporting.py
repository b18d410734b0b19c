"""The cleaned corpus as a file. It holds no e-mail address and names no withheld person."""

from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any

import msgspec
from django.db.models import Case, F, When

from apps.corpus.bulk import batches
from apps.corpus.models import Authorship, Citation, Corpus, Institution, Publication
from apps.imports.readers.own_export import LISTS, Paper, Person, Place
from apps.runs.tables import Column, Format, Rows, Table

BATCH = 2000
AS_STORED = (
    *("doi", "title", "year", "language", "volume", "issue", "page", "abstract", "retracted"),
    *("times_cited", "countries", *LISTS),
)
AUTHORSHIPS = Table(
    name="authorships",
    description="One row for each place in each byline.",
    columns=(
        Column("paper_id", "Paper", Format.LABEL, "publication_id"),
        Column("paper_source_id", "Id in the imported data", source="publication__source_id"),
        Column("doi", "DOI", source="publication__doi"),
        Column("title", "Title", source="publication__title"),
        Column("year", "Year", Format.LABEL, "publication__year"),
        Column("position", "Position", Format.LABEL),
        Column("author_id", "Person", Format.LABEL, "shown_author"),
        Column("name", "Name"),
        Column("countries", "Countries", Format.COUNTRIES),
    ),
    order=("publication_id", "position"),
)


def authorship_rows(corpus: Corpus) -> Rows:
    shown = Case(When(author__withheld=False, then=F("author_id")))
    return Authorship.objects.filter(corpus=corpus).annotate(shown_author=shown)


def write_papers(corpus: Corpus, file: IO[bytes]) -> None:
    encoder = msgspec.json.Encoder()
    for papers in _papers(corpus):
        file.write(encoder.encode_lines(papers))


def _papers(corpus: Corpus) -> Iterator[list[Paper]]:
    publications = Publication.objects.current().filter(corpus=corpus).order_by("pk")
    # A paper that came without an id gets one, so that references can name it.
    identity = {
        pk: (database, source_id or f"{corpus.uuid}/{pk}")
        for pk, database, source_id in publications.values_list("pk", "database", "source_id")
    }
    institutions = Institution.objects.filter(corpus=corpus).values_list("pk", "name", "country")
    places = {pk: Place(name, country) for pk, name, country in institutions}
    exported_on = corpus.export_date or corpus.imported_on
    for ids in batches(identity, BATCH):
        authors = _authors(corpus, ids, places)
        cited = defaultdict(list)
        for link in Citation.objects.filter(citing__any=ids).order_by("citing", "cited"):
            cited[link.citing_id].append(identity[link.cited_id])
        rows: Any = publications.filter(pk__any=ids).select_related("venue")
        yield [
            Paper(
                1,
                *identity[row.pk],
                **{name: getattr(row, name) for name in AS_STORED},
                venue=row.venue.name if row.venue else "",
                issns=row.venue.issns if row.venue else (),
                exported_on=str(exported_on or ""),
                institutions=tuple(places[pk] for pk in row.institution_ids),
                authors=tuple(authors[row.pk]),
                references=tuple(cited[row.pk]),
            )
            for row in rows
        ]


def _authors(
    corpus: Corpus, papers: list[int], places: dict[int, Place]
) -> dict[int, list[Person]]:
    bylines = defaultdict(list)
    seats = Authorship.objects.filter(publication__any=papers).select_related("author")
    for seat in seats.order_by("publication", "position"):
        # A lasting id would tie a withheld person's papers together.
        number = (
            f"{seat.publication_id}.{seat.position}" if seat.author.withheld else seat.author_id
        )
        person = Person(
            name=seat.name,
            id=f"{corpus.uuid} {number}",
            source_id=seat.author.source_id,
            orcid=seat.author.orcid,
            countries=tuple(seat.countries),
            institutions=tuple(places[pk] for pk in seat.institution_ids),
            corresponding=seat.corresponding,
            withheld=seat.author.withheld,
        )
        bylines[seat.publication_id].append(person)
    return bylines
