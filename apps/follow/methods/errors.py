"""A mistake in a query, and where it is."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from apps.science.errors import Refusal

CONTEXT = 30  # characters on either side of a mistake, in a message of one line


class Span(NamedTuple):
    start: int
    end: int


class Suggestion(NamedTuple):
    replacement: str  # for the text at fault
    name: str = ""  # of the paper or person that it stands for
    note: str = ""  # what tells them from their namesakes

    @property
    def label(self) -> str:
        return f"{self.name} ({self.note})" if self.name else ""

    def __str__(self) -> str:
        return f"{self.replacement} for {self.label}" if self.label else self.replacement


class QueryError(Refusal):
    def __init__(self, problem: str, span: Span, suggestions: Sequence[Suggestion] = ()) -> None:
        super().__init__(problem)
        self.problem, self.span, self.suggestions = problem, span, suggestions

    def pieces(self, query: str) -> tuple[str, str, str]:
        """The query before, at and after the mistake."""
        start, end = self.span
        return query[:start], query[start:end], query[end:]

    def corrected(self, query: str, suggestion: Suggestion) -> str:
        before, _, after = self.pieces(query)
        return before + suggestion.replacement + after

    def in_one_line(self, query: str) -> str:
        before, at, after = self.pieces(query)
        marked = f"{before[-CONTEXT:]}»{at[: 2 * CONTEXT]}«{after[:CONTEXT]}"
        offers = " or ".join(map(str, self.suggestions))
        advice = f" Did you mean {offers}?" if offers else ""
        line = f"At character {self.span.start + 1}, {marked}: {self.problem}{advice}"
        return " ".join(line.split())


def close_to(word: str, known: Collection[str]) -> list[Suggestion]:
    return [Suggestion(each) for each in get_close_matches(word.lower(), known, n=2)]
