from typing import Any

from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.maps.analysis import Maps
from apps.maps.tables import FlowFilters
from apps.maps.views import country_map
from apps.ui.pages import Results
from apps.ui.sections import section


@section("overview", 20, "maps/section.html")
def flows_between_members(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    results = Results(request, scope, Maps())
    return {"results": results} | (country_map(results, FlowFilters()) if results.run else {})
