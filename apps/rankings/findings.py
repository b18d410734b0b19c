"""The sentence that opens the page."""

from apps.corpus.scope import Scope
from apps.rankings.charts import AUTHORRANK, PAGERANK, Measure
from apps.ui.listing import Row
from apps.ui.pages import Results
from apps.ui.words import listed, within

NAMED = 3


def best_measure(results: Results, asked: str | None = None) -> Measure:
    """PageRank, unless AuthorRank is asked for or there are no citations to follow."""
    usable = results.summary["follow_links"] and asked != AUTHORRANK.column
    return PAGERANK if usable else AUTHORRANK


def worth_naming(people: list[Row], measure: Measure) -> list[Row]:
    """Without a citation, or a co-author, a person has only the score that everyone starts with."""
    return [
        person for person in people if person["followers" if measure is PAGERANK else "coauthors"]
    ]


def who_leads(scope: Scope, people: list[Row], measure: Measure, country: str | None = None) -> str:
    """`people` are the first four or more by this measure."""
    where = within(scope, country)
    if not people:
        return f"No researcher in this corpus has a latest address {where}."
    ranked = worth_naming(people, measure)
    if not ranked:
        lack = "is cited by another" if measure is PAGERANK else "has a co-author"
        return f"No researcher {where} {lack} in this corpus, so there is no ranking."
    rank = f"{measure.column}_rank"
    leaders = [p for p in ranked[:NAMED] if all(p[rank] < rest[rank] for rest in ranked[NAMED:])]
    if not leaders:
        return f"No researcher {where} stands out: several share the highest {measure.name}."
    verb = "is the {} researcher" if len(leaders) == 1 else "are the {} researchers"
    count, fewest = ("citations", 10) if measure is PAGERANK else ("papers", 3)
    caution = ", but on very little evidence" * all(p[count] < fewest for p in leaders)
    return f"{listed(p['name'] for p in leaders)} {verb.format(measure.quality)} {where}{caution}."
