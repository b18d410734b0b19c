"""A topic: the words, keywords and venues that select a micro scholar network."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import Any

from apps.corpus.index.words import fold
from apps.science.errors import Refusal

LONGEST_TOPIC = 400
MOST_TERMS = 16
SHORTEST_PREFIX = 3
QUOTES = '"“”„'
OPERATORS = ("and", "or", "not")

# Without quotes, a keyword or a venue runs to the end of its brackets or to the next one, since
# names hold "and".
GRAMMAR = r"""
    either: all (_OR all)*
    all: _part (_AND? _part)*
    _part: negation | "(" either ")" | term
    negation: (_NOT | _MINUS) _part
    term: NAMED | QUOTED | WORD
    NAMED.3: /(keyword|venue):\s*/i (QUOTED | BARE_NAME NAME_ENDS)
    BARE_NAME: /(?!["\s])([^()]|\([^()]*\))+?/
    NAME_ENDS: /(?=\s+((or|and|not)\s+)*[-(]*(keyword|venue):|\)|$)/i
    QUOTED: /"[^"]*"/
    WORD: /(?!(keyword|venue):)[^\s"()]+/i
    _OR.2: /or(?![^\s"()])/i
    _AND.2: /and(?![^\s"()])/i
    _NOT.2: /not(?![^\s"()])/i
    _MINUS.2: /-(?=[^\s)-])/
    %ignore " "
"""


class Match(Enum):
    """How a term is compared. The value is how it is written."""

    WORD = "{}"  # singular or plural
    PHRASE = '"{}"'  # its last word singular or plural, unless it is the only one
    PREFIX = '"{}*"'
    KEYWORD = 'keyword:"{}"'
    VENUE = 'venue:"{}"'


@dataclass(frozen=True)
class Term:
    match: Match
    words: str  # folded

    def __str__(self) -> str:
        return self.match.value.format(self.words)


@dataclass(frozen=True)
class Not:
    part: "Condition"

    def __str__(self) -> str:
        return f"-{self.part}"


@dataclass(frozen=True)
class Joined:
    needs_all: bool
    parts: frozenset["Condition"]

    def __str__(self) -> str:
        return f"({(' ' if self.needs_all else ' OR ').join(sorted(map(str, self.parts)))})"


Condition = Term | Not | Joined


@dataclass(frozen=True)
class Topic:
    """Equal topics are those that differ only in case, accents, punctuation or order."""

    condition: Condition
    text: str = field(compare=False)  # as it was typed, for pages and links

    def __str__(self) -> str:
        return self.text

    @property
    def key(self) -> str:
        """The one way of writing it that equal topics share."""
        return str(self.condition)

    @property
    def terms(self) -> list[Term]:
        return sorted(_terms(self.condition), key=str)

    @property
    def in_sentence(self) -> str:
        """What follows "papers": "about “malaria”", "with the keyword “bed nets”"."""
        named = {Match.KEYWORD: "with the keyword", Match.VENUE: "in the venue"}
        if isinstance(self.condition, Term) and self.condition.match in named:
            name = self.text.partition(":")[2].strip(f" {QUOTES}")
            return f"{named[self.condition.match]} “{name}”"
        is_one = isinstance(self.condition, Term)
        return f"about “{self.text.strip(QUOTES) if is_one else self.text}”"


def named_topic(match: Match, name: str) -> str:
    """How to type the topic of one keyword or venue: without quotes, where that reads the same."""
    name = " ".join(re.sub(f"[{QUOTES}]", " ", name).split())
    is_plain = not re.search("(keyword|venue):|[()]", name, re.IGNORECASE)
    return (match.value.replace('"', "") if is_plain else match.value).format(name)


def read_topic(text: str) -> Topic:
    """A topic as a user gives it. Raises Refusal, with the reason."""
    if len(text) > LONGEST_TOPIC:
        raise Refusal(f"A topic has at most {LONGEST_TOPIC} characters.")
    topic = parse_topic(text)
    if len(topic.terms) > MOST_TERMS:
        raise Refusal(f"A topic has at most {MOST_TERMS} words, phrases, keywords and venues.")
    return topic


def parse_topic(text: str) -> Topic:
    """Without the limits, for a `key` or a text that was stored."""
    from lark import UnexpectedInput

    text = " ".join(text.split())
    plain = re.sub(f"[{QUOTES}]", '"', text)
    if plain.count('"') % 2:
        raise Refusal("A quotation mark in the topic is not closed.")
    try:
        condition = _parser().parse(plain)
    except UnexpectedInput:
        if plain.count("(") != plain.count(")"):
            raise Refusal("The topic's brackets do not pair up.") from None
        raise Refusal(
            "The topic is incomplete: AND and OR need words on both sides, and brackets, NOT, "
            "keyword: and venue: need words after them."
        ) from None
    if condition is None:
        raise Refusal("A topic needs a letter or a digit.")
    return Topic(condition, text)


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(GRAMMAR, start="either", parser="lalr", lexer="basic", transformer=_Builder())


class _Builder:
    """A method for each rule of the grammar. None stands for mere punctuation."""

    def either(self, parts: list[Condition | None]) -> Condition | None:
        return _joined(parts, needs_all=False)

    def all(self, parts: list[Condition | None]) -> Condition | None:
        return _joined(parts, needs_all=True)

    def negation(self, parts: list[Condition | None]) -> Condition | None:
        (part,) = parts
        return part.part if isinstance(part, Not) else part and Not(part)

    def term(self, tokens: list[Any]) -> Term | None:
        (token,) = tokens
        if token.type == "NAMED":
            kind, _, name = token.partition(":")
            if not fold(name):
                raise Refusal(f"Give a name after {kind}:.")
            return Term(Match.VENUE if fold(kind) == "venue" else Match.KEYWORD, fold(name))
        words, bare = fold(token), token.strip('" ,;')
        if "*" in bare:
            if "*" in bare[:-1] or len(words) < SHORTEST_PREFIX:
                raise Refusal(f"A * stands at the end, after {SHORTEST_PREFIX} or more letters.")
            return Term(Match.PREFIX, words)
        is_phrase = token.type == "QUOTED" or " " in words or words in OPERATORS
        return Term(Match.PHRASE if is_phrase else Match.WORD, words) if words else None


def _joined(given: list[Condition | None], *, needs_all: bool) -> Condition | None:
    parts: set[Condition] = set()
    for part in filter(None, given):
        parts |= part.parts if isinstance(part, Joined) and part.needs_all == needs_all else {part}
    return Joined(needs_all, frozenset(parts)) if len(parts) > 1 else next(iter(parts), None)


def _terms(condition: Condition) -> Iterator[Term]:
    if isinstance(condition, Term):
        yield condition
    else:
        for part in [condition.part] if isinstance(condition, Not) else condition.parts:
            yield from _terms(part)
