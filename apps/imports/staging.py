"""What passes from reading an export to storing it: a stream of batches, then a report."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from os import SEEK_END
from typing import IO, BinaryIO

from msgspec import Struct, field, msgpack

from apps.corpus.bulk import batches
from apps.imports.readers import VERSION, read
from apps.imports.readers.errors import UnreadableFile
from apps.imports.records import Record, Rejection
from apps.imports.resolve.places import country_at
from apps.regions.addresses import ending_of

BATCH = 2000
LENGTH_BYTES = 8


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
    unknown_endings: dict[str, int] = field(default_factory=Counter)


def stage(
    file: BinaryIO, report: Report, output: IO[bytes], still_wanted: Callable[[], None]
) -> None:
    """Write the export's records to `output`, and fill in the report."""
    reading = read(file)
    report.format, report.unit = reading.format, reading.unit
    encode = msgpack.Encoder().encode
    for items in batches(reading.items, BATCH):
        still_wanted()
        report.rejections += [(at, i.reason) for at, i in items if isinstance(i, Rejection)]
        records = [(place, item) for place, item in items if isinstance(item, Record)]
        for _, record in records:
            record.reader_version = VERSION
            _note(record, report)
        contents = [encode(record) for _, record in records]
        fingerprints = [hashlib.sha256(content).digest()[:16] for content in contents]
        encoded = encode(Batch([place for place, _ in records], fingerprints, contents))
        output.write(_length(len(encoded)) + encoded)
    if not report.records:
        place, reason = report.rejections[0]
        raise UnreadableFile(f"none of its records can be read ({report.unit} {place}: {reason})")


def _note(record: Record, report: Report) -> None:
    report.records += 1
    report.last_year = max(report.last_year, record.year or 0)
    report.databases.add(record.database)
    if record.exported_on:
        report.exported_on = max(record.exported_on, report.exported_on or date.min)
    for address in record.addresses:
        if address.text and not country_at(address, record.database):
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
