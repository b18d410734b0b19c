import pytest

from apps.imports.readers.scopus_references import parse
from apps.imports.records import Reference

TITLE = "Kites, wind, and string; a review of Lagos, Nigeria"


@pytest.mark.parametrize(
    ("written", "author"),
    [
        (
            f"de Wit, J.-P., Rao, K., {TITLE} (2020) J. Kites, 9 (2), pp. 101-109. , May",
            "de Wit J.-P.",
        ),
        (
            f"de Wit J.-P., Rao K., Et al., {TITLE}, J. Kites, 9, 2, pp. 101-109, (2020)",
            "de Wit J.-P.",
        ),
        (f"de Wit, Jan Piet, {TITLE}, J. Kites, 9, 2, pp. 101-109, (2020)", "de Wit, Jan Piet"),
        (f"de Wit J.P.; Rao K.; Li É., {TITLE}, J. Kites, 9, pp. 101-9, (2020)", "de Wit J.P."),
        (f"de Wit JP; Rao K, {TITLE}, J. Kites, 9, 2 May, pp. 101-9, (2020)", "de Wit JP"),
    ],
)
def test_every_layout(written, author):
    expected = Reference("", (), author, 2020, "J. Kites", "9", "101", TITLE)
    assert parse(f"{written}; {written}") == (expected, expected)


@pytest.mark.parametrize(
    ("title", "venue"),
    [
        ("Kites", "Wind, Kites and Society"),
        ("Kites in Lagos, Nigeria", "Wind and Society"),
        ("Lift, drag", "Journal of Wind, String, and Paper"),
        ("Kites", "Third Kite Meeting, KITE 2020"),
    ],
)
def test_commas_in_title_and_venue(title, venue):
    (reference,) = parse(f"Okoro, Ada, {title}, {venue}, 9, (2020)")
    assert (reference.title, reference.venue, reference.volume) == (title, venue, "9")


def test_works_without_an_author_or_a_year():
    found = parse("Kite Handbook; Kites, Wind, and String, (1999); Rao K., Knots, (2001)")
    assert [(one.author, one.title, one.year) for one in found] == [
        ("", "Kite Handbook", None),
        ("", "Kites, Wind, and String", 1999),
        ("Rao K.", "Knots", 2001),
    ]


def test_old_style_with_a_doi_and_a_year_in_the_title():
    (one,) = parse("Rao, K., On Lund (1990) again (2001) Knots, 1, p. e7. , DOI 10.5555/K.1")
    assert one == Reference(
        "", ("10.5555/k.1",), "Rao K.", 2001, "Knots", "1", "e7", "On Lund (1990) again"
    )


def test_an_empty_list():
    assert parse(" ") == ()
