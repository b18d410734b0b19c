import pytest

from tests.imports.readers.samples import records, tab, tagged

TWO = {"TI": "Kites", "AU": ["Rao, K", "Lim, S"], "AF": ["Rao, Kiran", "Lim, Su"]}
PUNE, IPOH = "Kite Inst, Pune, India.", "Wind Univ, Ipoh, Malaysia."
ORCID, OTHER_ORCID = "0000-0001-0000-0001", "0000-0001-0000-0002"


def record(**change):
    (found,) = records(tagged(TWO | change))
    assert records(tab(TWO | change)) == [found]
    return found


def ties(**change):
    return [(one.addresses, one.addresses_inferred) for one in record(**change).mentions]


def test_anonymous_and_groups_are_not_people_but_their_addresses_stay():
    found = record(AU="[Anonymous]", AF="[Anonymous]", CA="Kite Club", C1=f"[Kite Club] {PUNE}")
    assert (found.mentions, len(found.addresses)) == ((), 1)


def test_addresses_without_names_are_inferred_only_when_one_reading_fits():
    assert ties(C1=[PUNE]) == [((0,), True), ((0,), True)]
    assert ties(C1=[PUNE, IPOH], AU="Rao, K", AF="") == [((0, 1), True)]
    assert ties(C1=[PUNE, IPOH]) == [((), False), ((), False)]
    assert ties(C1=[f"[Rao, Kiran] {PUNE}"]) == [((0,), False), ((), False)]


def test_the_corresponding_address_may_be_the_only_one_or_a_second_one():
    corresponding = f"Lim, S (reprint author), {IPOH}"
    assert ties(RP=corresponding) == [((0,), True), ((0,), False)]
    assert ties(RP=corresponding, C1=[PUNE]) == [((), False), ((1,), False)]


def test_the_same_organisation_in_another_country_is_no_variant():
    abroad = "Rao, K (reprint author), Kite Inst, Kandy, Sri Lanka."
    assert ties(C1=[f"[Rao, Kiran] {PUNE}"], RP=abroad)[0] == ((0, 1), False)


def test_several_corresponding_authors():
    found = record(
        RP=f"Rao, K; Lim, S (corresponding author), {PUNE}; Lim, S (corresponding author), {IPOH}"
    )
    assert [(one.corresponding, one.addresses) for one in found.mentions] == [
        (True, (0,)),
        (True, (0, 1)),
    ]


def test_the_address_tells_corresponding_namesakes_apart():
    found = record(
        AU=["Rao, K", "Rao, K"],
        AF=["Rao, Kiran", "Rao, Kavya"],
        C1=[f"[Rao, Kiran] {PUNE}", f"[Rao, Kavya] {IPOH}"],
        RP=f"Rao, K (corresponding author), {IPOH}",
    )
    assert [one.corresponding for one in found.mentions] == [False, True]


def test_e_mail_addresses_leave_the_address():
    assert record(C1="Kite Inst, Pune, India. kr@example.org").addresses[0].text == PUNE[:-1]


@pytest.mark.parametrize(
    ("names", "listed", "expected"),
    [
        (["Rao, Kiran", "Lim, Su"], f"; LIM, S./{ORCID}", ["", ORCID]),
        (["Rao, Kiran", "Lim, Su"], f"Kiran, Rao/{ORCID}", [ORCID, ""]),
        (["Ruiz-Paz, Ana", "Lim, Su"], f"Ruíz, Ana/{ORCID}", [ORCID, ""]),
        (["Mueller, J. Max", "Lim, Su"], f"Muller, Max/{ORCID}", [ORCID, ""]),
        (["Wu, Yan", "Wu, Yun"], f"Wu, Yun/{ORCID}", ["", ORCID]),
        (["Wu, Yan", "Wu, Yun"], f"Wu, Y./{ORCID}", ["", ""]),
        (["Wu, Yan", "Lim, Su"], f"Wu, Yun/{ORCID}", ["", ""]),
        (["Wu, Y.", "Lim, Su"], f"Wu, Yun/{ORCID}; Wu, Yan/{OTHER_ORCID}", ["", ""]),
    ],
)
def test_ids_go_only_to_the_one_author_they_can_mean(names, listed, expected):
    assert [one.orcid for one in record(AU="", AF=names, OI=listed).mentions] == expected


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("x@example.org; y@example.org", ["x@example.org", "y@example.org"]),
        ("su.lim@example.org; y@example.org", ["", "su.lim@example.org"]),
        ("x@example.org", ["", ""]),
    ],
)
def test_e_mail_addresses_go_by_spelling_or_a_full_list(listed, expected):
    found = record(EM=listed, RP=f"Rao, K (reprint author), {PUNE}")
    assert [one.email for one in found.mentions] == expected
