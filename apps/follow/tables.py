"""An answer as a table: its members, the edges that reached them, or their number."""

from functools import cache, partial
from typing import Any

import numpy as np
from django.db.models import Case, Value, When
from django.db.models.functions import Coalesce, Greatest

from apps.follow.answers import Answer
from apps.follow.methods.errors import QueryError
from apps.follow.methods.queries import Form, Kind
from apps.follow.models import answer_rows
from apps.runs.tables import Column, Format, Rows, Table
from apps.science.arrays import Ints, row_labels

MOST_ROWS = 1_000_000
NOBODY = 0  # an id that joins no row

WEIGHT = Column(
    "weight", "Weight", Format.COUNT, help="The summed weights of the edges that reached it."
)
VALUE = Column("value", "Value", Format.NUMBER, help="In the ranking that top or values names.")

PAPERS = Table(
    name="papers",
    description="The papers in an answer.",
    columns=(
        Column("publication_id", "Paper", Format.LABEL, "paper_id"),
        Column("source_id", "Id in the imported data", source="paper__source_id"),
        Column("doi", "DOI", source="paper__doi"),
        Column("title", "Paper", source="paper__title"),
        Column("year", "Year", Format.LABEL, "paper__year"),
        Column("venue", "Venue", source="paper__venue__name"),
        Column("countries", "Countries", Format.COUNTRIES),
        Column("citations", "Citations", Format.COUNT, "count", "Self-citations included."),
        WEIGHT,
        VALUE,
    ),
    search=("title", "venue"),
)
PEOPLE = Table(
    name="people",
    description="The people in an answer.",
    columns=(
        Column("author_id", "Person", Format.LABEL, "person_id"),
        Column("source_id", "Id in the imported data", source="person__source_id"),
        Column("name", "Researcher", source="person__name"),
        Column("country", "Country", Format.COUNTRIES, "countries", "Of their latest address."),
        Column("institution", "Latest institution", source="person__institution__name"),
        Column("papers", "Papers", Format.COUNT, "count"),
        WEIGHT,
        VALUE,
    ),
    search=("name", "institution"),
)
EDGES = Table(
    name="edges",
    description="The edges by which the last steps reached the members of an answer.",
    columns=(
        Column("from_kind", "From a"),
        Column("from_id", "From", Format.LABEL),
        Column("from_name", "From"),
        Column("step", "Step"),
        Column("kind", "To a"),
        Column("id", "To", Format.LABEL, "member_id"),
        Column("name", "To"),
        Column("weight", "Weight", Format.COUNT, help="Citations, or joint papers; otherwise 1."),
    ),
    search=("from_name", "name"),
)
SIZE = Table(
    name="size",
    description="How many members a set has.",
    columns=(Column("size", "Size", Format.COUNT, "count"),),
)
MEMBERS = {Kind.PAPER: PAPERS, Kind.PERSON: PEOPLE}


def table_of(answer: Answer) -> tuple[Table, Rows]:
    if answer.query.form is Form.SIZE:
        return SIZE, answer_rows(lambda first: {"count": [answer.size]}, 1)
    if answer.query.form is Form.WEIGHTS:
        return EDGES, _edges(answer)
    _refuse_too_many(answer, answer.size)
    return MEMBERS[answer.kind], answer_rows(cache(partial(_members, answer)), answer.size)


def _refuse_too_many(answer: Answer, rows: int) -> None:
    if rows > MOST_ROWS:
        raise QueryError(
            f"This would list {rows:,} rows, and the limit is {MOST_ROWS:,}. "
            "Ask for its size(…), or its top(…).",
            answer.query.of.span,
        )


def _members(answer: Answer, first: int | None) -> dict[str, Any]:
    network, kind, places = answer.network, answer.kind, answer.leading(first)
    rows = answer.found.rows[places]
    countries = row_labels(network.countries(kind)[rows], network.snapshot.country_codes)
    columns = {
        f"{kind}_id": network.ids(kind)[rows],
        "codes": [f'"{" ".join(codes)}"' for codes in countries],
        "count": network.counts(kind)[rows],
    }
    if answer.query.of.has_weights:
        columns["weight"] = answer.found.weights[places]
    if answer.values is not None:
        columns["value"] = np.where(np.isnan(values := answer.values[places]), "NULL", values)
    return columns


def _edges(answer: Answer) -> Rows:
    """The heaviest first."""
    _refuse_too_many(answer, answer.edge_count)
    ids, relations = answer.network.ids, answer.found.edges

    def origins(wanted: Kind, kind: Kind, sources: Ints) -> Ints:
        return ids(kind)[sources] if kind is wanted else np.full(len(sources), NOBODY)

    parts = [
        {f"from_{each}_id": origins(each, kind, edges.sources) for each in Kind}
        | {f"{answer.kind}_id": ids(answer.kind)[edges.targets], "weight": edges.weights}
        | {"step": np.full(len(edges.keys), step)}
        for (step, kind), edges in relations.items()
    ]
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    order = np.argsort(-columns["weight"], kind="stable")
    rows = answer_rows(lambda first: {n: v[order[:first]] for n, v in columns.items()}, len(order))
    return rows.annotate(
        from_kind=Case(When(from_person=NOBODY, then=Value("paper")), default=Value("person")),
        from_id=Greatest("from_person_id", "from_paper_id"),
        from_name=Coalesce("from_person__name", "from_paper__title"),
        kind=Value(str(answer.kind)),
        member_id=Coalesce("person_id", "paper_id"),
        name=Coalesce("person__name", "paper__title"),
    )
