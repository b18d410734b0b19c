"""From a tree of calls to a query. It needs no corpus, so its refusals cost nothing."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

from lark import Token, Tree

from apps.follow.methods.errors import QueryError, Span, Suggestion, close_to
from apps.follow.methods.queries import (
    SCOPE,
    STEPS,
    WEIGHT,
    Combined,
    Form,
    Kind,
    Named,
    Part,
    Query,
    Step,
    Top,
    Within,
)
from apps.follow.methods.syntax import quoted, read, span_of, unquoted

Node: TypeAlias = Tree[Token] | Token
Measures = Mapping[Kind, Collection[str]]

DEEPEST = 10
MOST_PARTS = 50
MOST_DIGITS = 18  # as many as a database id has room for

SIGNS = {"AND": "&", "OR": "|", "EXCEPT": "-"}
PLACES = {f"{kind.plural}_in": kind for kind in Kind}
FORMS = (Form.SIZE, Form.VALUES, Form.WEIGHTS)
ARGUMENTS = {
    **{str(kind): ["id or name"] for kind in Kind},
    **{name: ["country, group or scope"] for name in PLACES},
    **{name: ["set"] for name in (*STEPS, "size", "weights")},
    "top": ["number", "set", "ranking"],
    "values": ["set", "ranking"],
}
OTHER_WORDS = {
    **{"author": "person", "people": "person", "followers": "fin", "followees": "fout"},
    **{"references": "fout", "mutual": "fr", "count": "size"},
}
CONVERSIONS = {Kind.PAPER: "authors", Kind.PERSON: "papers"}


def parse(text: str, measures: Measures) -> Query:
    """Raises QueryError at the first mistake. `measures` are the rankings of each kind."""
    tree = read(text)
    if isinstance(tree, Tree) and len(subtrees := list(tree.iter_subtrees())) > MOST_PARTS:
        problem = f"A query has at most {MOST_PARTS} parts, and this has {len(subtrees)}."
        raise QueryError(problem, span_of(tree))
    return _Checker(text, measures).query(_unbracketed(tree))


def _unbracketed(node: Node) -> Node:
    while isinstance(node, Tree) and node.data == "bracket":
        node = node.children[0]
    return node


def _is(node: Node, *types: str) -> bool:
    return isinstance(node, Token) and node.type in types


class _Checker:
    def __init__(self, text: str, measures: Measures) -> None:
        self.text, self.measures = text, measures

    def query(self, node: Node) -> Query:
        if isinstance(node, Tree) and node.data == "call":
            name, arguments = self._call(node)
            if name in FORMS:
                of = self._set(arguments[0], 2)
                if name == Form.WEIGHTS:
                    self._require_weights(of, of.span)
                measure = self._measure(arguments[1], of) if name == Form.VALUES else None
                return Query(of, Form(name), measure)
        of = self._set(node, 1)
        return Query(of, measure=of.measure if isinstance(of, Top) else None)

    def _set(self, node: Node, depth: int) -> Part:
        node = _unbracketed(node)
        span = span_of(node)
        if isinstance(node, Token):
            raise self._not_a_set(node)
        if node.data == "combination":
            return self._combined(node, depth)
        if depth > DEEPEST:
            raise QueryError(f"Functions can be nested {DEEPEST} deep at most.", span)
        name, arguments = self._call(node)
        if name in FORMS:
            raise QueryError(f"{name}(…) is not a set, so it must enclose the whole query.", span)
        if name in STEPS:
            return self._step(name, self._set(arguments[0], depth + 1), span)
        if name in PLACES:
            return Within(PLACES[name], span, self._place(arguments[0]))
        if name == "top":
            count, of = self._count(arguments[0]), self._set(arguments[1], depth + 1)
            return Top(of.kind, span, count, of, self._measure(arguments[2], of))
        return Named(Kind(name), span, self._key(arguments[0]))

    def _call(self, node: Tree[Token]) -> tuple[str, list[Node]]:
        word, *arguments = node.children
        name = str(word).lower()
        if name not in ARGUMENTS:
            meant = [Suggestion(OTHER_WORDS[name])] if name in OTHER_WORDS else []
            meant = meant or close_to(name, ARGUMENTS)
            known = "" if meant else f" The functions are {', '.join(ARGUMENTS)}."
            raise QueryError(f"There is no function {word}.{known}", span_of(word), meant)
        if len(arguments) != len(ARGUMENTS[name]):
            raise QueryError(f"Write it as {name}({', '.join(ARGUMENTS[name])}).", span_of(node))
        return name, arguments

    def _not_a_set(self, token: Token) -> QueryError:
        name = token.lower()
        if name in ARGUMENTS:
            problem = f"Write it as {name}({', '.join(ARGUMENTS[name])})."
            return QueryError(problem, span_of(token))
        key = quoted(token) if token.type == "WORD" else token
        offers = [Suggestion(f"{kind}({key})") for kind in Kind]
        return QueryError("Expected a set of papers or of people.", span_of(token), offers)

    def _step(self, name: str, of: Part, span: Span) -> Step:
        if of.kind not in STEPS[name]:
            (wanted,) = STEPS[name]
            problem = f"{name}(…) takes {wanted.plural}, and these are {of.kind.plural}."
            raise QueryError(problem, of.span, self._converted(of))
        return Step(STEPS[name][of.kind], span, name, of)

    def _combined(self, node: Tree[Token], depth: int) -> Combined:
        first, sign, second = node.children
        assert isinstance(sign, Token)
        left, right = self._set(first, depth), self._set(second, depth)
        if left.kind is not right.kind:
            problem = f"These are {right.kind.plural}, and cannot be mixed with {left.kind.plural}."
            raise QueryError(problem, right.span, self._converted(right))
        return Combined(left.kind, span_of(node), SIGNS[sign.type], left, right)

    def _converted(self, part: Part) -> list[Suggestion]:
        return [Suggestion(f"{CONVERSIONS[part.kind]}({self.text[slice(*part.span)]})")]

    def _key(self, node: Node) -> int | str:
        if _is(node, "TEXT") and (text := unquoted(str(node)).strip()):
            return text
        if _is(node, "NUMBER") and len(str(node)) <= MOST_DIGITS:
            return int(str(node))
        offers = [Suggestion(quoted(str(node)))] if _is(node, "WORD") else []
        raise QueryError(
            "Expected an id, or a name, title or DOI in quotes.", span_of(node), offers
        )

    def _place(self, node: Node) -> str | None:
        if _is(node, "WORD"):
            return None if str(node).lower() == SCOPE else str(node)
        if _is(node, "TEXT"):
            return unquoted(str(node)).strip()
        raise QueryError(f'Expected a country or group, such as "IN", or {SCOPE}.', span_of(node))

    def _count(self, node: Node) -> int:
        if not _is(node, "NUMBER") or len(str(node)) > MOST_DIGITS or not int(str(node)):
            raise QueryError("Expected how many to keep: 1 or more.", span_of(node))
        return int(str(node))

    def _measure(self, node: Node, of: Part) -> str:
        name = str(node).lower().strip("\"'") if isinstance(node, Token) else ""
        known = [*self.measures[of.kind], WEIGHT]
        if name not in known:
            problem = f"Expected a ranking of {of.kind.plural}: {', '.join(known)}."
            raise QueryError(problem, span_of(node), close_to(name, known))
        if name == WEIGHT:
            self._require_weights(of, span_of(node))
        return name

    def _require_weights(self, of: Part, span: Span) -> None:
        if not of.has_weights:
            raise QueryError("Only a set that a step such as fin(…) reached has weights.", span)
