from typing import Any

from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.findings import likeliest
from apps.recommendations.tables import PAIRS, PairFilters
from apps.ui.listing import first_rows
from apps.ui.pages import Results
from apps.ui.sections import section

LISTED = 5


@section("overview", 40, "recommendations/section.html")
def likely_pairs(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    results = Results(request, scope, Recommendations())
    if not results.run:
        return {"results": results}
    pairs = first_rows(PAIRS, results.rows("pairs"), LISTED)
    answer = likeliest(scope, pairs, PairFilters().ties_in(scope))
    return {"results": results, "pairs": pairs, "answer": answer}
