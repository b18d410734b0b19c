from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest

from apps.corpus.models import Author, Institution
from apps.corpus.scope import Scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.charts import pair_link, total_text
from apps.recommendations.filters import PairFilters
from apps.recommendations.findings import PROBABLE, best_pair, best_partner, best_place
from apps.recommendations.tables import PAIRS
from apps.recommendations.views import (
    institution_column,
    measure_column,
    person_column,
    reasons_column,
)
from apps.ui.grid import Grid, Shown
from apps.ui.links import link
from apps.ui.listing import Row, first_rows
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


@section("person-recommendations", 20, "recommendations/partners.html")
def partners_of_person(request: HttpRequest, scope: Scope, person: Author) -> dict[str, Any]:
    results = Results(request, replace(scope, group=None), Recommendations())
    if not results.run:
        return {"results": results}
    filters, own_ids = PairFilters(author=person.pk), Author.objects.ids_of(person.pk)
    shown = [
        _other_side(partial(person_column, scope), own_ids),
        reasons_column(lambda pair: pair_link(scope, pair)),
        measure_column(PROBABLE, None),
    ]
    grid = Grid.of_results(results, "pairs", shown, filters, sort="-probability")
    return {
        "results": results,
        "answer": best_partner(results, person, own_ids, grid.leading(1)),
        "partners": grid,
        "onward": link("recommendations", scope, author=person.pk),
    }


@section("institution-recommendations", 20, "recommendations/partners.html")
def partners_of_institution(
    request: HttpRequest, scope: Scope, place: Institution
) -> dict[str, Any]:
    results = Results(request, replace(scope, group=None), Recommendations())
    if not results.run:
        return {"results": results}

    def pairs(row: Row) -> str:
        both = {"institution": row["a_id"], "partner_institution": row["b_id"]}
        return link("recommendations", results.scope, **both)

    shown = [
        _other_side(partial(institution_column, scope), [place.pk]),
        Shown("topic"),
        Shown("pairs", link=pairs),
        Shown("expected", text=lambda row: total_text(row["expected"])),
    ]
    filters = PairFilters(institution=place.pk)
    grid = Grid.of_results(results, "institutions", shown, filters, sort="-expected")
    answer = best_place(place, grid.leading(2))
    onward = link("institution-pairs", scope, institution=place.pk)
    return {"results": results, "answer": answer, "partners": grid, "onward": onward}


def _other_side(column_of: Callable[[str], Shown], own_ids: list[int]) -> Shown:
    """The one of a pair's two columns that is not the page's own subject."""
    a, b = map(column_of, "ab")

    def other(row: Row) -> Any:
        return b if row["a_id"] in own_ids else a

    return Shown(
        "b_name",
        text=lambda row: row[other(row).column],
        note=lambda row: other(row).note(row),
        link=lambda row: other(row).link(row),
        sortable=False,
    )
