from typing import Any

from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.rankings.analysis import Rankings
from apps.rankings.charts import papers_of, times_average
from apps.rankings.findings import best_measure, who_leads, worth_naming
from apps.rankings.tables import AUTHORS
from apps.ui.listing import first_rows
from apps.ui.pages import Results
from apps.ui.sections import section
from apps.ui.words import place

LISTED = 5


@section("overview", 30, "rankings/section.html")
def top_influencers(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    results = Results(request, scope, Rankings())
    if not results.run:
        return {"results": results}
    measure = best_measure(results)
    people = first_rows(AUTHORS, results.rows("authors"), LISTED, f"{measure.column}_rank")
    answer = who_leads(scope, people, measure)
    people = worth_naming(people, measure)
    for person in people:
        person["score"] = times_average(person[measure.column], results.summary["authors"])
        person["place"] = place(person["institution"], person["country"])
        person["link"] = papers_of(scope, person)
    return {"results": results, "people": people, "measure": measure, "answer": answer}
