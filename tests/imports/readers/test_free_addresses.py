import pytest

from apps.imports.readers.free_addresses import address, addresses
from apps.regions.addresses import country_of


@pytest.mark.parametrize(
    ("text", "institution"),
    [
        ("Department of Wind, Delta University, Lagos, Nigeria", "Delta University"),
        ("University Hospital Delta, Universität Delta, Germany", "Universität Delta"),
        ("Kite Institute, 4 University Road, Leeds, UK", "Kite Institute"),
        ("Wind Institute, Polder Academy of Sciences, Delft", "Polder Academy of Sciences"),
        ("Dept. of Wind, University of California, Davis, CA", "University of California Davis"),
        ("Kiteworks, Inc., Austin, TX", "Kiteworks Inc."),
        ("KTW, Beijing, China", "KTW"),
        ("Department of Wind, Lagos, Nigeria", ""),
        ("Lagos, Nigeria", ""),
    ],
)
def test_institution(text, institution):
    assert address(text).institution == institution


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("Georgia Kite Institute, Atlanta, Georgia", "US"),
        ("Kite Institute, Tbilisi, Georgia", "GE"),
        ("Kite Institute, Poti, Georgia", ""),
        ("Kite Institute, Carrer Palau 3, Barcelona", ""),
        ("Kite Institute, Albuquerque, New Mexico", "US"),
        ("Kite Institute, Coimbra, Portugal, 3000-000", "PT"),
        ("Kite Institute, Boston, MA, 02100", "US"),
        ("Kite Institute, Wuhan 430000 China", "CN"),
        ("Kite Institute, Guelph, Ontario", "CA"),
        ("Kite Institute, Izmir, Türkiye. Electronic address: k@example.org.", "TR"),
        ("Kite Institute, Oslo, Norway. Tel.: 555 0100", "NO"),
    ],
)
def test_country(text, country):
    assert country_of(address(text).text, free_text=True) == country


def test_a_list_loses_its_repeats_and_email_addresses():
    found = addresses(
        "Wind &amp; Co, Poti, Georgia; k@example.org; Wind & Co, Poti, Georgia.", labelled=True
    )
    assert [(one.text, one.country) for one in found] == [("Wind & Co, Poti, Georgia", "GE")]
