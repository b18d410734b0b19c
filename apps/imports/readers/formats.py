"""What a format's module gives the registry."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from apps.imports.readers.text import Text
from apps.imports.records import JournalRank, Record, Rejection

Content = Record | JournalRank | Rejection
Item = tuple[int, Content]
Unit = Literal["line", "record"]


@dataclass(frozen=True)
class Format:
    label: str
    recognises: Callable[[str], bool]  # given the text's opening
    items: Callable[[Text], Iterator[Item]]
    unit: Unit = "line"
