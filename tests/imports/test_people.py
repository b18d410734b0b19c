import pytest

from apps.corpus.models import Author
from tests.exports import ingest, jsonl, paper, record, work, wos

ORCID, OTHER_ORCID = "0000-0002-1825-0097", "0000-0001-5109-3700"


def first_author(corpus, number):
    return paper(corpus, number).byline[0].author_id


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (["Abara, Ana@IN"], ["Abara, Ana@IN2"], True),
        (["Abara, Ana@IN"], ["Abara, A.@IN2"], True),
        (["Ábara, Ána@IN"], ["ABARA, ANA@IN"], True),
        (["Abara, Ana@IN"], ["Abara, Ana"], True),
        (["Abara, Ana@IN"], ["Abara, Amit@IN"], False),
        (["Abara, Ana K.@IN"], ["Abara, A. M.@IN"], False),
        (["Abara, Ana@IN"], ["Abara, Ana@US"], False),
        (["Abara, Ana@IN", "Bista, Birat"], ["Abara, Ana@US", "Bista, B."], True),
        (["Kumar, Anil@IN"], ["Kumar, Anil@IN2"], False),
        (["Kumar, Anil@IN"], ["Kumar, Anil@IN"], True),
        (["Kumar, A.@IN"], ["Kumar, A.@IN"], False),
        (["Kumar, A.@IN", "Singh, R."], ["Kumar, A.@IN", "Singh, R."], True),
        (["Kumar, A.@IN", "Singh, R."], ["Kumar, A.@IN2", "Singh, R."], False),
        (["Wang, Xiao-Ming@US"], ["Wang, Xiaoming@US"], True),
        (["Wang, Xiao@US", "Bista, B."], ["Wang, Xiaoming@US", "Bista, B."], False),
    ],
    ids=str,
)
def test_when_two_names_are_one_person(corpus, one, other, same):
    ingest(corpus, wos(record(1, *one), record(2, *other)))
    assert (first_author(corpus, 1) == first_author(corpus, 2)) == same


def test_an_initial_that_fits_two_people_joins_neither(corpus):
    names = ["Abara, Ana@IN", "Abara, Amit@IN", "Abara, A.@IN"]
    assert ingest(corpus, wos(*map(record, range(3), names)))["authors"] == 3


def test_a_paper_in_two_countries_does_not_join_namesakes_across_the_border(corpus):
    both = record(3, "Abara, Ana", "Fry, Fen", C1=["Inst A, Pune, India.", "Inst B, Ames, IA USA."])
    ingest(corpus, wos(record(1, "Abara, Ana@IN"), record(2, "Abara, Ana@US"), both))
    assert first_author(corpus, 1) != first_author(corpus, 2)


def test_two_names_in_one_byline_are_two_people(corpus):
    assert ingest(corpus, wos(record(1, "Abara, Ana@IN", "Abara, A.@IN")))["authors"] == 2


def test_ids_outrank_names(corpus):
    ingest(
        corpus,
        wos(
            record(1, "Abara, Ana@IN", OI=f"Abara, Ana/{ORCID}"),
            record(2, "Dunne, Ana@US", OI=f"Dunne, Ana/{ORCID}"),
            record(3, "Abara, Ana@IN", OI=f"Abara, Ana/{OTHER_ORCID}"),
        ),
        jsonl(
            work(4, (1, "Bo Fry", "NP")),
            work(5, (1, "B. Frey", "US")),
            work(6, (2, "Bo Fry", "NP")),
        ),
    )
    people = [first_author(corpus, number) for number in range(1, 7)]
    assert [people.index(person) for person in people] == [0, 0, 2, 3, 3, 5]


def test_an_e_mail_address_follows_a_move_and_is_never_served(corpus, signed_in):
    papers = [
        record(n, f"Kumar, Anil@{place}", EM="ak@example.org")
        for n, place in enumerate(["IN", "US"])
    ]
    assert ingest(corpus, wos(*papers))["authors"] == 1
    viewer = signed_in(corpus, "viewer")
    for table in ("publications", "authors", "authorships"):
        served = viewer.get(f"/api/v1/{table}/?corpus=rivers").text
        assert "Kumar" in served
        assert "example.org" not in served


def test_a_person_has_their_fullest_name_and_latest_address(corpus):
    early = [record(n, "Abara, A.@IN", "Bista, B.", year=2010) for n in (1, 2)]
    later = record(3, "Abara, Ana@US+NP", "Bista, B.", year=2015)
    ingest(corpus, wos(*early, later, record(4, "Abara, A.", "Bista, B.", year=2016)))
    ana = Author.objects.get(name="Ana Abara")
    assert (ana.countries, ana.institution.name) == (["NP", "US"], "Prairie Univ")
    assert (ana.paper_count, ana.first_year, ana.last_year) == (4, 2010, 2016)


def test_later_evidence_merges_two_people_under_the_older_id(corpus, signed_in):
    ingest(corpus, wos(record(1, "Abara, Ana@IN")))
    ingest(corpus, wos(record(2, "Abara, Ana@US")))
    older, newer = first_author(corpus, 1), first_author(corpus, 2)
    ingest(corpus, wos(record(3, "Abara, Ana@IN+US")))
    assert {first_author(corpus, number) for number in (1, 2, 3)} == {older}
    viewer = signed_in(corpus, "viewer")
    assert viewer.get(f"/api/v1/authors/{newer}/").url == f"/api/v1/authors/{older}/"
    assert viewer.get(f"/api/v1/publications/?corpus=rivers&author={newer}").json()["count"] == 3


def test_later_evidence_splits_a_person_and_the_id_stays_with_most_of_their_papers(corpus):
    ingest(corpus, wos(*map(record, (1, 2, 3), ["Abara, A.@IN2", *["Abara, Ana@IN"] * 2])))
    (before,) = Author.objects.values_list("pk", flat=True)
    ingest(corpus, wos(record(4, "Abara, Amit@IN2")))
    assert first_author(corpus, 2) == before != first_author(corpus, 1)


def test_a_misspelling_joined_by_an_id_does_not_keep_the_usual_spellings_apart(corpus):
    names = ["Abara, Ana", "Abara, A.", "Ana, Abara"]
    with_id = [record(n, f"{name}@IN", OI=f"{name}/{ORCID}") for n, name in enumerate(names)]
    assert ingest(corpus, wos(*with_id, record(4, "Abara, A.@IN")))["authors"] == 1
