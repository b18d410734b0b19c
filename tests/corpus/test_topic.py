"""Reading a topic, and which papers it selects."""

import random

import numpy as np
import pytest

from apps.corpus.index.suggesting import similar_topic
from apps.corpus.index.words import fold, word_forms
from apps.corpus.scope import Scope
from apps.corpus.selection import scoped_snapshot
from apps.corpus.topic import parse_topic, read_topic
from apps.science.errors import Refusal
from tests.exports import ANA, ingest, paper, record, wos

PAPERS = wos(
    record(1, ANA, TI="Bed nets against malaria", DE="Bed nets; Health and safety"),
    record(2, ANA, TI="Nets for a river bed", AB="Malarial fevers in Côte d'Ivoire.", year=2018),
    record(3, ANA, TI="Sjögren's syndrome and AIDS", ID="BED-NETS", SO="Médecine & Santé"),
    record(4, ANA, TI="Food aid on the sea bed", AB="Nets, and a study of viruses.", DE="nets"),
    record(5, ANA, TI="Малярия и 疟疾研究"),
)


def selected(corpus, text):
    papers = Scope(corpus, about=read_topic(text)).publications()
    return sorted(int(each.doi.removeprefix("10.5555/")) for each in papers)


def test_each_form_of_topic_selects_its_papers(corpus):
    ingest(corpus, PAPERS)
    expected = {
        "MALARIA": [1],
        "malari*": [1, 2],
        "bed net": [1, 2, 3, 4],
        '"bed net"': [1, 3],  # not from the end of a title into the abstract
        "“Bed-Nets”": [1, 3],
        "cote ivoire": [2],
        "SJOGREN": [3],
        "studies virus": [4],
        "aids": [3],
        "fever": [2],
        '"fever"': [],
        "malaria OR fever": [1, 2],
        "net -malaria": [2, 3, 4],
        "net and not (malaria or food)": [2, 3],
        "river bed OR food": [2, 4],
        "NOT bed": [5],
        "keyword:bed nets": [1, 3],
        "keyword:NETS": [4],
        "keyword:bed": [],
        "keyword:Health and safety": [1],
        "keyword:nets OR keyword:health and safety": [1, 4],
        'keyword:"bed nets" -malaria': [3],
        "venue:medecine & sante": [3],
        "bed -venue:River Letters": [3],
        "малярия": [5],
        "疟疾": [5],
        "疾疟": [],
        "malria": [],
        "100% _ed'; --": [],
    }
    assert {text: selected(corpus, text) for text in expected} == expected


def test_random_conditions_agree_with_sets(corpus):
    draw, words = random.Random(0), ["silt", "flood", "delta", "reed", "otter"]
    has = {number: draw.sample(words, draw.randint(1, 4)) for number in range(1, 25)}
    ingest(corpus, wos(*(record(n, ANA, TI=f"{' '.join(own)} {n}") for n, own in has.items())))

    def condition(depth):
        if not depth:
            word = draw.choice(words)
            return word, {number for number, own in has.items() if word in own}
        (a, left), (b, right) = condition(depth - 1), condition(draw.randrange(depth))
        return draw.choice(
            [
                (f"({a} {b})", left & right),
                (f"({a} OR {b})", left | right),
                (f"({a} NOT {b})", left - right),
                (f"-{a}", has.keys() - left) if a[0] != "-" else (f"NOT {a}", has.keys() - left),
            ]
        )

    for text, expected in (condition(3) for _ in range(60)):
        topic = read_topic(text)
        assert selected(corpus, text) == sorted(expected), text
        assert parse_topic(topic.key) == topic


def test_ways_of_typing_one_topic_share_a_key():
    same = ['Côte "bed nets" -food', "NOT FOOD and (cote  bed-nets)", "“Bed nets” cote, cote -food"]
    assert {read_topic(text).key for text in same} == {'("bed nets" -food cote)'}
    assert read_topic("aids") != read_topic('"aids"') != read_topic("keyword:aids")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('"bed nets', "quotation mark"),
        ("(a OR b", "brackets do not pair"),
        ("malaria OR", "incomplete"),
        ("keyword:", "incomplete"),
        ("venue:?", "Give a name"),
        ("?!", "a letter or a digit"),
        ("m*", "3 or more letters"),
        ("mal*ria", "at the end"),
        ("x" * 401, "at most 400 characters"),
        (" ".join(f"w{n}" for n in range(17)), "at most 16"),
    ],
)
def test_a_mistake_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_topic(text)


def test_folding_and_plurals():
    assert fold(" Łódź—İstanbul,  STRAßE ﬁsh co\u00adop ΟΔΟΣ οδός") == (
        "lodz istanbul strasse fish coop οδοσ οδοσ"
    )
    assert fold("Mu\u0308ller हिन्दी") == "muller हिन्दी"
    for one, many in [("net", "nets"), ("fly", "flies"), ("virus", "viruses"), ("sis", "ses")]:
        assert many in word_forms(one)
        assert one in word_forms(many)
    assert "rat" not in word_forms("rates")
    assert (word_forms("news"), word_forms("aid")) == (["news"], ["aid"])
    assert {*word_forms("mosquito")} <= {*word_forms("mosquitoes")}


def test_only_a_suggestion_that_selects_papers_is_made(corpus):
    ingest(corpus, PAPERS)
    meant = {
        "malria -food": "malaria -food",
        "keyword:bed nest": "keyword:bed nets",
        "venue:river leters": "venue:RIVER LETTERS",
        "malria food": "None",
        "zebra": "None",
    }
    assert {text: str(similar_topic(corpus, read_topic(text))) for text in meant} == meant


def test_a_snapshot_keeps_the_topic_of_its_own_version(corpus):
    ingest(corpus, wos(record(1, ANA, DE="reeds"), record(2, ANA, year=2018, DE="reeds")))
    first, reeds = corpus.version, read_topic("reeds")
    before = scoped_snapshot(corpus, first, reeds).paper_ids
    ingest(corpus, wos(record(3, ANA, DE="reeds"), record(4, ANA)))
    assert np.array_equal(scoped_snapshot(corpus, first, reeds).paper_ids, before)
    assert scoped_snapshot(corpus, corpus.version, reeds).paper_count == 3
    early = scoped_snapshot(corpus, corpus.version, reeds, until=2019)
    assert early.paper_ids.tolist() == [paper(corpus, 2).pk]
    with pytest.raises(Refusal, match="corpus changed"):
        scoped_snapshot(corpus, first, read_topic("silt"))


@pytest.mark.parametrize(
    ("bare", "quoted"),
    [
        (
            "(keyword:bed nets OR keyword:dengue) vaccine",
            '(keyword:"bed nets" OR keyword:"dengue") vaccine',
        ),
        ("malaria -(keyword:mice)", 'malaria -keyword:"mice"'),
        ("(venue:Sensors (Basel) OR venue:Cell)", 'venue:"Sensors Basel" OR venue:"Cell"'),
        ("keyword:(+)-catechin", 'keyword:"catechin"'),
    ],
)
def test_a_name_without_quotes_ends_with_its_brackets(bare, quoted):
    assert read_topic(bare).key == read_topic(quoted).key
