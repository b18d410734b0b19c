import pytest

from apps.imports.readers.names import family_first, given_first


@pytest.mark.parametrize(
    ("full", "short", "expected"),
    [
        ("Okoro, JP", "Okoro, JP", ("Okoro", "J. P.")),
        ("OKORO, JAE", "OKORO, JAE", ("Okoro", "J. A. E.")),
        ("OKORO, JAE", "OKORO, J", ("Okoro", "Jae")),
        ("MCKITE-O'HARA, A", "", ("McKite-O'Hara", "A.")),
        ("Okoro, J.-P.", "Okoro, JP", ("Okoro", "J.-P.")),
        ("Okoro, Ada NB", "Okoro, ANB", ("Okoro", "Ada N. B.")),
        ("Okoro, Ben R., Jr.", "Okoro, BR", ("Okoro", "Ben R.")),
        ("Tao XinLu", "Tao, XL", ("Tao", "XinLu")),
        ("Pham Thi Dieu", "Dieu, PT", ("Dieu", "Pham Thi")),
        ("KITEFLYE.AB", "", ("Kiteflye.", "A. B.")),
        ("MEENA", "MEENA", ("Meena", "")),
    ],
)
def test_family_first(full, short, expected):
    assert family_first(full, short) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Author 10342", ("10342", "Author")),
        ("Jan van der Vlieger", ("van der Vlieger", "Jan")),
        ("Huda Al Tayara", ("Al Tayara", "Huda")),
        ("Van Tran", ("Tran", "Van")),
        ("A.N. Okoro\u2010Bello Jr.", ("Okoro-Bello", "A. N.")),
        ("ANB Okoro", ("Okoro", "A. N. B.")),
        ("WEI TAO", ("Tao", "Wei")),
        ("Wei LI", ("Li", "Wei")),
        ("Okoro, Ada", ("Okoro", "Ada")),
        ("Okoro A.N.", ("Okoro", "A. N.")),
        ("风筝", ("风筝", "")),
    ],
)
def test_given_first(name, expected):
    assert given_first(name) == expected
