import pytest

from apps.imports.resolve.institutions import institution_identity


@pytest.mark.parametrize(
    ("one", "other", "country", "same"),
    [
        ("Univ Oxford", "The University of Oxford", "GB", True),
        ("OXFORD UNIV", "University of Oxford", "GB", True),
        (
            "Lotus Natl Inst Sci & Technol",
            "Lotus National Institute of Science and Technology",
            "IN",
            True,
        ),
        ("Univ Autonoma Rios", "Universidad Autónoma de Ríos", "MX", True),
        ("Univ N Prairie", "University of North Prairie", "US", True),
        ("Univ Paris 06", "Université Paris 6", "FR", True),
        ("Univ Paris 6", "Univ Paris 7", "FR", False),
        ("Univ Washington", "Washington Univ", "US", False),
        ("Univ Jinan", "Jinan University", "CN", False),
        ("Lotus Univ", "Lotus Univ Technol", "IN", False),
        ("Lotus Inst", "Lotus Univ", "IN", False),
        ("The", "Of", "GB", False),
    ],
)
def test_when_two_spellings_are_one_institution(one, other, country, same):
    identities = {institution_identity(name, "", country) for name in (one, other)}
    assert (len(identities) == 1) == same


def test_a_source_id_does_not_keep_other_databases_away():
    with_id = institution_identity("University of Oxford", "I1", "GB")
    assert with_id == institution_identity("Univ Oxford", "", "GB")


def test_one_name_in_two_countries_is_two_institutions():
    assert institution_identity("Lotus Univ", "", "IN") != institution_identity(
        "Lotus Univ", "", "NP"
    )


def test_ids_tell_namesakes_apart_where_the_country_is_unknown():
    assert institution_identity("Lotus Univ", "I1", "") != institution_identity(
        "Lotus Univ", "I2", ""
    )
