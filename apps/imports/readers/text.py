"""A file's bytes as a stream of text, with "\\n" line ends, plain spaces and no NUL or BOM."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from charset_normalizer import from_bytes

from apps.imports.readers.errors import UnreadableFile

BLOCK_BYTES = 1 << 18
OPENING_CHARACTERS = 1 << 24  # room for two API pages, each on one line
LONGEST_PIECE = 1 << 27

# With our preference; the detector breaks ties.
# Other code pages are left out: a few accented names in English text cannot tell them from the
# Western one, and a wrong guess would garble names without a word.
ENCODINGS = {"utf_8": 0, "utf_16": 1, "cp1252": 2, "utf_16_le": 3, "utf_16_be": 3}
# No Western text holds these: UTF-8 sequences, words in another alphabet, Polish letters.
_NOT_WESTERN = re.compile(
    rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|\xef\xbb\xbf|[\xc0-\xff]{5}|[a-z][\xb3\xb9][a-z\xe0-\xff]"
)
_UNDECODABLE = (
    "some of its characters are damaged, cut short or in an encoding that is not read; "
    "export the file again or save it as UTF-8"
)


class Text:
    """Read once, through either `pieces` or `lines`. `opening` is for telling the format."""

    def __init__(self, file: BinaryIO) -> None:
        self._rest = _decoded(file)
        blocks = []
        size = line_ends = 0
        for block in self._rest:
            blocks.append(block)
            size += len(block)
            line_ends += block.count("\n")
            if line_ends > 3 or size >= OPENING_CHARACTERS:
                break
        self.opening = "".join(blocks)

    def pieces(self, ending: str) -> Iterator[str]:
        """The whole text in large pieces, each but the last closing with `ending`."""
        pending: list[str] = []
        size = 0
        for block in chain([self.opening], self._rest):
            before, found, after = block.rpartition(ending)
            if found:
                yield "".join([*pending, before, found])
                pending, size = [], 0
            pending.append(after)
            size += len(after)
            if size > LONGEST_PIECE:
                raise UnreadableFile(
                    "one record runs on for over 100 MB, so the file is damaged; export it again"
                )
        yield "".join(pending)

    def lines(self) -> Iterator[tuple[int, str, bool]]:
        """Each line that is not blank: its number, its text, and whether a line end closes it."""
        number = 1
        for piece in self.pieces("\n"):
            *closed, unclosed = piece.split("\n")
            for line in closed:
                if line and not line.isspace():
                    yield number, line, True
                number += 1
            if unclosed.strip():
                yield number, unclosed, False


def _decoded(file: BinaryIO) -> Iterator[str]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    encoding = ""
    decoder = codecs.getincrementaldecoder("ascii")()
    try:
        for number, block in enumerate(_blocks(file)):
            # Plain ASCII fits every candidate, so the choice waits for a block that can decide it.
            if not encoding and (not block.isascii() or (number == 0 and b"\0" in block)):
                encoding = _encoding_of(block)
                if not encoding:
                    raise UnreadableFile(_UNDECODABLE)
                decoder = codecs.getincrementaldecoder(encoding)()
            if encoding == "cp1252" and _NOT_WESTERN.search(block):
                raise UnreadableFile(_UNDECODABLE)
            text = decoder.decode(block).replace("\ufeff", "").replace("\0", "")
            yield line_ends.decode(text.replace("\xa0", " "))
        yield line_ends.decode(decoder.decode(b"", final=True), final=True)
    except UnicodeError:
        raise UnreadableFile(_UNDECODABLE) from None


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    while block := file.read(BLOCK_BYTES):
        # The detector would take half a character at the end for another encoding.
        while not block[-2:].isascii() and len(block) < 2 * BLOCK_BYTES and (more := file.read(64)):
            block += more
        yield block


def _encoding_of(block: bytes) -> str:
    matches = from_bytes(
        block,
        cp_isolation=list(ENCODINGS),
        threshold=3,  # only to rule out UTF-16 read bytewise, whose NULs score 4
        preemptive_behaviour=False,
        enable_fallback=False,
    )
    possible = [name for match in matches for name in match.could_be_from_charset]
    return min(possible, key=ENCODINGS.__getitem__, default="")
