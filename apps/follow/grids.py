"""An answer's table as the page shows it."""

from functools import partial
from operator import itemgetter
from typing import Any

from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.follow.answers import Answer
from apps.follow.methods.queries import WEIGHT, Form, Kind, operand
from apps.follow.scores import COUNTED, LEVELS, MEASURES
from apps.follow.tables import MEMBERS, table_of
from apps.rankings.measures import Measure
from apps.rankings.wording import Wording
from apps.runs.tables import Format
from apps.ui.grid import Grid, Shown
from apps.ui.links import link, paper_link, papers_link, person_link, profile_link
from apps.ui.listing import Row

EDGE_WORDS = {
    "fin": "is cited by",
    "fout": "cites",
    "fr": "cites and is cited by",
    "coauthors": "writes with",
    "authors": "is by",
    "papers": "wrote",
}
WEIGHT_MEANINGS = {
    ("fin", Kind.PAPER): "how many papers of the step before each one cites",
    ("fout", Kind.PAPER): "how many papers of the step before cite each one",
    ("authors", Kind.PAPER): "how many papers of the step before each one wrote",
    ("papers", Kind.PERSON): "how many people of the step before are on each one",
    ("fin", Kind.PERSON): "how often each one cites the people of the step before",
    ("fout", Kind.PERSON): "how often the people of the step before cite each one",
    ("fr", Kind.PERSON): "the citations, both ways, with the people of the step before",
    ("coauthors", Kind.PERSON): "the joint papers with each person of the step before, summed",
}


def weight_meaning(answer: Answer) -> str | None:
    """None where the table of members has no weights worth a column."""
    if answer.query.form is Form.WEIGHTS or answer.found.weights.max() <= 1:
        return None
    relation, *others = answer.found.edges
    mixed = "the sum over the edges that led to each one"
    return mixed if others else WEIGHT_MEANINGS.get(relation, mixed)


def answer_grid(request: HttpRequest, answer: Answer) -> Grid:
    asked = answer.asked
    url = link("api:follow", answer.scope, query=asked.query, self_citations=asked.self_citations)
    shown = _edge_columns(answer) if answer.query.form is Form.WEIGHTS else _columns(answer)
    return Grid(request, *table_of(answer), shown, url)


def _columns(answer: Answer) -> list[Shown]:
    kind, measure, whole = answer.kind, answer.query.measure, operand(answer.query.of)
    key = MEMBERS[kind].names[0]
    shown = (_paper_columns if kind is Kind.PAPER else _person_columns)(answer.scope)
    if weight_meaning(answer):
        edges = f"weights({whole} & {kind}("
        shown.append(Shown("weight", link=lambda row: answer.link_to(f"{edges}{row[key]}))")))
    if measure and measure not in (WEIGHT, COUNTED[kind]):
        shown.append(_value_column(answer, MEASURES[kind][measure]))
    return shown


def _papers(scope: Scope, **filters: Any) -> str:
    return papers_link(scope, since=None, retracted="false", **filters)


def _paper_columns(scope: Scope) -> list[Shown]:
    return [
        Shown(
            "title", note=itemgetter("venue"), link=lambda p: paper_link(scope, p["publication_id"])
        ),
        Shown("year"),
        Shown("citations", link=lambda p: _papers(scope, cites=p["publication_id"])),
    ]


def _person_columns(scope: Scope) -> list[Shown]:
    # In a part of the corpus, their latest institution may not be in the country shown.
    institution = None if scope.until or scope.about else itemgetter("institution")
    return [
        Shown("name", note=institution, link=lambda p: person_link(scope, p["author_id"])),
        Shown("country"),
        Shown("papers", link=lambda p: _papers(scope, author=p["author_id"])),
    ]


def _value_column(answer: Answer, measure: Measure) -> Shown:
    """Worded as in the rankings."""
    level = LEVELS[answer.kind]
    wording = Wording(answer.scope, level, {level: answer.network.present(answer.kind).sum()})

    def text(row: Row) -> str | None:
        value = row["value"]
        is_whole = value is not None and measure.format is Format.COUNT
        return wording.score({measure.key: int(value) if is_whole else value}, measure)

    return Shown("value", wording.unit(measure), text=text)


def _edge_columns(answer: Answer) -> list[Shown]:
    scope = answer.scope
    return [
        Shown("from_name", link=lambda e: profile_link(e["from_kind"], scope, e["from_id"])),
        Shown("step", text=lambda e: EDGE_WORDS[e["step"]]),
        Shown("name", link=lambda e: profile_link(e["kind"], scope, e["id"])),
        Shown("weight", link=partial(_behind, answer)),
    ]


def _behind(answer: Answer, edge: Row) -> str | None:
    """The papers that make an edge between people."""
    if edge["from_kind"] != Kind.PERSON or edge["kind"] != Kind.PERSON:
        return None
    start, end = edge["from_id"], edge["id"]
    if edge["step"] == "fr":
        both_ways = f"fin(person({start})) | fout(person({start}))"
        return answer.link_to(f"weights(({both_ways}) & person({end}))")
    cites = "cites_author" if answer.asked.self_citations else "follows"
    author, other = (start, end) if edge["step"] == "fout" else (end, start)
    tie = "coauthor" if edge["step"] == "coauthors" else cites
    return _papers(answer.scope, author=author, small_team="true", **{tie: other})
