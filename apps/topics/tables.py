from typing import Any

from django.db.models import Func, IntegerField, OuterRef, Subquery

from apps.corpus.scope import Scope
from apps.runs.parameters import NoSettings
from apps.runs.tables import Column, Format, ResultTable, Rows
from apps.topics.models import FoundField, PaperField


def _in_scope(papers: Rows, scope: Scope, filters: NoSettings) -> Rows:
    if scope.group:
        papers = papers.filter(countries__overlap=scope.members)
    return papers.filter(year__gte=scope.since) if scope.since else papers


def _counted(fields: Rows, scope: Scope, filters: NoSettings) -> Rows:
    papers = PaperField.objects.filter(run=OuterRef("run"), field=OuterRef("label"))

    def over_papers(function: str, column: str) -> Any:
        value = Func(column, function=function, output_field=IntegerField())
        return Subquery(_in_scope(papers, scope, filters).values(value=value))

    return fields.annotate(
        papers=over_papers("count", "field"),
        first_year=over_papers("min", "year"),
        last_year=over_papers("max", "year"),
    )


FIELDS = ResultTable(
    name="fields",
    description="The fields of the whole corpus, the largest first. A group and `since` narrow "
    "the papers that are counted.",
    model=FoundField,
    columns=(
        Column("label", "Field", help="Also its key: the value of a `topic` filter."),
        Column("papers", "Papers", Format.COUNT),
        Column("keywords", "Top keywords", Format.TEXTS, help="In the whole corpus."),
        Column("first_year", "First year", Format.LABEL),
        Column("last_year", "Last year", Format.LABEL),
    ),
    order=("-papers", "row"),
    search=("label",),
    narrow=_counted,
)

PAPERS = ResultTable(
    name="papers",
    description="Papers by year, with their fields. A group keeps those with an address in it.",
    model=PaperField,
    columns=(
        Column("publication_id", "Paper", Format.LABEL),
        Column("source_id", "Id in the imported data", source="publication__source_id"),
        Column("title", "Paper", source="publication__title"),
        Column("year", "Year", Format.LABEL),
        Column("field", "Field", help="Empty where it is unknown."),
    ),
    search=("title", "field"),
    narrow=_in_scope,
)
