"""The chart theme. Figures are Plotly's JSON as plain dictionaries, which are quick to build."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from apps.corpus.models import Corpus
from apps.regions.catalogue import shipped_groups

Figure = dict[str, Any]

INK, QUIET, RULE = "#16232e", "#586674", "#e3e8ed"
ACCENT, HIGHLIGHT, NEUTRAL = "#0b5c8a", "#d55e00", "#aab4be"
# Paul Tol's and Okabe and Ito's colours, which stay distinct under colour blindness.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc6677", "#332288"),
    *("#56b4e9", "#882255", "#999933", "#d55e00", "#aa4499"),
)
AXIS = {"gridcolor": RULE, "zeroline": False, "automargin": True, "fixedrange": True}


@dataclass(frozen=True)
class Chart:
    name: str  # of the downloaded file, and of its element on the page
    title: str
    caption: str
    figure: Figure
    shape: str = ""  # a CSS class that sets the height


def plain(text: str) -> str:
    """Plotly reads HTML tags in labels, so users' text is escaped."""
    return html.escape(text, quote=False)


def hover(title: str, *lines: str) -> str:
    return "<br>".join([f"<b>{plain(title)}</b>", *(plain(line) for line in lines if line)])


def figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    """A trace's `customdata` holds the link that a click on each point opens."""
    theme = {
        "font": {"family": "Inter, system-ui, sans-serif", "size": 13, "color": INK},
        "margin": {"l": 4, "r": 12, "t": 8, "b": 4},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": INK, "bordercolor": INK, "font": {"color": "white"}},
        "showlegend": False,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.01,
            "yanchor": "bottom",
            "itemsizing": "constant",
            "traceorder": "normal",
        },
        "dragmode": False,
    }
    return {"data": traces, "layout": theme | layout}


def ranked_bars(
    labels: list[str],
    values: list[float],
    texts: list[str],
    *,
    hovers: list[str],
    links: list[str],
    colours: str | list[str] = ACCENT,
    least_range: float = 0,
) -> Figure:
    """Horizontal bars, the first on top, each with its value written beside it."""
    places = list(range(len(labels)))  # not the labels, which namesakes would share
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": places,
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": colours, "cornerradius": 3},
        "hovertext": hovers,
        "hoverinfo": "text",
        "customdata": links,
    }
    names = {"tickvals": places, "ticktext": [plain(label) for label in labels]}
    return figure(
        [bars],
        xaxis={"visible": False, "fixedrange": True, "range": [0, max(*values, least_range) or 1]},
        yaxis=AXIS | names | {"autorange": "reversed", "showgrid": False, "ticklabelstandoff": 8},
        bargap=0.35,
        margin={"l": 4, "r": 12 + 8 * max(map(len, texts)), "t": 8, "b": 4},
    )


def country_colours(corpus: Corpus, shown: Iterable[str]) -> dict[str, str]:
    """Colours for a chart, largest country first. A country keeps its colour in a corpus.

    There are more countries than colours. Those that share a group get different ones where
    possible, and one whose colour a larger country in this chart already has is left out.
    """
    by_size = sorted(corpus.papers_by_country, key=lambda c: (-corpus.papers_by_country[c], c))
    circles = [set(by_size[: len(PALETTE)]), *(set(group.members) for group in shipped_groups())]
    colour_of: dict[str, str] = {}
    for code in by_size:
        clashes = dict.fromkeys(PALETTE, 0.0)
        for circle in (circle for circle in circles if code in circle):
            for other in circle & colour_of.keys():
                clashes[colour_of[other]] += 1 / len(circle)  # small groups matter most
        colour_of[code] = min(PALETTE, key=clashes.__getitem__)
    wanted = set(shown)
    owners = {colour_of[code]: code for code in reversed(by_size) if code in wanted}
    return {code: colour_of[code] for code in by_size if owners.get(colour_of[code]) == code}
