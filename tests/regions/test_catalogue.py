import pycountry
import pytest

from apps.regions.catalogue import countries, shipped_groups

GROUPS = {group.key: group for group in shipped_groups()}


def test_every_iso_code_and_kosovo_has_a_name_and_point_of_its_own():
    entries = countries().values()
    assert set(countries()) == {country.alpha_2 for country in pycountry.countries} | {"XK"}
    assert len({entry.name for entry in entries}) == len(entries)
    assert len({(entry.latitude, entry.longitude) for entry in entries}) == len(entries)
    assert all(abs(entry.latitude) <= 90 and abs(entry.longitude) <= 180 for entry in entries)


def test_names_are_the_short_ones():
    names = [countries()[code].name for code in ("KR", "TR", "TW", "CD", "NA")]
    assert names == ["South Korea", "Türkiye", "Taiwan", "DR Congo", "Namibia"]


@pytest.mark.parametrize(
    ("code", "latitude", "longitude"),
    [("FR", 47, 2), ("US", 39, -98), ("NO", 61, 9), ("FJ", -18, 178), ("KI", 1, 173)],
)
def test_scattered_countries_are_marked_on_their_main_land(code, latitude, longitude):
    entry = countries()[code]
    assert (entry.latitude, entry.longitude) == pytest.approx((latitude, longitude), abs=2)


def test_groups_have_their_number_of_known_members():
    assert {key: len(set(group.members) & set(countries())) for key, group in GROUPS.items()} == {
        "SAARC": 8, "ASEAN": 11, "EU27": 27, "AU": 55, "BRICS": 10, "G7": 7, "G20": 19, "GCC": 6,
        "ARAB_LEAGUE": 22, "MERCOSUR": 5, "LAC": 33, "NORDIC": 8,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("part", "whole"), [("G7", "G20"), ("GCC", "ARAB_LEAGUE"), ("MERCOSUR", "LAC")]
)
def test_nested_groups_agree(part, whole):
    assert set(GROUPS[part].members) < set(GROUPS[whole].members)
