from collections import defaultdict
from math import sqrt
from typing import Any

from apps.corpus.scope import Scope
from apps.ui.charts import INK, NEUTRAL, PALETTE, Chart, country_colours, figure, hover, plain
from apps.ui.links import person_link
from apps.ui.listing import Row
from apps.ui.words import counted, country_name, country_names

COLOURINGS = {"country": "By country", "community": "By community"}
TIE_COLOURS = {False: "rgba(120,134,148,0.28)", True: "rgba(22,35,46,0.55)"}
LARGEST_DOT = 26
OTHERS = ("Other", NEUTRAL)


def network_chart(scope: Scope, people: list[Row], ties: list[Row], colouring: str) -> Chart:
    most = max(people[0]["papers"], 20)  # among people with few papers each, nobody is drawn large
    size = {p["author_id"]: max(7, LARGEST_DOT * sqrt(p["papers"] / most)) for p in people}
    classes = _by_community(people) if colouring == "community" else _by_country(scope, people)
    dots = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": plain(name),
            **_points(members),
            "marker": {
                "size": [size[person["author_id"]] for person in members],
                "color": colour,
                "opacity": 1,
                "line": {"color": "white", "width": 1},
            },
            "hovertext": [_about(person) for person in members],
            "hoverinfo": "text",
            "customdata": [person_link(scope, person["author_id"]) for person in members],
        }
        for (name, colour), members in classes.items()
    ]
    labels = {
        "type": "scatter",
        "mode": "markers+text",
        "meta": "labels",
        **_points(people),
        "marker": {"size": list(size.values()), "opacity": 0},
        "text": [plain(person["name"]) for person in people],
        "textposition": "top center",
        "textfont": {"size": 11, "color": INK, "shadow": "auto"},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return Chart(
        "co-authorship-map",
        "Who writes with whom",
        "A dot is a person, sized by papers. A line joins co-authors, and a dark line crosses a "
        "border. Drag to zoom, double-click to go back, and click a dot for that person's page.",
        figure(
            [*_lines(people, ties), *dots, labels],
            xaxis={"visible": False},
            yaxis={"visible": False},
            showlegend=True,
            dragmode="zoom",
        ),
        shape="tall",
    )


def _points(people: list[Row]) -> dict[str, list[float]]:
    return {axis: [person[axis] for person in people] for axis in "xy"}


def _about(person: Row) -> str:
    place = (person["institution"], country_names(person["country"]))
    return hover(person["name"], *place, counted(person["papers"], "paper"))


def _lines(people: list[Row], ties: list[Row]) -> list[dict[str, Any]]:
    by_id = {person["author_id"]: person for person in people}
    return [
        {
            "type": "scatter",
            "mode": "lines",
            **{
                axis: [
                    value
                    for tie in ties
                    if tie["cross_border"] == crosses
                    for value in (by_id[tie["a_id"]][axis], by_id[tie["b_id"]][axis], None)
                ]
                for axis in "xy"
            },
            "line": {"color": colour, "width": 0.8},
            "hoverinfo": "skip",
            "showlegend": False,
        }
        for crosses, colour in TIE_COLOURS.items()
    ]


def _by_country(scope: Scope, people: list[Row]) -> dict[tuple[str, str], list[Row]]:
    def home(person: Row) -> str:
        codes = person["country"]
        return next((c for c in codes if c in scope.members), codes[0] if codes else "")

    colours = country_colours(scope.corpus, map(home, people))
    classes = {code: (country_name(code), colour) for code, colour in colours.items()}
    return _classed(people, [home(person) for person in people], classes)


def _by_community(people: list[Row]) -> dict[tuple[str, str], list[Row]]:
    leaders = {person["community"]: person["name"] for person in reversed(people)}
    classes = {
        number: (f"Around {leaders[number]}", colour)
        for number, colour in zip(sorted(leaders), PALETTE, strict=False)
    }
    return _classed(people, [person["community"] for person in people], classes)


def _classed(
    people: list[Row], keys: list[Any], classes: dict[Any, tuple[str, str]]
) -> dict[tuple[str, str], list[Row]]:
    members = defaultdict(list)
    for person, key in zip(people, keys, strict=True):
        members[classes.get(key, OTHERS)].append(person)
    return {each: members[each] for each in (*classes.values(), OTHERS) if each in members}
