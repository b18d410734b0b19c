"""What passes from reading an export to storing it: a stream of batches, then a report."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from os import SEEK_END
from typing import IO, BinaryIO

from msgspec import Struct, field, msgpack

from apps.corpus.bulk import batches
from apps.imports.limits import excess_of
from apps.imports.readers import VERSION, read
from apps.imports.readers.errors import UnreadableFile
from apps.imports.records import JournalRank, Record, Rejection
from apps.imports.resolve.places import country_at
from apps.regions.addresses import ending_of

BATCH = 250
LENGTH_BYTES = 8
FEWEST_TO_SUSPECT = 20
CAPPED_BYLINES = "Some bylines hold exactly 100 authors, where OpenAlex's lists stop."
LOST_LETTERS = (
    "Some names hold “?”, so it was probably saved in a code page that lacks their letters. "
    "Withdraw it, and upload the original or a copy saved as UTF-8."
)


class Batch(Struct):
    places: list[int]
    fingerprints: list[bytes]
    contents: list[bytes]


class Report(Struct):
    name: str
    file: int
    member: int | None
    format: str = ""
    unit: str = ""
    problem: str = ""  # why the export as a whole cannot be read
    records: int = 0
    rejections: list[tuple[int, str]] = []
    databases: set[str] = set()
    exported_on: date | None = None
    last_year: int = 0
    warnings: set[str] = set()
    journals: list[JournalRank] = []
    unknown_endings: dict[str, int] = field(default_factory=Counter)


def stage(
    file: BinaryIO, report: Report, output: IO[bytes], still_wanted: Callable[[], None]
) -> None:
    """Write the export's records to `output`, and fill in the report."""
    reading = read(file)
    report.format, report.unit = reading.format, reading.unit
    encode = msgpack.Encoder().encode
    reference_counts: Counter[int] = Counter()
    for items in batches(reading.items, BATCH):
        still_wanted()
        batch = Batch([], [], [])
        for place, item in items:
            if isinstance(item, Rejection):
                report.rejections.append((place, item.reason))
            elif isinstance(item, JournalRank):
                report.journals.append(item)
            else:
                item.reader_version = VERSION
                content = encode(item)
                if excess := excess_of(item, len(content)):
                    report.rejections.append((place, excess))
                    continue
                _note(item, report)
                reference_counts[len(item.references)] += 1
                batch.places.append(place)
                batch.contents.append(content)
                batch.fingerprints.append(hashlib.sha256(content).digest()[:16])
        encoded = encode(batch)
        output.write(_length(len(encoded)) + encoded)
    if not report.records and not report.journals:
        place, reason = report.rejections[0]
        raise UnreadableFile(f"none of its records can be read ({report.unit} {place}: {reason})")
    report.warnings.update(_about_references(reference_counts))


def _about_references(lengths: Counter[int]) -> list[str]:
    if lengths.keys() == {0}:
        return ["It has no cited references."]
    usual, count = max(lengths.items(), key=lambda item: item[1] * bool(item[0]), default=(0, 0))
    if (
        count >= FEWEST_TO_SUSPECT
        and count > lengths.total() / 2
        and usual >= FEWEST_TO_SUSPECT / 2
    ):
        return [
            f"Most of its reference lists hold exactly {usual}, so they were probably cut short."
        ]
    return []


def _note(record: Record, report: Report) -> None:
    report.records += 1
    report.last_year = max(report.last_year, record.year or 0)
    report.databases.add(record.database)
    if record.database == "openalex" and len(record.mentions) == 100:
        report.warnings.add(CAPPED_BYLINES)
    if any("?" in mention.family or "?" in mention.given for mention in record.mentions):
        report.warnings.add(LOST_LETTERS)
    if record.exported_on:
        report.exported_on = max(record.exported_on, report.exported_on or date.min)
    placed = {place for each in record.mentions if each.countries for place in each.addresses}
    for place, address in enumerate(record.addresses):
        if address.text and place not in placed and not country_at(address, record.database):
            report.unknown_endings[ending_of(address.text)] += 1


def finish(output: IO[bytes], report: Report) -> None:
    """End the batches, and put the report where it can be read without them."""
    encoded = msgpack.encode(report)
    output.write(_length(0) + encoded + _length(len(encoded)))


def batches_of(staged: IO[bytes]) -> Iterator[Batch]:
    while length := int.from_bytes(staged.read(LENGTH_BYTES)):
        yield msgpack.decode(staged.read(length), type=Batch)


def report_of(staged: IO[bytes]) -> Report:
    staged.seek(-LENGTH_BYTES, SEEK_END)
    length = int.from_bytes(staged.read())
    staged.seek(-LENGTH_BYTES - length, SEEK_END)
    return msgpack.decode(staged.read(length), type=Report)


def _length(size: int) -> bytes:
    return size.to_bytes(LENGTH_BYTES)
