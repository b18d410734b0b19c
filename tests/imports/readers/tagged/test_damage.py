"""Damaged input ends in a refusal or a rejection, and e-mail addresses stay in their one field."""

import json
import random
import re

import msgspec
import pytest

from apps.imports.readers import UnreadableFile, fields
from apps.imports.records import Record
from tests.imports.readers.tagged.samples import ALL, first, items

DEBRIS = [
    *'{}"\\#@,;:=()[]$%&\n', "\n\n", " and ", "\nER  -\n", "\nTY  - ", "\n@misc{", "\n#index",
    "\nPMID- ", "\\frac", "\\begin{", "\\href", "9" * 5000, "²", "İ", "\x1c",
]  # fmt: skip
WORK = {"id": "https://openalex.org/W1", "title": 'Kites "[[" \\', "authorships": []}
PAGE = {"meta": {}, "results": [WORK]}


def damaged(text, chance):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 0, 1, 5, 60])
        text = text[:start] + chance.choice(["", *DEBRIS, text[start:end] * 2]) + text[end:]
    return text


@pytest.mark.parametrize("name", ALL)
def test_damage_raises_nothing_but_a_refusal(name):
    chance = random.Random(name)
    records = 0
    for _ in range(300):
        try:
            found = items(damaged(ALL[name] * 2, chance))
        except UnreadableFile:
            continue
        for line, item in found:
            assert line >= 1
            if isinstance(item, Record):
                records += 1
                assert all(p < len(item.addresses) for one in item.mentions for p in one.addresses)
    assert records > 100


@pytest.mark.parametrize("name", ALL)
def test_an_email_address_on_any_line_is_removed(name):
    text = ALL[name]
    for end in re.finditer(r'[}"]?,?\n', text):
        try:
            found = items(f"{text[: end.start()]} x@example.org{text[end.start() :]}")
        except UnreadableFile:
            continue
        for _, item in found:
            for mention in getattr(item, "mentions", ()):
                mention.email = ""
            assert not fields.EMAIL.search(msgspec.json.encode(item).decode())


@pytest.mark.parametrize("name", ALL)
def test_a_file_cut_short_is_refused(name):
    text = ALL[name]
    cut = text[: re.search(r"(?i)kites\b", text[30:]).start() + 32]
    with pytest.raises(UnreadableFile, match="cut short"):
        items(f"{text}\n{cut}")


def nested(levels):
    return json.dumps(WORK)[:-1] + f', "x": {"[" * (levels - 1)}{"]" * (levels - 1)}}}'


def test_json_nests_to_the_limit_and_no_further():
    assert first(nested(100)).title == WORK["title"]
    for levels in (101, 100_000):
        with pytest.raises(UnreadableFile, match="100 levels"):
            items(nested(levels))
    _, (line, rejection), _ = items("\n".join([nested(2), nested(101), nested(100)]))
    assert line == 2
    assert "100 levels" in rejection.reason


@pytest.mark.parametrize("values", [(PAGE, WORK), (WORK, PAGE), ([WORK], WORK), (PAGE, [WORK])])
def test_joined_json_of_different_kinds_is_refused(values):
    with pytest.raises(UnreadableFile, match="joins pages"):
        items("".join(json.dumps(value, indent=1) for value in values))


def test_openalex_gives_the_pubmed_id():
    work = WORK | {"ids": {"pmid": "https://pubmed.ncbi.nlm.nih.gov/123456"}}
    assert first(json.dumps(work)).pmid == "123456"


@pytest.mark.parametrize("name", ["SCOPUS_RIS", "MEDLINE"])
def test_a_lengthened_dash_still_marks_a_tag(name):
    assert first(ALL[name].replace("AD  -", "AD  \u2013")) == first(ALL[name])
