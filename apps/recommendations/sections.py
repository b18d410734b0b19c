from typing import Any

from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.filters import PairFilters
from apps.recommendations.findings import PROBABLE, best_pair
from apps.recommendations.tables import PAIRS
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
    answer = best_pair(scope, PairFilters(), PROBABLE, pairs)
    return {"results": results, "pairs": pairs, "answer": answer}
