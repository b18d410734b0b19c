from dataclasses import dataclass

from apps.corpus.scope import Scope
from apps.ui.charts import Chart, hover, ranked_bars
from apps.ui.links import papers_link
from apps.ui.listing import Row
from apps.ui.words import counted, country_names


@dataclass(frozen=True)
class Measure:
    column: str
    name: str
    quality: str  # what a person who leads by it is
    meaning: str


PAGERANK = Measure(
    "pagerank",
    "PageRank",
    "most influential",
    "PageRank is high for those cited by many people who are themselves cited",
)
AUTHORRANK = Measure(
    "authorrank",
    "AuthorRank",
    "best-connected",
    "AuthorRank is high for those who often write with the well connected. It uses no citations",
)


def times_average(score: float, population: int) -> str:
    """Scores sum to 1, so alone they are tiny and say little."""
    return f"{score * population:.1f}\N{MULTIPLICATION SIGN}"


def papers_of(scope: Scope, person: Row) -> str:
    # A score rests on all of a person's papers that still stand, however early.
    return papers_link(scope, author=person["author_id"], since=None, retracted="false")


def leaders_chart(scope: Scope, people: list[Row], measure: Measure, population: int) -> Chart:
    scores = [person[measure.column] for person in people]
    bars = ranked_bars(
        [f"{p['name']} ({', '.join(p['country'])})".removesuffix(" ()") for p in people],
        scores,
        [times_average(score, population) for score in scores],
        hovers=[
            hover(
                p["name"],
                p["institution"],
                country_names(p["country"]),
                f"{counted(p['papers'], 'paper')}, {counted(p['citations'], 'citation')}",
            )
            for p in people
        ],
        links=[papers_of(scope, person) for person in people],
    )
    return Chart(
        f"{measure.column}-leaders",
        f"{measure.name}, as a multiple of the average researcher's",
        f"{measure.meaning}. Close scores can change places with a few papers.",
        bars,
        shape="bars",
    )
