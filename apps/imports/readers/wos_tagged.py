"""Web of Science plain text: FN and VR, records from PT to ER, then EF."""

import re
from collections.abc import Iterator

from apps.imports.readers import wos_record
from apps.imports.readers.errors import cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.text import Text
from apps.imports.records import Record, Rejection

_START = "\nPT "
_OPENING = re.compile(r"^(?:FN .*\s+VR \d|PT [A-Z] *\n+[A-Z][A-Z0-9] )", re.MULTILINE)
_END_OF_RECORD = re.compile(r"\nER[ \t]*(?=\n|\Z)")
_END_OF_FILE = re.compile(r"\nEF[ \t\x1a]*(?=\n|\Z)")
_TAG = re.compile(r"\n([A-Z][A-Z0-9])(?:[ \t]|(?=\n|\Z))")
_WRAP = re.compile(r"\n(?<!\.\n)(?!\[)")
_RECORD_LINE = re.compile(r"\n(?:AU|AF|TI|SO|PY|UT) ")


def recognises(opening: str) -> bool:
    return bool(_OPENING.search(opening, 0, 4096))


def items(text: Text) -> Iterator[Item]:
    sections = _sections(text)
    line, section = next(sections)
    found = list(_records_without_start(section, line))
    # A section's items wait for the next one, since a flaw in the last means the file is cut short.
    for line, section in sections:
        yield from found
        found = list(_section_items(section, line))
    ending = _END_OF_RECORD.split(section)[-1]
    if not _END_OF_FILE.search(ending) or "\nVR " in _END_OF_FILE.split(ending)[-1]:
        raise cut_short("its closing EF line is missing")
    yield from found


def _sections(text: Text) -> Iterator[tuple[int, str]]:
    """The text before the first PT, then what follows each PT, with the line where it starts."""
    line = 0
    opening = "\n"  # so that a PT on the first line is found like any other
    for piece in text.pieces(_START):
        for section in (opening + piece).removesuffix(_START).split(_START):
            yield line, section
            line += section.count("\n") + 1
        opening = ""


def _section_items(section: str, line: int) -> Iterator[Item]:
    parts = _TAG.split(section)
    tags, values = parts[1::2], parts[2::2]
    if "ER" not in tags:
        yield line, Rejection("the record has no closing ER line")
        return
    end = tags.index("ER")
    yield line, _record(tags[:end], values[:end])
    if end + 1 < len(tags):
        closed, *after = _END_OF_RECORD.split(section, maxsplit=1)
        yield from _records_without_start("".join(after), line + closed.count("\n") + 1)


def _records_without_start(text: str, line: int) -> Iterator[Item]:
    for part in _END_OF_RECORD.split(text):
        if first := _RECORD_LINE.search(part):
            start = line + part.count("\n", 0, first.end())
            yield start, Rejection("the record has no opening PT line")
        line += part.count("\n") + 1


def _record(tags: list[str], texts: list[str]) -> Record | Rejection:
    values = dict(zip(tags, texts, strict=True))
    if len(values) < len(tags):
        for tag in wos_record.TAGS:
            if tags.count(tag) > 1:
                return Rejection(f"the record has two {tag} fields, so two may have run together")
    return wos_record.build(
        values,
        short_names=_lines(values.get("AU", "")),
        full_names=_lines(values.get("AF", "")),
        addresses=_addresses(values.get("C1", "")),
    )


def _lines(value: str) -> list[str]:
    return list(filter(None, map(str.strip, value.split("\n"))))


def _addresses(value: str) -> list[str]:
    """One a line, except in the databases that wrap them. There only the full stop ends one."""
    lines = _lines(value)
    if len(lines) < 2 or not lines[-1].endswith("."):
        return lines
    return _WRAP.sub(" ", "\n".join(lines)).split("\n")


FORMAT = Format("Web of Science text", recognises, items)
