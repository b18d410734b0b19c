import pytest

from apps.imports.readers.wos_references import parse_reference, parse_references
from apps.imports.records import Reference
from tests.imports.readers.samples import records, tab

RAO = {"author": "Rao K", "year": 1999}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rao K, 1999, J KITES, V3, P14", RAO | {"venue": "J KITES", "volume": "3", "page": "14"}),
        ("Rao K, 1999, VISION, pS14", RAO | {"venue": "VISION", "page": "S14"}),
        ("Rao K, 1999, P14", RAO | {"page": "14"}),
        ("Rao K, 1999, KITES, VOLS 1-4, pxi", RAO | {"venue": "KITES, VOLS 1-4", "page": "xi"}),
        ("Rao K, 1999, J, VII, p[26, 63]", RAO | {"venue": "J", "volume": "II", "page": "26"}),
        ("Rao K, 1999, J, V3, DOI ARTN e5", RAO | {"venue": "J", "volume": "3", "page": "e5"}),
        ("Rao K, 1999, J, ARTN e5", RAO | {"venue": "J", "page": "e5"}),
        ("Rao K, 1999, KITE PARTN REP", RAO | {"venue": "KITE PARTN REP"}),
        ("Rao K, J KITES, V3", {"author": "Rao K", "venue": "J KITES", "volume": "3"}),
        ("1999, KITE NEWS, P2", {"year": 1999, "venue": "KITE NEWS", "page": "2"}),
        ("*KITE CLUB, 1999, RULES", {"author": "KITE CLUB", "year": 1999, "venue": "RULES"}),
        ("DOI T, 1999, J", {"author": "DOI T", "year": 1999, "venue": "J"}),
        ("KITE RULES", {"venue": "KITE RULES"}),
    ],
)
def test_parts(text, expected):
    assert parse_references(text) == (Reference(**expected),) == (parse_reference(text),)


@pytest.mark.parametrize(
    ("written", "dois"),
    [
        ("DOI 10.5555/AB", ("10.5555/ab",)),
        ("DOI DOI 10.5555/AB", ("10.5555/ab",)),
        ("DOI [10.5555/ab, DOI 10.5555/AB, 10.5555/cd]", ("10.5555/ab", "10.5555/cd")),
        ("DOI 10.5555/1(99)[14:K,W]2.0.CO;2", ("10.5555/1(99)[14:k,w]2.0.co;2",)),
        ("DOI 10.5555/x3.0.CO; 2-X", ("10.5555/x3.0.co;2-x",)),
        ("DOI http://dx.doi.org/10. 5555/ab.", ("10.5555/ab",)),
        ("DOI Kite Press", ()),
    ],
)
def test_dois_survive_a_list_joined_by_semicolons(written, dois):
    (record,) = records(tab({"TI": "Kites", "CR": [f"Rao K, 1999, J, {written}"] * 2}))
    assert record.references == (Reference(dois=dois, venue="J", **RAO),) * 2
