"""The sentence that opens the page."""

from apps.corpus.scope import Scope
from apps.rankings.charts import AUTHORRANK, PAGERANK, Measure
from apps.ui.listing import Row
from apps.ui.pages import Results
from apps.ui.words import country_in_sentence, listed


def best_measure(results: Results, asked: str | None = None) -> Measure:
    """PageRank, unless AuthorRank is asked for or there are no citations to follow."""
    usable = results.summary["follow_links"] and asked != AUTHORRANK.column
    return PAGERANK if usable else AUTHORRANK


def who_leads(scope: Scope, people: list[Row], measure: Measure, country: str | None = None) -> str:
    where = f"in {country_in_sentence(country)}" if country else scope.where
    if not people:
        return f"No researcher in this corpus has a latest address {where}."
    evidence = "followers" if measure is PAGERANK else "coauthors"
    leaders = [person["name"] for person in people[:3] if person[evidence]]
    if not leaders:
        lack = "is cited by another" if measure is PAGERANK else "has a co-author"
        return f"No researcher {where} {lack} in this corpus, so there is no ranking."
    verb = "is the most {} researcher" if len(leaders) == 1 else "are the most {} researchers"
    return f"{listed(leaders)} {verb.format(measure.quality)} {where}."
