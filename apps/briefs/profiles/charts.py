from collections.abc import Callable

from apps.collaboration.charts import UNFINISHED_OPACITY
from apps.corpus.scope import Scope
from apps.ui.charts import ACCENT, AXIS, HIGHLIGHT, Chart, figure, hover
from apps.ui.listing import Row
from apps.ui.words import counted

FEWEST_YEARS_DRAWN = 6  # or a single year's bar would fill the chart
SERIES = {
    "papers": (ACCENT, "By the year of publication."),
    "citations": (HIGHLIGHT, "From this corpus, by the year of the citing paper."),
}


def yearly_chart(scope: Scope, years: list[Row], column: str, link: Callable[[Row], str]) -> Chart:
    colour, caption = SERIES[column]
    complete = scope.corpus.complete_through or 0
    last = max(years[-1]["year"], min(filter(None, [scope.until, scope.corpus.last_year])))
    first = min(years[0]["year"], last - FEWEST_YEARS_DRAWN + 1)
    drawn = [row for row in years if row[column]]
    bars = {
        "type": "bar",
        "x": [row["year"] for row in drawn],
        "y": [row[column] for row in drawn],
        "marker": {
            "color": colour,
            "opacity": [1 if row["year"] <= complete else UNFINISHED_OPACITY for row in drawn],
        },
        "hovertext": [hover(str(row["year"]), counted(row[column], column[:-1])) for row in drawn],
        "hoverinfo": "text",
        "customdata": [link(row) for row in drawn],
    }
    if drawn[-1]["year"] > complete:
        caption += f" Years after {complete} are unfinished, and pale."
    tallest = max(row[column] for row in drawn)
    across = {"showgrid": False, "tickformat": "d", "range": [first - 0.6, last + 0.6]}
    return Chart(
        f"{column}-by-year",
        f"{column.capitalize()} by year",
        caption,
        figure(
            [bars],
            bargap=0.2,
            xaxis=AXIS | across,
            yaxis=AXIS | {"ticklabelstandoff": 4} | ({"dtick": 1} if tallest < 5 else {}),
        ),
        shape="low",
    )
