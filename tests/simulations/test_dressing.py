import textwrap
from collections import Counter

import numpy as np

from apps.regions.addresses import country_of
from apps.simulations.synthetic import journals, vocabulary
from apps.simulations.synthetic.addresses import AddressBook, Spelling
from apps.simulations.synthetic.names import Name, invent_names
from apps.simulations.synthetic.region import MOST_INSTITUTIONS
from apps.simulations.synthetic.texts import Scribe
from apps.simulations.synthetic.wos import wrap

CODES = list(vocabulary.countries())


def test_initials_cover_every_part_of_the_given_name():
    assert Name("Kim", "Ji-Ho").initials == "JH"
    assert Name("Kumar", "Amit K.").initials == "AK"


def test_common_surnames_stay_common_while_rare_ones_multiply():
    def families(people):
        origins = np.full(people, CODES.index("IN"))
        names = invent_names(np.random.default_rng(0), origins, namesakes=True)
        return Counter(name.family for name in names)

    small, large = families(2_000), families(50_000)
    assert large.most_common(1)[0][0] == "Kumar"
    assert large["Kumar"] > 0.03 * 50_000
    assert len(large) > 10 * len(small)


def test_every_spelling_of_an_address_ends_in_its_country():
    institution_country = np.repeat(np.arange(len(CODES)), 12)
    book = AddressBook(np.random.default_rng(0), institution_country)
    for institution, country in enumerate(institution_country):
        addresses = {book.address(institution, 0, spelling) for spelling in Spelling}
        assert len(addresses) >= len(Spelling) - 1  # US addresses always have a postcode
        assert {country_of(address) for address in addresses} == {CODES[country]}


def test_the_largest_world_has_distinct_institution_names():
    book = AddressBook(np.random.default_rng(0), np.zeros(MOST_INSTITUTIONS, int))
    addresses = [book.address(each, 0, Spelling.ABBREVIATED) for each in range(MOST_INSTITUTIONS)]
    assert len({address.split(",")[0] for address in addresses}) == MOST_INSTITUTIONS


def test_many_journals_keep_distinct_abbreviations():
    shelves = journals.invent_journals(np.random.default_rng(0), per_field=400)
    assert len({each.abbreviation for shelf in shelves for each in shelf}) == 400 * len(shelves)


def test_issn_check_digits():
    assert journals.issn(0) == "9900-0008"  # 9*8 + 9*7 = 135, which is 8 short of 11 * 13
    assert journals.issn(10) == "9900-0105"  # 135 + 1*3
    assert journals.issn(100) == "9900-1004"  # 135 + 1*4


def test_pages_run_on_within_a_volume():
    pages = journals.first_pages(np.array([7, 3, 7, 7, 3]), np.array([10, 4, 5, 6, 8]))
    assert pages.tolist() == [1, 1, 11, 16, 5]


def test_titles_never_repeat_and_large_worlds_use_more_words():
    def words(topics):
        scribe = Scribe(seed=0, topics=topics)
        titles = [scribe.write(paper % topics, country=0).title for paper in range(6_000)]
        assert len(set(titles)) == len(titles)
        return {word for title in titles for word in title.split()}

    assert len(words(topics=240)) > 1.5 * len(words(topics=12))


def test_no_coastal_study_is_set_in_a_landlocked_country():
    topic = [field.name for field in vocabulary.fields()].index("mangroves and reefs")
    scribe = Scribe(seed=0, topics=12)

    def is_mentioned(code, name):
        return any(name in scribe.write(topic, CODES.index(code)).title for _ in range(50))

    assert is_mentioned("ID", "Indonesia")
    assert not is_mentioned("NP", "Nepal")


def test_wrapping_agrees_with_the_standard_library():
    text = "Effects of one thing on another " * 8 + "x" * 69
    assert wrap(text).split("\n   ") == textwrap.wrap(text, 70)
    assert wrap("x" * 80) == "x" * 80
