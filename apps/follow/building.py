"""The builder. It keeps no state: each choice makes a new query out of the one in the URL."""

from dataclasses import dataclass
from typing import NamedTuple

from apps.follow.answers import Answer, read_query
from apps.follow.methods.queries import (
    STEPS,
    Combined,
    Kind,
    Named,
    Part,
    Step,
    Top,
    operand,
)
from apps.follow.methods.syntax import quoted
from apps.follow.methods.wording import PHRASES
from apps.runs.parameters import id_setting, setting

STEP_LABELS = {
    ("fin", Kind.PAPER): "Citing papers",
    ("fout", Kind.PAPER): "References",
    ("fr", Kind.PAPER): "Mutual citations",
    ("authors", Kind.PAPER): "Authors",
    ("fin", Kind.PERSON): "Followers",
    ("fout", Kind.PERSON): "Followees",
    ("fr", Kind.PERSON): "Mutual followers",
    ("coauthors", Kind.PERSON): "Co-authors",
    ("papers", Kind.PERSON): "Papers",
}
SIGNS = {"&": "Keep only", "|": "Add", "-": "Leave out"}


class Route(NamedTuple):
    """From a paper or person that is picked by name to a set."""

    label: str
    step: str  # or none, for the one picked
    picked: Kind
    gives: Kind


ROUTES = {
    f"{step}-{picked}": Route(f"{gives.plural} {PHRASES[step]} the {picked}", step, picked, gives)
    for step, kinds in STEPS.items()
    for picked, gives in kinds.items()
} | {str(kind): Route(f"the {kind}", "", kind, kind) for kind in Kind}


@dataclass(frozen=True)
class Choice:
    """What one of the builder's forms sends."""

    route: str | None = setting(None, "From", choices={k: r.label for k, r in ROUTES.items()})
    name: str = setting("", "Name")
    picked: int | None = id_setting("Picked", "The id of the name, if it was chosen from a list.")
    sign: str | None = setting(None, "Combination", choices=SIGNS)
    place: str | None = setting(None, "Country or group")
    count: int | None = setting(None, "How many", min_value=1)
    by: str | None = setting(None, "Ranking")


def changed(text: str, choice: Choice) -> str:
    """The next query. It is checked when it is asked, like any other."""
    other = ""
    if choice.route:
        route = ROUTES[choice.route]
        other = f"{route.picked}({choice.picked or quoted(choice.name)})"
        other = f"{route.step}({other})" if route.step else other
        if not choice.sign:
            return other
    now = read_query(text).of
    if choice.by and choice.count:
        return f"top({choice.count}, {now}, {choice.by})"
    if choice.by:
        return f"values({now}, {choice.by})"
    if choice.place:
        other = f"{now.kind.plural}_in({quoted(choice.place)})"
    return combined(now, choice.sign or "&", other) if other else text


def combined(now: Part, sign: str, other: str) -> str:
    return f"{operand(now)} {sign} {other}"


def next_steps(now: Part) -> list[tuple[str, str, str]]:
    """Each step that can follow: its label, what it means, and the query that takes it."""
    return [
        (label, f"The {STEPS[step][kind].plural} {PHRASES[step]} these", f"{step}({now})")
        for (step, kind), label in STEP_LABELS.items()
        if kind is now.kind
    ]


def trail(answer: Answer) -> list[tuple[str, int, str]]:
    """How the set was made, from its start: each stage in words, its size and its query."""
    stages = [answer.query.of]
    while stages[0].inputs:
        stages.insert(0, stages[0].inputs[0])
    return [
        (_stage(answer, part), len(answer.evaluation.known[part].rows), str(part))
        for part in stages
    ]


def _stage(answer: Answer, part: Part) -> str:
    if isinstance(part, Step):
        return STEP_LABELS[part.name, part.of.kind]
    if isinstance(part, Top):
        return f"Top {part.count:,} by {answer.wording.measures[part.measure]}"
    if isinstance(part, Combined):
        return f"{SIGNS[part.sign]} {answer.wording.of(part.right)}"
    words = answer.wording.of(part)
    return words if isinstance(part, Named) else words[0].upper() + words[1:]
