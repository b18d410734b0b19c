"""What holds for a file of any format: encodings, line ends and damage."""

import json
import random

import msgspec
import pytest

from apps.imports.readers import UnreadableFile, text
from apps.imports.records import Record
from tests.imports.readers.samples import PAPER, WORK, items, json_lines, page, records, tab, tagged

samples = pytest.mark.parametrize(
    "sample",
    [
        tagged(PAPER, PAPER),
        tab(PAPER, PAPER),
        json_lines(WORK, page(WORK), WORK),
        json.dumps(page(WORK, WORK), indent=1, ensure_ascii=False),
    ],
    ids=["tagged", "tab", "lines", "document"],
)
FILLER = [{"TI": "Kites " * 200}] * (2 * text.BLOCK_BYTES // 1200)


@samples
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(sample, encoding):
    assert items(sample.encode(encoding)) == items(sample)


@samples
def test_mixed_line_ends(sample):
    ends = ["\r", "\r\n", "\n"]
    mixed = "".join(line + ends[number % 3] for number, line in enumerate(sample.split("\n")))
    assert items(mixed) == items(sample)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("title", ["Muñoz", "Sørensen’s “kite”", "±5 °C"])
def test_the_first_accent_may_come_late(encoding, title):
    assert records(tagged(*FILLER, {"TI": title}).encode(encoding))[-1].title == title


@pytest.mark.parametrize("shift", range(3))
def test_a_character_may_straddle_two_blocks(shift):
    title = "a" * (text.BLOCK_BYTES - 100 + shift) + "风筝" * 50
    assert records(tagged({"TI": title}))[0].title == title


@pytest.mark.parametrize(
    "content",
    [
        tagged({"TI": "Malmö"}).encode() + tagged(*FILLER, {"TI": "Malmö"}).encode("cp1252"),
        tagged({"TI": "Malmö"}).encode("cp1252") + tagged(*FILLER, {"TI": "Malmö"}).encode(),
        tagged({"TI": "Malmö MARK"}).encode().replace(b"MARK", b"\xff"),
        tagged({"TI": "Воздушный змей"}).encode("cp1251"),
        tagged({"TI": "Białystok"}).encode("cp1250"),
    ],
    ids=["utf-8 then western", "western then utf-8", "bad byte", "cyrillic", "polish"],
)
def test_text_that_would_be_garbled_is_refused(content):
    with pytest.raises(UnreadableFile, match="save it as UTF-8"):
        items(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        ("\ufeff \n", "is empty"),
        (tagged(), "no records"),
        ("PT\tAU\tTI\tUT\n", "no records"),
        ("[]", "no records"),
        (json.dumps(page()), "no records"),
        ("Dear Ada,\nhere are the kites.\n", "not recognised"),
        ('{"name": "kite"}', "not recognised"),
        (b"%PDF-1.7\n\x81\x8d\xff", "not recognised"),
    ],
)
def test_unusable_files_are_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        items(content)


def damaged(content, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content) + 1)
        junk = chance.choice(
            [b"", chance.randbytes(2), bytes(chance.choices(b'\0\n\t",;[]{}\\/@-.', k=2))]
        )
        length = chance.choice([0, 1, 1, 3, 10, 80, 80, len(content)])
        content = content[:start] + junk + content[start + length :]
    return content


@samples
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_damage_gives_storable_records_or_a_refusal(sample, encoding):
    chance = random.Random(1)
    survivors = []
    for _ in range(400):
        try:
            found = records(damaged(sample.encode(encoding), chance))
        except UnreadableFile:
            continue
        survivors += [record for record in found if isinstance(record, Record)]
    assert survivors
    for record in survivors:
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(record), type=Record) == record
        assert "\\x00" not in repr(record)
        assert all(
            max(one.addresses, default=-1) < len(record.addresses) for one in record.mentions
        )
