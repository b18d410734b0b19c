from django.db.models import Count, Q

from apps.corpus.models import Kind
from apps.corpus.scope import Scope
from apps.runs.parameters import NoSettings
from apps.runs.tables import Column, Format, QueryTable, Rows


def _by_year(scope: Scope, filters: NoSettings) -> Rows:
    papers = scope.publications_by_kind().filter(year__isnull=False)
    counts = {kind.value: Count("pk", filter=Q(kind=kind)) for kind in Kind}
    return papers.values("year").annotate(**counts)


YEARS = QueryTable(
    name="collaboration",
    description="A group's papers by year and by who wrote them. Each paper counts once.",
    columns=(
        Column("year", "Year", Format.LABEL),
        *(Column(kind.value, kind.label, Format.COUNT) for kind in Kind),
    ),
    order=("year",),
    rows=_by_year,
)
