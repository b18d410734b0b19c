import pytest

from apps.regions.addresses import country_of, ending_of
from apps.regions.catalogue import countries


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("Georgia Inst Kites, Atlanta, GA 30332 USA.", "US"),
        ("Kite Inst, Atlanta, Georgia", "US"),
        ("Kite Inst, Tifton, Georgia 31793", "US"),
        ("Kite Inst, GE-0162 Tbilisi, Georgia.", "GE"),
        ("Kite Inst, Mestia, Georgia.", "GE"),
        ("Kite Inst, Tbilisi, Rep of Georgia", "GE"),
        ("Kite Inst, Carrer Palau 3, Barcelona, Spain", "ES"),
        ("KITE LAB,OAK RIDGE,TN 37830.", "US"),
        ("KITE LAB,WASHINGTON,DC.", "US"),
        ("Kite Lab, Bloomington, Indiana", "US"),
        ("Kite Lab, Socorro, New Mexico", "US"),
        ("Kite Lab, Cluj, Romania", "RO"),
        ("Kite Lab, Goroka, Papua N Guinea", "PG"),
        ("Kite Lab, Belfast, North Ireland", "GB"),
        ("Kite Lab, Niamey, Niger", "NE"),
        ("Kite Lab, Brazzaville, Congo", "CG"),
        ("Kite Lab, Kinshasa, Congo", "CD"),
        ("Kite Lab, Kinshasa, DEM REP CONGO", "CD"),
        ("Kite Lab, Pyongyang, North Korea", "KP"),
        ("Kite Lab, Seoul, Korea, Republic of", "KR"),
        ("Kite Lab, Ankara, Turkiye", "TR"),
        ("Kite Lab, Ankara, Turkey", "TR"),
        ("KITE LAB,BONN,FED REP GER", "DE"),
        ("Kite Lab, Ulaanbaatar, Mongol Peo Rep", "MN"),
        ("Kite Lab, Delft, The Netherlands", "NL"),
        ("Kite Lab, Singapore 639798", "SG"),
        ("Kite Lab, Hong Kong 999077, Peoples R China.", "HK"),
        ("Kite Lab, Shatin, NT, Peoples R China", "HK"),
        ("Kite Lab, Taipa, Peoples R China", "MO"),
        ("Univ Hong Kong, Kite Inst, Shenzhen, Peoples R China", "CN"),
        ("Kite Lab, Taipei, Taiwan", "TW"),
        ("KITE LAB,BELGRADE,YUGOSLAVIA", ""),
        ("KITE LAB,MOSCOW,USSR", ""),
        ("Kite Lab, Curacao, Neth Antilles", ""),
        ("India Kite Society", ""),
        ("Kite Lab, 12345", ""),
        ("", ""),
    ],
)
def test_country_comes_from_the_ending(address, code):
    assert country_of(address) == code


def test_every_display_name_resolves_to_its_own_country():
    found = {code: country_of(f"Kite Lab, {entry.name}") for code, entry in countries().items()}
    assert found == {code: code for code in countries()}


@pytest.mark.parametrize(
    ("ending", "code"),
    [("Mestia, Georgia", ""), ("Tbilisi, Georgia", "GE"), ("Guelph, CA", ""), ("Troy, NY", "US")],
)
def test_free_text_leaves_ambiguous_endings_open(ending, code):
    assert country_of(f"Kite Lab, {ending}", free_text=True) == code


def test_ending_is_the_last_part_as_written():
    assert ending_of("KITE LAB,MOSCOW, USSR. ") == "USSR"
