from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.scope import Scope
from apps.maps.analysis import Maps
from apps.maps.charts.network import COLOURINGS, network_chart
from apps.maps.charts.world import world_chart
from apps.maps.findings import network_shape, strongest_flow
from apps.maps.tables import COUNTRIES, FLOWS, PARTNERS, PEOPLE, TIES, FlowFilters
from apps.runs.parameters import read_settings
from apps.ui.grid import Grid, Shown
from apps.ui.links import papers_link, person_link
from apps.ui.listing import first_rows
from apps.ui.pages import Results, scoped_page


@scoped_page
def network(request: HttpRequest, scope: Scope) -> TemplateResponse:
    results = Results(request, scope, Maps(), request.GET)
    context: dict[str, Any] = {"results": results}
    if results.run:
        people = first_rows(PEOPLE, results.rows("people"))
        ties = first_rows(TIES, results.rows("ties"))
        colouring = "community" if request.GET.get("colour") == "community" else "country"
        people_shown = [
            Shown(
                "name",
                note=lambda person: person["institution"],
                link=lambda person: person_link(scope, person["author_id"]),
            ),
            Shown("country"),
            Shown("papers", link=lambda person: papers_link(scope, author=person["author_id"])),
            Shown("community"),
        ]
        ties_shown = [
            Shown("a_name", link=lambda tie: person_link(scope, tie["a_id"])),
            Shown("b_name", link=lambda tie: person_link(scope, tie["b_id"])),
            Shown(
                "papers", link=lambda t: papers_link(scope, author=t["a_id"], coauthor=t["b_id"])
            ),
        ]
        context |= {
            "answer": network_shape(scope, people, ties),
            "chart": people and network_chart(scope, people, ties, colouring),
            "colouring": colouring,
            "colourings": COLOURINGS,
            "people": Grid.of_results(results, "people", people_shown, sort="-papers", size=10),
            "ties": Grid.of_results(results, "ties", ties_shown, sort="-papers", size=10),
        }
    return TemplateResponse(request, "maps/network.html", context)


@scoped_page
def countries(request: HttpRequest, scope: Scope) -> TemplateResponse:
    results = Results(request, scope, Maps())
    filters = read_settings(FlowFilters, request.GET if scope.group else {})
    context: dict[str, Any] = {"results": results}
    if results.run:
        flows_shown = [
            Shown("a_name"),
            Shown("b_name"),
            Shown("papers", link=lambda f: papers_link(scope, country=f["a"], partner=f["b"])),
        ]
        countries_shown = [
            Shown("name"),
            *([Shown("member")] if scope.group else []),
            Shown("papers", link=lambda row: papers_link(scope, country=row["country"])),
        ]
        first_ten = {"sort": "-papers", "size": 10}
        context |= country_map(results, filters) | {
            "partners": filters.partners,
            "offered_partners": PARTNERS,
            "flows": Grid.of_results(results, "flows", flows_shown, filters, **first_ten),
            "countries": Grid.of_results(results, "countries", countries_shown, **first_ten),
        }
    return TemplateResponse(request, "maps/countries.html", context)


def country_map(results: Results, filters: FlowFilters) -> dict[str, Any]:
    places = first_rows(COUNTRIES, results.rows("countries"))
    flows = first_rows(FLOWS, results.rows("flows", filters))
    return {
        "answer": strongest_flow(results.scope, flows, filters.partners),
        "chart": places and world_chart(results.scope, places, flows),
    }
