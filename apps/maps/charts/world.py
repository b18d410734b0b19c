"""Land and coasts with no borders, which members of one group may dispute; countries as dots."""

from math import sqrt
from typing import Any

import numpy as np

from apps.corpus.scope import Scope
from apps.regions.catalogue import countries as catalogue
from apps.ui.charts import ACCENT, HIGHLIGHT, INK, QUIET, Chart, figure, hover
from apps.ui.links import papers_link
from apps.ui.listing import Row
from apps.ui.words import counted

MOST_FLOWS = 60
CURVE_POINTS = 25
WIDEST_LINE, LARGEST_DOT = 7, 34


def world_chart(scope: Scope, countries: list[Row], flows: list[Row]) -> Chart:
    drawn = flows[:MOST_FLOWS]
    linked = {flow[side] for flow in drawn for side in "ab"}
    countries = [each for each in countries if each["member"] or each["country"] in linked]
    most = max(country["papers"] for country in countries)
    sizes = [max(6, LARGEST_DOT * sqrt(country["papers"] / most)) for country in countries]
    places = _places([country["country"] for country in countries])
    dots = {
        **places,
        "mode": "markers",
        "marker": {
            "size": sizes,
            "color": [ACCENT if country["member"] else QUIET for country in countries],
            "opacity": 0.92,
            "line": {"color": "white", "width": 1},
        },
        "hovertext": [hover(c["name"], _papers_of(c)) for c in countries],
        "hoverinfo": "text",
        "customdata": [papers_link(scope, country=country["country"]) for country in countries],
    }
    labels = {
        **places,
        "mode": "markers+text",
        "meta": "labels",
        "marker": {"size": sizes, "opacity": 0},
        "text": [country["name"] for country in countries],
        "textposition": "top center",
        "textfont": {"size": 12, "color": INK, "shadow": "auto"},
        "hoverinfo": "skip",
    }
    strongest = f" The {MOST_FLOWS} strongest are drawn." if len(flows) > MOST_FLOWS else ""
    outsiders = " Outsiders are grey." * any(not country["member"] for country in countries)
    return Chart(
        "country-map",
        "Joint papers between countries",
        f"Dots are sized by papers and lines by joint papers.{outsiders}{strongest} "
        "A paper counts in each of its countries.",
        figure(
            [*_arcs(scope, drawn), dots, labels],
            geo=_frame(places),
            margin=dict.fromkeys("lrtb", 0),
        ),
        shape="map",
    )


def _papers_of(country: Row) -> str:
    papers = counted(country["papers"], "paper")
    return papers if country["member"] else f"{papers} with a member"


def _places(codes: list[str]) -> dict[str, Any]:
    entries = [catalogue()[code] for code in codes]
    return {
        "type": "scattergeo",
        "lat": [entry.latitude for entry in entries],
        "lon": [entry.longitude for entry in entries],
    }


def _arcs(scope: Scope, flows: list[Row]) -> list[dict[str, Any]]:
    curves = [_curve(flow["a"], flow["b"]) for flow in flows]
    arcs = []
    for flow, (lon, lat) in zip(flows, curves, strict=True):
        strength = flow["papers"] / max(flows[0]["papers"], 10)  # a lone paper is no thick line
        arcs.append(
            {
                "type": "scattergeo",
                "mode": "lines",
                "lon": lon,
                "lat": lat,
                "line": {"width": max(0.7, WIDEST_LINE * strength), "color": HIGHLIGHT},
                "opacity": 0.3 + 0.5 * sqrt(strength),
                "hoverinfo": "skip",
            }
        )
    # Plotly cannot hover over a line, so each has an unseen handle halfway along.
    handles = {
        "type": "scattergeo",
        "mode": "markers",
        "lon": [lon[CURVE_POINTS // 2] for lon, _ in curves],
        "lat": [lat[CURVE_POINTS // 2] for _, lat in curves],
        "marker": {"size": 10, "opacity": 0},
        "hovertext": [
            hover(f"{f['a_name']} and {f['b_name']}", counted(f["papers"], "joint paper"))
            for f in flows
        ],
        "hoverinfo": "text",
        "customdata": [papers_link(scope, country=f["a"], partner=f["b"]) for f in flows],
    }
    return [*reversed(arcs), handles]


def _curve(*codes: str) -> tuple[list[float], list[float]]:
    """A gentle bow across the flat map. The shortest route would often leave it by the pole."""
    west, east = sorted((catalogue()[c].longitude, catalogue()[c].latitude) for c in codes)
    start, span = complex(*west), complex(*east) - complex(*west)
    along = np.linspace(0, 1, CURVE_POINTS)
    points = (start + span * along + 0.4j * span * along * (1 - along)).round(2)
    return points.real.tolist(), points.imag.clip(max=84).tolist()


def _frame(places: dict[str, Any]) -> dict[str, Any]:
    """The countries with a margin. The page widens it to the shape of the screen."""
    south, north = min(places["lat"]), max(places["lat"])
    west, east = min(places["lon"]), max(places["lon"])
    margin = min(max(4, (north - south) / 10, (east - west) / 12), 14)
    return {
        "resolution": 50,
        "projection": {"type": "miller"},
        "lataxis": {"range": [max(south - margin, -80), min(north + margin, 84)]},
        "lonaxis": {"range": [west - 1.5 * margin, east + 1.5 * margin]},
        "bgcolor": "#f2f7fb",
        "showland": True,
        "landcolor": "#dfe5ea",
        "showcoastlines": False,
        "showcountries": False,
        "showlakes": False,
        "showframe": False,
    }
