"""The exports inside an uploaded file, which may be a zip, gzipped, or the export itself."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath
from typing import IO, BinaryIO, cast

from apps.imports import limits
from apps.imports.readers.errors import UnreadableFile

ZIP, EMPTY_ZIP, GZIP = b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b"
# Spreadsheets and documents are zips too, and these members give them away.
DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype"}
DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError)


def is_clutter(path: str) -> bool:
    """Whether an operating system or an editor left this file in a folder."""
    parts = PurePosixPath(path).parts
    hidden = any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in parts)
    return hidden or (bool(parts) and parts[-1].lower() in ("thumbs.db", "desktop.ini"))


def zip_members(file: IO[bytes]) -> dict[int, str] | None:
    """The exports in a zip, by their place in it. None if the file is not a zip of files."""
    if not _starts_with(file, ZIP, EMPTY_ZIP):
        return None
    with _damage_reported(), zipfile.ZipFile(file) as archive:
        entries = archive.infolist()
    if any(entry.filename in DOCUMENT_MEMBERS for entry in entries):
        return None
    if any(entry.flag_bits & 1 for entry in entries):
        raise UnreadableFile("the zip has a password. Upload it without one")
    members = {
        place: entry.filename
        for place, entry in enumerate(entries)
        if not entry.is_dir() and not is_clutter(entry.filename)
    }
    if not members:
        raise UnreadableFile("the zip holds no files")
    if len(members) > limits.MOST_MEMBERS:
        raise UnreadableFile(f"the zip holds more than {limits.MOST_MEMBERS:,} files. Split it")
    packed = sum(entry.compress_size for entry in entries)
    if sum(entry.file_size for entry in entries) > limits.most_unpacked(packed):
        raise _too_large_unpacked()
    return members


@contextmanager
def open_export(file: IO[bytes], size: int, member: int | None) -> Iterator[BinaryIO]:
    most = limits.most_unpacked(size)
    with _damage_reported(), ExitStack() as opened:
        if member is not None:
            archive = opened.enter_context(zipfile.ZipFile(file))
            entry = archive.infolist()[member]
            file = opened.enter_context(archive.open(entry))
            # Its share of the zip's allowance, or many small gzips could each unpack to the limit.
            most = most * entry.compress_size // size
            if zip_members(file) is not None:
                raise UnreadableFile("it is a zip inside a zip. Unpack it first")
            file.seek(0)
        if _starts_with(file, GZIP):
            file = cast(IO[bytes], opened.enter_context(_BoundedGzip(file, most)))
        yield cast(BinaryIO, file)


class _BoundedGzip(gzip.GzipFile):
    """A zip declares its unpacked size and is held to it. A gzip stream has to be watched."""

    def __init__(self, file: IO[bytes], most: int) -> None:
        super().__init__(fileobj=file, mode="rb")
        self.most = most

    def read(self, size: int | None = -1) -> bytes:
        room = self.most + 1 - self.tell()
        data = super().read(room if size is None or size < 0 else min(size, room))
        if self.tell() > self.most:
            raise _too_large_unpacked()
        return data


def _too_large_unpacked() -> UnreadableFile:
    return UnreadableFile(
        f"it unpacks to over {limits.GREATEST_PACKING} times its size or over "
        f"{limits.LARGEST_UNPACKED // limits.GIGABYTE} GB, which no real export does"
    )


def _starts_with(file: IO[bytes], *marks: bytes) -> bool:
    start = file.read(4)
    file.seek(0)
    return start.startswith(marks)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        raise UnreadableFile("the archive is damaged or cut short. Download it again") from None
    except NotImplementedError:
        raise UnreadableFile("the zip uses a rare kind of compression. Zip it again") from None
