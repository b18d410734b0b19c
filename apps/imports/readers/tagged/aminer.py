"""AMiner's citation files: blocks of lines that start with #, in three variants."""

import re
from collections.abc import Iterator
from functools import lru_cache

from apps.imports.readers import fields, free_addresses
from apps.imports.readers.errors import cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.names import Name, given_first
from apps.imports.readers.tagged.byline import Byline, is_person
from apps.imports.readers.text import Text
from apps.imports.records import Mention, Record, Reference, Rejection

_OPENING = re.compile(r"^#(?:\*|index).*\n\s*#(?:[*@]|t ?\d|year)", re.MULTILINE)
# The long tags come first, or #conf and #citation would be read as #c.
_TAG = re.compile(r"#(index|year|conf|citation|arnetid|[*@otc!])")
_HOMONYM_NUMBER = re.compile(r" \d{4}$")


def recognises(opening: str) -> bool:
    return bool(_OPENING.search(opening, 0, 4096))


def items(text: Text) -> Iterator[Item]:
    start = previous = 0
    values: dict[str, str] = {}
    cited: list[str] = []
    usual: set[str] | None = None  # the tags that every record so far has had
    tag, line, closed = "", "", True
    for number, line, closed in text.lines():  # noqa: B007 - the last is looked at below
        if line.startswith("#%"):
            tag = "%"
            cited.append(line[2:])
        elif found := _TAG.match(line):
            tag = found[1]
            after_gap = number > previous + 1 and tag in ("*", "index") and "index" in values
            if tag in values or (after_gap and len(values) > 1):
                yield start, _record(values, cited)
                usual = set(values) if usual is None else usual.intersection(values)
                values, cited = {}, []
            if not values:
                start = number
            values[tag] = line[found.end() :]
        elif tag in ("*", "!") and number == previous + 1 and not line.startswith("#"):
            values[tag] += f" {line}"
        previous = number
    # Nothing closes a record, so only a last one that is unlike the rest shows a cut.
    if usual is not None:
        missing = usual.difference(values)
        stops_early = missing or tag in ("%", "index") or (tag == "!" and line[-1].isalnum())
        if "index" in missing or (stops_early and not closed):
            raise cut_short(f"the record on line {start:,} is unfinished")
    yield start, _record(values, cited)


def _record(values: dict[str, str], cited: list[str]) -> Record | Rejection:
    title = fields.without_markup(values.get("*", "")).removesuffix(".")
    written = values.get("@", "")
    if "&" in written:  # an entity ends in a semicolon
        written = fields.without_markup(written)
    names = list(map(_name, written.split(";" if ";" in written else ",")))
    record = Record(
        database="aminer",
        source_id=fields.tidy(values.get("index", "")),
        title=title,
        year=fields.year(values.get("t") or values.get("year", "")),
        venue=fields.without_markup(values.get("c") or values.get("conf", "")),
        abstract=fields.without_markup(values.get("!", "")),
        times_cited=fields.count(values["citation"]) if "citation" in values else None,
        retracted=fields.is_retracted(title, ()),
        mentions=tuple([Mention(*name) for name in names if name]),
        references=tuple(map(Reference, fields.distinct(map(fields.tidy, cited)))),
    )
    if "o" in values:
        _add_addresses(record, names, fields.without_markup(values["o"]).split(";"))
    return fields.identifiable(record)


@lru_cache(maxsize=1 << 16)
def _name(written: str) -> Name | None:
    name = given_first(_HOMONYM_NUMBER.sub("", written.strip()))
    return name if is_person(name) and name not in (("Jr.", ""), ("Sr.", "")) else None


def _add_addresses(record: Record, names: list[Name | None], texts: list[str]) -> None:
    """One for each author, in order, with a dash where it is unknown."""
    byline = Byline()
    byline.mentions = list(record.mentions)
    addresses = [free_addresses.address(text.strip(" -")) for text in texts]
    if len(addresses) == len(names):
        mentions = iter(record.mentions)
        for name, address in zip(names, addresses, strict=True):
            byline.add([address], next(mentions) if name else None)
    else:
        byline.add_for_all(addresses)
    record.addresses = byline.addresses


FORMAT = Format("AMiner", recognises, items)
