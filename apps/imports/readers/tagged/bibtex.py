"""BibTeX: entries that start with @, and the @string abbreviations that they use."""

import logging
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from apps.imports.readers.errors import UnreadableFile, cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.json_text import DEEPEST, TOO_DEEP
from apps.imports.readers.tagged import bibtex_record, latex, scopus, wos
from apps.imports.readers.tagged.tags import Tags
from apps.imports.readers.text import Text
from apps.imports.records import Record, Rejection

if TYPE_CHECKING:
    from bibtexparser.model import Block, Entry

LONGEST_ABBREVIATION = 1_000  # or each could double the one before it, and fill the memory

_OPENING = re.compile(
    r"^[ \t]*@(?:(?i:string|preamble|comment) ?\{|\w+[ \t]*[{(][^,{}=]{0,300},\s*[\w-]+\s*=)",
    re.MULTILINE,
)
_BRACE = re.compile(r"(?<!\\)[{}]")
_MARK = re.compile(r'(?<!\\)[{}"#=]')
_UNFINISHED_START = re.compile(r"(?:^|\n)@\w*\Z")
_LOST_START = re.compile(r"^[ \t]*title[ \t]*=", re.IGNORECASE | re.MULTILINE)

# Each of its warnings becomes a rejection, which the user sees.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def recognises(opening: str) -> bool:
    return bool(_OPENING.search(opening, 0, 16384))


def items(text: Text) -> Iterator[Item]:
    from bibtexparser import model

    abbreviations: dict[str, str] = {}
    exported_on = None
    follows_broken = False
    for line, block in _blocks(text):
        if isinstance(block, model.Entry):
            record = _record(block, abbreviations)
            if isinstance(record, Record) and record.database == "scopus":
                record.exported_on = record.exported_on or exported_on
            yield line, record
        elif isinstance(block, model.String):
            value = _value(block.value, abbreviations)
            if len(value) > LONGEST_ABBREVIATION:
                raise UnreadableFile(
                    f"the @string on line {line:,} is over {LONGEST_ABBREVIATION:,} characters "
                    "long; write its text in the entries that use it"
                )
            abbreviations[block.key.lower()] = value
        elif isinstance(block, model.ParsingFailedBlock):
            yield line, Rejection("the entry has an unpaired brace or quote, or lacks a comma")
        elif isinstance(block, model.ImplicitComment):
            exported_on = scopus.export_date(block.comment) or exported_on
            if not follows_broken and _LOST_START.search(block.comment):
                yield line, Rejection("these fields are outside any entry; check its @ and braces")
        follows_broken = isinstance(block, model.ParsingFailedBlock)


def _blocks(text: Text) -> Iterator[tuple[int, "Block"]]:
    """Each block with its line. The library takes a string, so it gets whole entries in batches."""
    from bibtexparser.model import ParsingFailedBlock
    from bibtexparser.splitter import Splitter

    line = 1
    opening = ""
    for piece in text.pieces("\n@"):
        is_last = not piece.endswith("\n@")
        source = opening + (piece if is_last else piece[:-1])
        if is_last and _UNFINISHED_START.search(source[-40:]):
            raise cut_short("it stops at the start of an entry")
        for block in Splitter(source).split().blocks:
            start = line + (block.start_line or 0)
            # A key or a field that repeats is no fault in an export.
            while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block
            is_open = isinstance(block, ParsingFailedBlock) and source.endswith(block.raw or "")
            if is_last and is_open:
                raise cut_short(f"the entry on line {start:,} is never closed")
            yield start, block
        line += source.count("\n")
        opening = "@"


def _record(entry: "Entry", abbreviations: dict[str, str]) -> Record | Rejection:
    tags = Tags()
    for field in entry.fields:
        if field.value.count("{") > DEEPEST and _depth(field.value) > DEEPEST:
            return Rejection(f"the entry {TOO_DEEP}")
        if "=" in field.value and "=" in (mark[0] for mark in _outer_marks(field.value)):
            return Rejection("one field runs into the next; check the entry's commas and braces")
        name = field.key.rpartition("\n")[2].strip().lower()  # a comment may come before it
        tags.setdefault(name, []).append(_value(field.value, abbreviations).split("\n"))
    if "unique-id" not in tags and wos.is_id(entry.key):
        tags["unique-id"] = [[entry.key]]
    if wos.is_id(latex.unescaped(tags.first("unique-id"))):
        return wos.from_bibtex(tags)
    try:
        return bibtex_record.build(entry.entry_type.lower(), tags)
    except latex.UnreadableLatex:
        return Rejection("the entry has a LaTeX command that cannot be read")


def _depth(value: str) -> int:
    return max(
        accumulate((1 if brace == "{" else -1 for brace in _BRACE.findall(value)), initial=0)
    )


def _value(written: str, abbreviations: dict[str, str]) -> str:
    """Without its braces or quotes, with abbreviations spelt out and parts joined at each #."""
    joins = [mark.start() for mark in _outer_marks(written)] if "#" in written else []
    parts = [written[start + 1 : end] for start, end in pairwise([-1, *joins, len(written)])]
    values = [
        part[1:-1]
        if part[:1] + part[-1:] in ("{}", '""')
        else abbreviations.get(part.lower(), part)
        for part in map(str.strip, parts)
    ]
    return "".join(values)


def _outer_marks(written: str) -> Iterator[re.Match[str]]:
    """Each # and = that stands outside braces and quotes."""
    depth = 0
    quoted = False
    for mark in _MARK.finditer(written):
        if mark[0] in "{}":
            depth += 1 if mark[0] == "{" else -1
        elif not depth and mark[0] == '"':
            quoted = not quoted
        elif not depth and not quoted:
            yield mark


FORMAT = Format("BibTeX", recognises, items)
