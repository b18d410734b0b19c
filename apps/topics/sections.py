from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from apps.corpus.models import Authorship
from apps.corpus.scope import Scope
from apps.topics.graphs import MOST_PAPERS, Graphs
from apps.ui.links import link, papers_link
from apps.ui.pages import Results
from apps.ui.sections import section

GRAPHS = {
    "citations": "Paper cites paper",
    "follows": "Author follows author",
    "coauthors": "Co-authors",
    "authorships": "Authors with papers",
    "ties": "Authors with both kinds of tie",
}


@section("overview", 5, "topics/network.html")
def micro_scholar_network(request: HttpRequest, scope: Scope) -> dict[str, Any] | None:
    if not scope.about:
        return None
    whole = replace(scope, group=None, since=None)
    papers = whole.publications().filter(retracted=False)
    count = papers.count()
    results = Results(request, scope, Graphs(), {"edges": count <= MOST_PAPERS})
    if results.wanted and results.wanted.refused and results.parameters.edges:
        results = Results(request, scope, Graphs(), {"edges": False})

    def download(name: str) -> str | None:
        address = link(f"api:{Graphs.name}-{name}", whole, download="csv")
        return address if results.parameters.edges else None

    people = Authorship.objects.filter(publication__in=papers).values("author").distinct()
    return {
        "results": results,
        "papers": count,
        "papers_link": papers_link(whole, retracted=False),
        "people": results.summary["people"] if results.is_current else people.count(),
        "graphs": [(label, results.summary.get(n), download(n)) for n, label in GRAPHS.items()],
    }
