from apps.corpus.models import Kind
from apps.corpus.scope import Scope
from apps.ui.charts import ACCENT, AXIS, HIGHLIGHT, NEUTRAL, PALETTE, Chart, figure, hover
from apps.ui.links import papers_link
from apps.ui.listing import Row
from apps.ui.words import counted

# From the axis up, so that the rare papers that join members are the easiest to compare.
COLOURS = {
    Kind.INTRA: HIGHLIGHT,
    Kind.MIXED: PALETTE[1],
    Kind.EXTRA: ACCENT,
    Kind.DOMESTIC: NEUTRAL,
}
UNFINISHED_OPACITY = 0.45


def kind_labels(scope: Scope) -> dict[Kind, str]:
    if scope.group:
        return {kind: kind.label for kind in COLOURS}
    return {Kind.INTRA: "Two or more countries", Kind.DOMESTIC: "One country"}


def years_chart(scope: Scope, years: list[Row]) -> Chart:
    complete = scope.corpus.complete_through or 0
    bars = [
        {
            "type": "bar",
            "name": label,
            "x": [row["year"] for row in years],
            "y": [row[kind] for row in years],
            "marker": {
                "color": COLOURS[kind],
                "opacity": [1 if row["year"] <= complete else UNFINISHED_OPACITY for row in years],
            },
            "hovertext": [
                hover(f"{row['year']}: {counted(row[kind], 'paper')}", label) for row in years
            ],
            "hoverinfo": "text",
            "customdata": [papers_link(scope, kind=kind, year=row["year"]) for row in years],
        }
        for kind, label in kind_labels(scope).items()
    ]
    tallest = max(sum(row[kind] for kind in Kind) for row in years)
    span = years[-1]["year"] - years[0]["year"]
    unfinished = f" Years after {complete} are unfinished, and pale." * (
        years[-1]["year"] > complete
    )
    return Chart(
        "papers-by-year",
        "Papers by year",
        f"Each paper counts once, by the addresses on it.{unfinished}",
        figure(
            bars,
            barmode="stack",
            bargap=0.2,
            showlegend=True,
            xaxis=AXIS
            | {"showgrid": False, "tickformat": "d"}
            | ({"dtick": 1} if span < 5 else {}),
            yaxis=AXIS | {"ticklabelstandoff": 4} | ({"dtick": 1} if tallest < 5 else {}),
        ),
    )
