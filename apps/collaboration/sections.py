from typing import Any

from django.http import HttpRequest

from apps.collaboration.charts import kind_labels, years_chart
from apps.collaboration.tables import YEARS
from apps.corpus.models import Kind
from apps.corpus.scope import Scope
from apps.runs.parameters import NoSettings
from apps.ui.grid import Grid, Shown
from apps.ui.links import papers_link
from apps.ui.listing import first_rows
from apps.ui.sections import section


@section("overview", 10, "collaboration/section.html")
def papers_by_year(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    years = first_rows(YEARS, YEARS.rows(scope, NoSettings()))
    if not years:
        return {}
    kinds = [_shown(scope, kind, label) for kind, label in kind_labels(scope).items()]
    shown = [Shown("year"), *kinds]
    return {
        "chart": years_chart(scope, years),
        "years": Grid.of_query(request, scope, YEARS, shown, NoSettings(), sort="-year", size=10),
    }


def _shown(scope: Scope, kind: Kind, label: str) -> Shown:
    return Shown(kind, label, link=lambda row: papers_link(scope, kind=kind, year=row["year"]))
