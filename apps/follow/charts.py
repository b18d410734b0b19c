"""An answer as a graph that reads from left to right, a column for each step."""

from collections import defaultdict
from math import sqrt
from textwrap import shorten
from typing import Any, NamedTuple

from apps.corpus.models import Author, Authorship, Publication
from apps.follow.answers import Answer
from apps.follow.building import STEP_LABELS
from apps.follow.methods.queries import Kind
from apps.follow.methods.sketch import Dot, Line, sketch
from apps.imports.readers.names import given_first
from apps.ui.charts import ACCENT, HIGHLIGHT, INK, NEUTRAL, QUIET, Chart, figure, hover, plain
from apps.ui.links import profile_link

DRAWN = 12
TITLE_LETTERS = 32
THICKEST = 5
SYMBOLS = {Kind.PAPER: "square", Kind.PERSON: "circle"}
LINE_COLOUR = "rgba(120,134,148,0.45)"


class Label(NamedTuple):
    short: str
    title: str  # of a paper
    link: str


def answer_chart(answer: Answer) -> Chart | None:
    rows = answer.found.rows[answer.leading(DRAWN)].tolist()
    heights, lines = sketch(answer.network, answer.found, rows)
    if not lines:
        return None
    labels = _labels(answer, list(heights))
    last = [dot for dot in heights if not dot.column]
    reached = {line.target for line in lines}
    # Where not every label fits, the first ones stay.
    earlier = sorted((dot for dot in heights if dot.column), key=reached.__contains__)

    def dots(some: list[Dot]) -> dict[str, Any]:
        colours = [ACCENT if not d.column else NEUTRAL if d in reached else HIGHLIGHT for d in some]
        return {
            "type": "scatter",
            "mode": "markers",
            "x": [-dot.column for dot in some],
            "y": [heights[dot] for dot in some],
            "marker": {
                "size": [15] * len(some),
                "symbol": [SYMBOLS[dot.kind] for dot in some],
                "color": colours,
                "opacity": 1,
            },
            "hovertext": [hover(labels[d].short, shorten(labels[d].title, 90)) for d in some],
            "hoverinfo": "text",
            "customdata": [labels[dot].link for dot in some],
        }

    named = {
        "mode": "markers+text",
        "meta": "labels",
        "text": [plain(labels[dot].short) for dot in earlier],
        "textposition": "top center",
        "textfont": {"size": 11, "color": INK, "shadow": "auto"},
    }
    axis = {"showgrid": False, "zeroline": False, "fixedrange": True, "automargin": True}
    depth = max(dot.column for dot in heights)
    steps = _steps_by_column(lines)
    columns = {"tickvals": [-column for column in steps], "ticktext": list(steps.values())}
    names = {
        "tickvals": [heights[dot] for dot in last],
        "ticktext": [_tick(labels[d]) for d in last],
    }
    some = f"The first {len(last)} of {answer.size:,}" if answer.size > len(last) else "The answer"
    return Chart(
        "follow-graph",
        f"{some}, and the strongest paths that lead there",
        "A square is a paper and a circle a person. An arrow runs from citing to cited, and a "
        "thicker line weighs more. Click a dot to open it.",
        figure(
            [*_lines(lines, heights), _arrows(lines, heights), dots(last), dots(earlier) | named],
            xaxis=axis
            | columns
            | {"side": "top", "range": [-depth * 1.18, depth * 0.03], "tickangle": 0},
            yaxis=axis | names | {"side": "right", "range": [1, -0.03], "ticklabelstandoff": 4},
        ),
        shape="paths" if len(last) > DRAWN / 2 else "",
    )


def _tick(label: Label) -> str:
    title = plain(shorten(label.title, TITLE_LETTERS, placeholder="…"))
    return plain(
        label.short
    ) + f"<br><span style='color:{QUIET};font-size:11px'>{title}</span>" * bool(title)


def _steps_by_column(lines: list[Line]) -> dict[int, str]:
    steps: dict[int, dict[str, None]] = defaultdict(dict)
    for line in lines:
        steps[line.target.column][STEP_LABELS[line.step, line.source.kind]] = None
    return {column: ",<br>".join(names).replace(" ", "<br>") for column, names in steps.items()}


def _lines(lines: list[Line], heights: dict[Dot, float]) -> list[dict[str, Any]]:
    heaviest = max(THICKEST**2, *(line.weight for line in lines))
    by_width = defaultdict(list)
    for line in lines:
        by_width[max(1, round(THICKEST * sqrt(line.weight / heaviest)))].append(line)
    return [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for line in some for x in (-line.source.column, -line.target.column, None)],
            "y": [y for line in some for y in (heights[line.source], heights[line.target], None)],
            "line": {"color": LINE_COLOUR, "width": width},
            "hoverinfo": "skip",
        }
        for width, some in by_width.items()
    ]


def _arrows(lines: list[Line], heights: dict[Dot, float]) -> dict[str, Any]:
    """Each is a marker near the line's right end, pointing away from an unseen one before it."""
    shares = {"fout": [(0, 0.85)], "fin": [(1, 0.8)], "fr": [(0, 0.9), (1, 0.75)]}
    points = [
        (
            -line.source.column + share * (line.source.column - line.target.column),
            heights[line.source] + share * (heights[line.target] - heights[line.source]),
        )
        for line in lines
        for pair in shares.get(line.step, [])
        for share in pair
    ]
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "marker": {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [0, 12] * (len(points) // 2),
            "color": QUIET,
            "opacity": 1,
            "line": {"width": 0},
        },
        "hoverinfo": "skip",
    }


def _labels(answer: Answer, dots: list[Dot]) -> dict[Dot, Label]:
    """A paper goes by its first author and year, as in a reference."""
    pk = {dot: int(answer.network.ids(dot.kind)[dot.row]) for dot in dots}
    papers, people = ([pk[dot] for dot in dots if dot.kind is kind] for kind in Kind)
    first = Authorship.objects.filter(publication__in=papers, position=1, author__withheld=False)
    first_authors = dict(first.values_list("publication", "name"))
    words = {
        (Kind.PERSON, person): (name, "")
        for person, name in Author.objects.filter(pk__in=people).values_list("pk", "name")
    }
    for paper, title, year in Publication.objects.filter(pk__in=papers).values_list(
        "pk", "title", "year"
    ):
        surname = given_first(first_authors[paper])[0] if paper in first_authors else "A paper of"
        words[Kind.PAPER, paper] = (f"{surname} {year or 'n.d.'}", title)
    return {
        dot: Label(*words[dot.kind, pk[dot]], profile_link(str(dot.kind), answer.scope, pk[dot]))
        for dot in dots
    }
