"""Land and coasts with no borders, which members of one group may dispute; countries as dots."""

from math import asin, atan2, cos, degrees, hypot, radians, sin, sqrt
from typing import Any

from apps.corpus.scope import Scope
from apps.regions.catalogue import countries as catalogue
from apps.ui.charts import ACCENT, HIGHLIGHT, INK, NEUTRAL, Chart, figure, hover
from apps.ui.links import papers_link
from apps.ui.listing import Row
from apps.ui.words import counted

MOST_FLOWS = 60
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
            "color": [ACCENT if country["member"] else NEUTRAL for country in countries],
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
    return Chart(
        "country-map",
        "Joint papers between countries",
        f"Dots are sized by papers and lines by joint papers.{strongest} "
        "A paper counts once for each country on it.",
        figure([*_arcs(scope, drawn), dots, labels], geo=_frame(places)),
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
    arcs = []
    for flow in reversed(flows):
        strength = flow["papers"] / flows[0]["papers"]
        line = {"width": max(0.7, WIDEST_LINE * strength), "color": HIGHLIGHT}
        ends = _places([flow["a"], flow["b"]])
        opacity = 0.3 + 0.5 * sqrt(strength)
        arcs.append(ends | {"mode": "lines", "line": line, "opacity": opacity, "hoverinfo": "skip"})
    # Plotly cannot hover over a line, so each has an unseen handle halfway along.
    middles = [_midpoint(flow["a"], flow["b"]) for flow in flows]
    handles = {
        "type": "scattergeo",
        "mode": "markers",
        "lat": [latitude for latitude, _ in middles],
        "lon": [longitude for _, longitude in middles],
        "marker": {"size": 10, "opacity": 0},
        "hovertext": [
            hover(f"{f['a_name']} and {f['b_name']}", counted(f["papers"], "joint paper"))
            for f in flows
        ],
        "hoverinfo": "text",
        "customdata": [papers_link(scope, country=f["a"], partner=f["b"]) for f in flows],
    }
    return [*arcs, handles]


def _midpoint(*codes: str) -> tuple[float, float]:
    x = y = z = 0.0
    for entry in (catalogue()[code] for code in codes):
        latitude, longitude = radians(entry.latitude), radians(entry.longitude)
        x += cos(latitude) * cos(longitude)
        y += cos(latitude) * sin(longitude)
        z += sin(latitude)
    return degrees(asin(z / (hypot(x, y, z) or 1))), degrees(atan2(y, x))


def _frame(places: dict[str, Any]) -> dict[str, Any]:
    """The countries with a margin, widened to the shape of a slide."""
    south, north = min(places["lat"]), max(places["lat"])
    west, east = min(places["lon"]), max(places["lon"])
    height = max(1.3 * (north - south), 1.25 * (east - west) / 2, 16)
    middle, centre = (north + south) / 2, (east + west) / 2
    whole_world = height > 110
    if whole_world:
        latitudes, longitudes = [-58.0, 84.0], [-180.0, 180.0]
    else:
        width = min(height * 1.9 / max(cos(radians(middle)), 0.6) ** 0.5, 360)
        latitudes = [max(middle - height / 2, -85), min(middle + height / 2, 85)]
        longitudes = [centre - width / 2, centre + width / 2]
    return {
        "resolution": 50,
        "projection": {"type": "natural earth" if whole_world else "miller"},
        "lataxis": {"range": latitudes},
        "lonaxis": {"range": longitudes},
        "showland": True,
        "landcolor": "#edf0f3",
        "coastlinecolor": "#cfd6dd",
        "coastlinewidth": 0.5,
        "showcountries": False,
        "showlakes": False,
        "showframe": False,
    }
