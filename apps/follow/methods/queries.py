"""A checked query: a tree whose every part is a set of papers or a set of people."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from apps.follow.methods.errors import Span
from apps.follow.methods.syntax import quoted

WEIGHT = "weight"
SCOPE = "scope"


class Kind(StrEnum):
    PAPER = "paper"
    PERSON = "person"

    @property
    def plural(self) -> str:
        return "papers" if self is Kind.PAPER else "people"


# What each step gives, by what it is applied to.
SAME_KIND = {kind: kind for kind in Kind}
STEPS = {
    "fin": SAME_KIND,
    "fout": SAME_KIND,
    "fr": SAME_KIND,
    "coauthors": {Kind.PERSON: Kind.PERSON},
    "authors": {Kind.PAPER: Kind.PERSON},
    "papers": {Kind.PERSON: Kind.PAPER},
}


@dataclass(frozen=True)
class Part:
    """A set. `str` gives its text, and equal parts are equal wherever they stand in a query."""

    kind: Kind
    span: Span = field(compare=False)

    @property
    def inputs(self) -> tuple["Part", ...]:
        return ()

    @property
    def has_weights(self) -> bool:
        return any(each.has_weights for each in self.inputs)

    def parts(self) -> Iterator["Part"]:
        """Its inputs, theirs first, and then itself."""
        for each in self.inputs:
            yield from each.parts()
        yield self


@dataclass(frozen=True)
class Named(Part):
    key: int | str  # an id, or any text that identifies one

    def __str__(self) -> str:
        return f"{self.kind}({quoted(self.key) if isinstance(self.key, str) else self.key})"


@dataclass(frozen=True)
class Within(Part):
    place: str | None  # a country or a group; None for the scope's group and years

    def __str__(self) -> str:
        return f"{self.kind.plural}_in({SCOPE if self.place is None else quoted(self.place)})"


@dataclass(frozen=True)
class Step(Part):
    name: str
    of: Part

    @property
    def inputs(self) -> tuple[Part, ...]:
        return (self.of,)

    @property
    def has_weights(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"{self.name}({self.of})"


@dataclass(frozen=True)
class Combined(Part):
    sign: str  # &, | or -
    left: Part
    right: Part

    @property
    def inputs(self) -> tuple[Part, ...]:
        return (self.left, self.right)

    @property
    def has_weights(self) -> bool:
        return self.left.has_weights or (self.sign != "-" and self.right.has_weights)

    def __str__(self) -> str:
        is_chain = isinstance(self.left, Combined) and self.left.sign == self.sign
        return f"{self.left if is_chain else operand(self.left)} {self.sign} {operand(self.right)}"


@dataclass(frozen=True)
class Top(Part):
    count: int
    of: Part
    measure: str

    @property
    def inputs(self) -> tuple[Part, ...]:
        return (self.of,)

    def __str__(self) -> str:
        return f"top({self.count}, {self.of}, {self.measure})"


def operand(part: Part) -> str:
    return f"({part})" if isinstance(part, Combined) else str(part)


class Form(StrEnum):
    """What is asked about the set."""

    MEMBERS = "members"
    SIZE = "size"
    VALUES = "values"
    WEIGHTS = "weights"


@dataclass(frozen=True)
class Query:
    of: Part
    form: Form = Form.MEMBERS
    measure: str | None = None  # whose values the answer holds

    def __str__(self) -> str:
        if self.form is Form.VALUES:
            return f"values({self.of}, {self.measure})"
        return str(self.of) if self.form is Form.MEMBERS else f"{self.form}({self.of})"
