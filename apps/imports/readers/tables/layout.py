"""What a kind of table says about itself: its header, its columns and how to read a row."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field

from apps.imports.readers.formats import Content
from apps.imports.readers.names import fold

Values = dict[str, str]  # by field, every one of the layout's present

LONGEST_HEADING = 80


def key(heading: str) -> str:
    """A column's name without case, accents, spaces or punctuation."""
    return "".join(fold(heading)) if len(heading) <= LONGEST_HEADING else ""


@dataclass(frozen=True, eq=False)
class Layout:
    label: str
    recognises: Callable[[Set[str]], bool]  # given the keys of a row's cells
    columns: Mapping[str, str]  # each field's names, the best first, divided by "|"
    build: Callable[[Values], Content]
    required: tuple[str, ...] = ("title", "year", "authors")
    # How some cells look when a row lines up with the header. "id" is checked in every row.
    shapes: Mapping[str, re.Pattern[str]] = field(default_factory=dict)
    short_rows: bool = True  # whether one that lines up so far may lack its last cells
    # Searched for in the header and the lines above it. The first group is the field's value.
    stated_above: Mapping[str, re.Pattern[str]] = field(default_factory=dict)
    # How the key starts of a column that may run on into cells which the header does not name.
    spills: str = ""
