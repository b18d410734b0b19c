"""A question's answer, for the page, the API and the command alike."""

from dataclasses import dataclass, field, replace

import numpy as np

from apps.corpus.scope import Scope
from apps.follow import names, scores
from apps.follow.methods.checking import parse
from apps.follow.methods.evaluation import Evaluation
from apps.follow.methods.network import Network
from apps.follow.methods.queries import WEIGHT, Form, Kind, Named, Part, Query, Top, Within
from apps.follow.methods.wording import Wording
from apps.follow.networks import network_of
from apps.runs.parameters import setting
from apps.science.arrays import Floats, Ints
from apps.ui.links import link
from apps.ui.words import counted

MEASURE_WORDS = {WEIGHT: "weight"} | {
    key: measure.in_sentence for each in scores.MEASURES.values() for key, measure in each.items()
}


@dataclass(frozen=True)
class FollowSettings:
    query: str = setting(
        "",
        "Query",
        'Such as fin(person("Ana Abara")) & people_in("SAARC").',
        trim_whitespace=False,  # a mistake's position is counted in the text as it was sent
    )
    self_citations: bool | None = setting(
        None,
        "Count self-citations",
        "Citations between papers that share an author. Unless told, they count between papers "
        "and not between people.",
    )


def read_query(text: str) -> Query:
    return parse(text, scores.MEASURES)


def question_link(scope: Scope, query: str, self_citations: bool | None = None) -> str:
    return link("follow", scope, query=query, self_citations=self_citations)


@dataclass
class _Facts:
    """Looks up what a query names, and keeps the words for it."""

    scope: Scope
    network: Network
    patient: bool
    words: dict[Part, str] = field(default_factory=dict)

    def rows(self, part: Named | Within) -> Ints:
        if isinstance(part, Named):
            row, self.words[part] = names.identify(self.scope, self.network, part)
            return np.array([row])
        codes, self.words[part] = names.place(self.scope, part)
        since = self.scope.since if part.place is None else None
        return np.flatnonzero(self.network.within(part.kind, codes, since))

    def scores(self, of: Part, measure: str, rows: Ints) -> Floats:
        if not len(rows):
            return np.empty(0)
        ranked = replace(self.scope, group=None, since=None)
        return scores.scores(ranked, self.network, of, measure, rows, patient=self.patient)


class Answer:
    """Raises QueryError for a query that is mistaken or too large."""

    def __init__(self, scope: Scope, asked: FollowSettings, *, patient: bool = False) -> None:
        self.scope, self.asked = scope, asked
        self.query = read_query(asked.query)
        self.kind, self.network = self.query.of.kind, network_of(scope)
        self._facts = _Facts(scope, self.network, patient)
        self.evaluation = Evaluation(self.network, self._facts, asked.self_citations)
        self.found = self.evaluation.of(self.query.of)
        self.size = len(self.found.rows)
        measure = self.query.measure
        self.values = self.evaluation.values(self.query.of, measure) if measure else None

    @property
    def wording(self) -> Wording:
        return Wording(self._facts.words, MEASURE_WORDS)

    def link_to(self, query: str) -> str:
        return question_link(self.scope, query, self.asked.self_citations)

    def leading(self, count: int | None) -> Ints:
        """The places in `found.rows` of the table's first rows, or of all."""
        return self.evaluation.order(self.found, self.values, count)

    @property
    def edge_count(self) -> int:
        return sum(len(edges.keys) for edges in self.found.edges.values())

    @property
    def sentence(self) -> str:
        scope, whole = self.scope, self.query.of
        opening = f"Up to {scope.until}, " if scope.until else ""
        is_listed = self.query.form is Form.MEMBERS and self.size
        if isinstance(whole, Named) and self.query.form is not Form.SIZE:
            count = int(self.network.counts(self.kind)[self.found.rows[0]])
            has = counted(count, "citation" if self.kind is Kind.PAPER else "paper")
            return f"{opening}{self.wording.of(whole)} has {has} in {scope.whole}."
        if is_listed and isinstance(whole, Top):
            (pk,) = self.network.ids(self.kind)[self.found.rows[self.leading(1)]].tolist()
            first = names.in_sentence(names.MODELS[self.kind].objects.get(pk=pk))
            top = self.wording.of(replace(whole, count=self.size))
            return f"{opening}{first} {'is' if self.size == 1 else 'heads'} {top}."
        members = self.wording.count(whole, self.size)
        if isinstance(whole, Within):
            members = members.removesuffix(f" in {scope.whole}")
        if self.query.form is Form.WEIGHTS and self.size:
            members += f", reached by {counted(self.edge_count, 'edge')}"
        return f"{opening}{scope.whole if opening else scope.whole.capitalize()} holds {members}."

    @property
    def unused_scope(self) -> str:
        """The group and the first year, in words, if they are set and the query names no place."""
        is_set = (self.scope.group or self.scope.since) and not isinstance(self.query.of, Named)
        is_unused = is_set and not any(isinstance(p, Within) for p in self.query.of.parts())
        return names.scope_in_words(self.scope) if is_unused else ""

    @property
    def cautions(self) -> list[str]:
        """Where a top could have been another."""
        tied = [
            f"In the top {top.count:,} by {MEASURE_WORDS[top.measure]}, the last is tied with "
            f"{number:,} left out."
            for top, number in self.evaluation.tied.items()
        ]
        return tied + [
            f"{number:,} with no rank by {MEASURE_WORDS[top.measure]} could not be in the top."
            for top, number in self.evaluation.unranked.items()
        ]

    @property
    def notes(self) -> list[str]:
        """What a reader of the rows alone could misread."""
        plural = self.kind.plural
        advice = f"To keep only the {plural} {self.unused_scope}, add & {plural}_in(scope)."
        return self.cautions + [advice] * bool(self.unused_scope)
