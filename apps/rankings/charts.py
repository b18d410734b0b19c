from typing import Any

from apps.rankings import wording
from apps.rankings.measures import Measure
from apps.rankings.methods.stability import COVERAGE
from apps.rankings.wording import Wording
from apps.ui.charts import ACCENT, AXIS, PALETTE, Chart, figure, hover, plain, ranked_bars
from apps.ui.listing import Row

RANK_TICKS = [step * 10**power for power in range(7) for step in (1, 3)]


def rank_axis(title: str = "Rank in corpus") -> dict[str, Any]:
    """The step from 1st to 10th matters as much as that from 100th to 1,000th."""
    ticks = {"tickvals": RANK_TICKS, "ticktext": [f"{tick:,}" for tick in RANK_TICKS]}
    return AXIS | ticks | {"type": "log", "title": {"text": plain(title), "font": {"size": 13}}}


def leaders_chart(words: Wording, rows: list[Row], measure: Measure) -> Chart:
    bars = ranked_bars(
        [words.label(row) for row in rows],
        [row[measure.key] for row in rows],
        [words.score(row, measure) or "" for row in rows],
        hovers=[hover(words.name(row), words.note(row), words.counts(row)) for row in rows],
        links=[words.profile(row) for row in rows],
    )
    return Chart(f"{measure.key}-leaders", words.unit(measure), measure.meaning, bars, "bars")


def intervals_chart(words: Wording, rows: list[Row], axis: str = "Rank in corpus") -> Chart:
    places = list(range(len(rows)))
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [row["rank"] for row in rows],
        "y": places,
        "marker": {"color": ACCENT, "size": 9},
        "error_x": {
            "array": [row["worst_rank"] - row["rank"] for row in rows],
            "arrayminus": [row["rank"] - row["best_rank"] for row in rows],
            "color": "rgba(11,92,138,0.35)",
            "thickness": 6,
            "width": 0,
        },
        "hovertext": [
            hover(words.name(row), f"Rank {row['rank']:,}", wording.interval(row) or "")
            for row in rows
        ],
        "hoverinfo": "text",
        "customdata": [words.profile(row) for row in rows],
    }
    names = {"tickvals": places, "ticktext": [plain(words.label(row)) for row in rows]}
    beside = {"range": [len(rows) - 0.5, -0.5], "showgrid": False, "ticklabelstandoff": 8}
    return Chart(
        "rank-intervals",
        "How sure each rank is",
        f"The bar holds the rank in {COVERAGE:.0%} of resamples of the papers. Where bars overlap "
        "widely, the order could be chance.",
        figure([dots], xaxis=rank_axis(axis), yaxis=AXIS | names | beside),
        "bars",
    )


def history_chart(title: str, lines: list[tuple[str, Row]], complete: int) -> Chart:
    """A line for each label, from a row with `years` and `ranks`."""
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": plain(label),
            "x": row["years"],
            "y": [rank or None for rank in row["ranks"]],
            "line": {"color": PALETTE[place % len(PALETTE)], "width": 2},
            "hovertext": [
                hover(label, f"Rank {rank:,} in {year}")
                for year, rank in zip(row["years"], row["ranks"], strict=True)
            ],
            "hoverinfo": "text",
        }
        for place, (label, row) in enumerate(lines)
    ]
    years = lines[0][1]["years"]
    texts = [f"{year}*" if year > complete else str(year) for year in years]
    caption = "Each year's rank uses only the papers published by then."
    if years[-1] > complete:
        caption += f" * {years[-1]} is unfinished."
    return Chart(
        "ranks-over-time",
        title,
        caption,
        figure(
            traces,
            xaxis=AXIS | {"tickvals": years, "ticktext": texts, "showgrid": False},
            yaxis=rank_axis() | {"autorange": "reversed"},
            showlegend=True,
        ),
    )
