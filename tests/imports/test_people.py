import pytest
from msgspec import structs

from apps.corpus.models import Author
from apps.imports.records import Mention, Record, Reference
from apps.imports.resolve.blocks import connected
from apps.imports.resolve.bylines import byline_evidence
from apps.imports.resolve.people import group_people
from apps.imports.resolve.places import Whereabouts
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


def authorship(name, *coauthors, at="IN", institution=1, mention=None, pin=0, **fields):
    """A function of a paper's number, giving the evidence of its first author."""
    mentions = [Mention(*each.split(", ")) for each in (name, *coauthors)]
    mentions[0] = structs.replace(mentions[0], **mention or {})
    written = Record(**{"database": "wos", "mentions": tuple(mentions)} | fields)
    place = Whereabouts((at,), (institution,))
    whole = Whereabouts(place.countries, place.institutions, (place,) * len(mentions))

    def evidence(number):
        found = byline_evidence(written, [[]] * len(mentions), number, number, whole)[0]
        return structs.replace(found, pin=pin)

    return evidence


def grouped(*authorships):
    """For each authorship, the place of its person's first, found block by block as on import."""
    evidence = [each(number) for number, each in enumerate(authorships)]
    found = {}
    for places in connected([each.blocks for each in evidence]):
        for group in group_people([evidence[place] for place in places]):
            found |= {places[member]: places[group[0]] for member in group}
    return [found[place] for place in range(len(evidence))]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Olmedo Tarrega, Nuria", "Tarrega, Nuria Olmedo", True),
        ("Olmedo-Tarrega, Nuria", "Olmedo, N.", True),
        ("Olmedo Tarrega, Nuria", "Olmedo Bassols, Nuria", False),
        ("Luis Tarrega, Jose", "Tarrega, J. L.", True),
        ("van der Plasse, Joop", "Plasse, Joop van der", True),
        ("de Olmedo, N.", "Olmedo, Nuria", True),
        ("Van Plasse, J.", "Vanplasse, J.", True),
        ("Röhling, Uta", "Roehling, Uta", True),
        ("Xue, Lan", "Xu, Lan", False),
        ("Abara, Ngozi", "Ngozi, Abara", True),
        ("Xiaolan, Zhang", "Zhang, Xiaolan", True),
        ("Abara, J. Andrew", "Abara, Andrew", True),
        ("Abara, J. Andrew", "Abara, K. Andrew", False),
        ("Abara, Bill", "Abara, William T.", True),
        ("Abara, Daniel", "Abara, Daniela", False),
        ("Abara, Rosalind", "Abara, Roslind", True),
        ("Заславский, Сергей", "Zaslavsky, Sergei", True),
        ("王小明", "Wang, Xiao-Ming", True),
        ("김민수", "Kim, Min-Su", True),
        ("Wang, Xiaoming", "Wang, X. M.", True),
        ("Wang, Xiaoming", "Wang, X. H.", False),
        ("Wang, Xiao Ming", "Wang, Xiao", False),
    ],
)
def test_spellings_that_a_coauthor_joins(one, other, same):
    found = grouped(authorship(one, "Bista, B."), authorship(other, "Bista, B.", institution=2))
    assert (found == [0, 0]) == same


def test_part_of_a_surname_needs_more_than_a_country():
    whole, part = authorship("Olmedo Tarrega, Nuria"), authorship("Olmedo, Nuria", institution=2)
    assert grouped(whole, part) == [0, 1]


@pytest.mark.parametrize(("cited", "found"), [("ABARA A", [0, 0]), ("Abbot A", [0, 1])])
def test_citing_ones_own_paper_follows_a_move(cited, found):
    early = authorship("Abara, Ana", year=2010, volume="4", page="17")
    reference = Reference(author=cited, year=2010, volume="4", page="17")
    later = authorship("Abara, Ana", at="US", institution=2, references=(reference,))
    assert grouped(early, later) == found


def test_writing_with_ones_old_institution_follows_a_move():
    moved = authorship("Abara, Ana", at="US", institution=2)

    def with_old_institution(number):
        return structs.replace(moved(number), paper_institutions=(2, 1))

    assert grouped(authorship("Abara, Ana"), with_old_institution) == [0, 0]


def test_one_pin_is_one_person_whatever_the_names():
    assert grouped(authorship("Abara, Ana", pin=1), authorship("Fry, Bo", at="US", pin=1)) == [0, 0]


@pytest.mark.parametrize("ids", [{}, {"orcid": ORCID}, {"source_id": "7"}])
def test_two_pins_are_two_people_whatever_the_ids(ids):
    assert grouped(*(authorship("Abara, Ana", mention=ids, pin=pin) for pin in (1, 2))) == [0, 1]


def test_evidence_leads_an_unpinned_authorship_to_a_pinned_person():
    one, other = authorship("Abara, Ana", pin=1), authorship("Abara, Ana", "Fry, B.", pin=2)
    assert grouped(one, other, authorship("Abara, A.", "Fry, B.")) == [0, 1, 1]


def test_ids_set_people_apart_only_within_one_database():
    def known(database, number, name="Abara, Ana", **ids):
        return authorship(name, database=database, mention={"source_id": number, **ids})

    assert grouped(known("scopus", "1"), known("scopus", "2")) == [0, 1]
    assert grouped(known("scopus", "1"), known("openalex", "2")) == [0, 0]
    assert grouped(known("scopus", "1"), known("aminer", "1", "Fry, Bo")) == [0, 1]
    assert grouped(known("scopus", "1", orcid=ORCID), known("scopus", "2", orcid=ORCID)) == [0, 0]


def test_coauthors_seen_everywhere_do_not_join_a_throng_of_namesakes():
    everywhere = [
        authorship("Wang, Y.", "Li, Y.", "Zhang, J.", at="CN", institution=number // 2)
        for number in range(3000)
    ]
    team = [authorship("Wang, Y.", "Qiu, B.", "Niu, T.", at="CN")] * 2
    assert grouped(*everywhere, *team) == [*range(3000), 3000, 3000]


def test_an_unlisted_surname_with_many_first_names_counts_as_common():
    pair = [authorship("Abara, Ana", institution=number) for number in (1, 2)]
    crowd = [authorship(f"Abara, A{letter}ek", institution=3) for letter in "bcdfghkl"]
    odd_spelling = authorship("Ana, Abara", at="US", institution=4)
    assert grouped(*pair) == [0, 0]
    assert grouped(*pair, *crowd, odd_spelling)[:2] == [0, 1]


def test_double_surnames_do_not_chain_the_blocks_of_frequent_ones():
    names = ["Garcia, Jose", "Garcia Lopez, Jose", "Lopez, Jose", "Lopez Ruiz, Jose", "Ruiz, Jose"]
    blocks = [authorship(name)(0).blocks for name in names]
    assert sorted(connected(blocks)) == [[0, 1], [2, 3], [4]]


def test_a_consortium_gives_no_coauthors_as_evidence():
    members = [f"Member{number}, M." for number in range(3000)]
    papers = [authorship("Kumar, A.", *members, institution=number) for number in (1, 2)]
    assert grouped(*papers) == [0, 1]
