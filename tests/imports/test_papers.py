"""Duplicates, references and countries, through a real import."""

import pytest

from apps.corpus.models import Author, Authorship, Publication
from apps.imports import staging
from apps.imports.services import start_rebuild
from tests.exports import ANA, BIR, DAN, RIVERS, finish, ingest, jsonl, paper, record, work, wos

TITLE = "Silt and floods in river basin number 1"
UPDATES = [("Corrected", "2025-03-01"), ("Mistyped", "2024-03-01")]
ANA_THERE = (7, "Ana Abara", "IN")


def test_the_totals_of_a_small_corpus(corpus):
    ingest(corpus, RIVERS)
    assert corpus.totals == {
        "publications": 7,
        "authorships": 12,
        "authors": 6,
        "citations": 6,
        "countries": {"IN": 4, "US": 3, "BD": 2, "NP": 2},
    }
    assert [paper(corpus, n).citation_count for n in (1, 2, 3, 4)] == [3, 2, 1, 0]


@pytest.mark.parametrize(
    ("other", "papers"),
    [
        pytest.param(wos(record(1, ANA, TI="Retitled", TC="5")), 1, id="same id"),
        pytest.param(jsonl(work(1, ANA_THERE, doi="https://doi.org/10.5555/1")), 1, id="same DOI"),
        pytest.param(jsonl(work(1, ANA_THERE, year=2021)), 1, id="same title, next year"),
        pytest.param(jsonl(work(1, ANA_THERE, year=2023)), 2, id="same title, years later"),
        pytest.param(jsonl(work(1, (8, "Bo Bista", "NP"))), 2, id="same title, other author"),
        pytest.param(jsonl(work(1, ANA_THERE, doi="10.5555/x")), 2, id="different DOIs"),
        pytest.param(wos(record(2, ANA, DI="10.5555/1", TI="Dams")), 2, id="a book's DOI"),
        pytest.param(wos(record(2, ANA, DI="", TI=TITLE)), 2, id="two ids in one database"),
        pytest.param(wos(record(2, ANA, DI="", UT="", TI=TITLE.upper())), 1, id="no id"),
        pytest.param(
            wos(record(2, ANA, DI="", UT="", TI=TITLE, DT="Meeting Abstract")), 2, id="abstract"
        ),
    ],
)
def test_what_counts_as_the_same_paper(corpus, other, papers):
    assert ingest(corpus, wos(record(1, ANA)), other)["publications"] == papers


def test_a_generic_title_is_not_an_identity(corpus):
    editorial = {"TI": "Editorial", "DI": "", "UT": "", "VL": "3"}
    pages = [record(n, ANA, BP=page, TC=f"{n}", **editorial) for n, page in enumerate("119")]
    assert ingest(corpus, wos(*pages))["publications"] == 2


def test_a_record_without_a_doi_does_not_bridge_two_that_have_different_ones(corpus):
    parts = [
        record(n, ANA, UT="", TI=TITLE, DI=doi)
        for n, doi in enumerate(["10.5555/a", "", "10.5555/b"])
    ]
    assert ingest(corpus, wos(*parts))["publications"] == 2


def test_a_merge_takes_each_field_from_a_record_that_has_it(corpus):
    ingest(
        corpus,
        wos(record(1, "Abara, A.", TC="4", DE="silt", cites=[2]), record(2, BIR)),
        jsonl(work(1, ANA_THERE, abstract="Mud.", cited_by_count=9, cites=[3]), work(3)),
    )
    merged = paper(corpus, 1)
    assert (merged.abstract, merged.keywords, merged.times_cited) == ("Mud.", ["silt"], 4)
    assert list(merged.byline.values_list("name", "countries")) == [("Ana Abara", ["IN"])]
    assert merged.references.count() == 2


@pytest.mark.parametrize(
    ("reference", "links"),
    [
        ("Other X, 1999, ELSEWHERE, DOI 10.5555/1", 1),
        ("van der Berg J, 2020, RIVER LETT, V12, P345", 1),
        ("VANDERBERG J, 2020, RIV LETT, V12, P345", 1),
        ("van der Berg J., 2020, RIVER LETT, V12, P345, DOI 10.5555/mistyped", 1),
        ("van der Berg J, 2020, RIVER LETT, V12, P346", 0),
        ("van der Berg J, 2020, RIVER LETT", 0),
        ("Bista B, 2020, RIVER LETT, V12, P345", 0),
    ],
)
@pytest.mark.parametrize("cited_first", [True, False])
def test_a_reference_finds_its_paper_whichever_is_uploaded_first(
    corpus, reference, links, cited_first
):
    files = [record(1, "van der Berg, Jo", VL="12", BP="345"), record(2, ANA, CR=reference)]
    for file in files if cited_first else files[::-1]:
        ingest(corpus, wos(file))
    assert (corpus.citation_count, paper(corpus, 1).citation_count) == (links, links)


def test_a_doi_outranks_the_rest_of_its_reference_and_no_paper_cites_itself(corpus):
    reference = "Abara A, 2020, RIVER LETT, V1, P1, DOI 10.5555/2"
    citing = record(3, BIR, CR=[reference, "X, 2020, DOI 10.5555/3"])
    ingest(corpus, wos(record(1, ANA, VL="1", BP="1"), record(2, ANA), citing))
    assert [link.cited for link in paper(corpus, 3).references.all()] == [paper(corpus, 2)]


def test_a_link_goes_when_a_later_upload_makes_its_reference_ambiguous(corpus):
    ingest(corpus, wos(record(1, ANA), record(2, BIR, cites=[1])))
    ingest(corpus, wos(record(3, ANA, TI="Another chapter", DI="10.5555/1")))
    assert (corpus.citation_count, paper(corpus, 1).citation_count) == (0, 0)


def test_merged_away_papers_and_people_redirect_and_hand_over_their_citations(corpus, signed_in):
    ingest(corpus, wos(record(1, ANA, TI="An early title", DI="")))
    kept = Authorship.objects.get()
    ingest(corpus, jsonl(work(1, (None, "Ana Abara", "NP"), doi="10.5555/1"), work(2, cites=[1])))
    lost = Authorship.objects.exclude(publication=kept.publication).get()
    assert (corpus.publication_count, corpus.author_count) == (3, 2)
    ingest(corpus, wos(record(1, ANA, DA="2021-01-01")))  # the first again, now with its DOI
    assert (corpus.publication_count, corpus.author_count) == (2, 1)
    viewer = signed_in(corpus, "viewer")
    found = viewer.get(f"/api/v1/publications/{lost.publication_id}/", follow=True).json()
    assert (found["id"], found["citations"]) == (kept.publication_id, 1)
    assert (
        viewer.get(f"/api/v1/authors/{lost.author_id}/", follow=True).json()["id"] == kept.author_id
    )


def test_hong_kong_counts_as_china_until_the_corpus_says_otherwise(corpus, signed_in):
    ingest(corpus, wos(record(1, "Ho, Man@HK")), jsonl(work(2, (1, "Mei Lam", "HK"))))
    assert corpus.papers_by_country == {"CN": 2}
    corpus.hong_kong_and_macao_apart = True
    corpus.save()
    assert finish(start_rebuild(corpus, by=None)).summary["countries"] == {"HK": 2}
    institutions = signed_in(corpus, "viewer").get("/api/v1/institutions/?corpus=rivers").json()
    assert [each["country"] for each in institutions["results"]] == ["HK"]


def test_an_address_tied_to_nobody_counts_for_the_paper_alone(corpus):
    addresses = ["Lotus Univ, Pune, India.", "Jute Inst, Dhaka, Bangladesh.", "Inst, Atlantis."]
    summary = ingest(corpus, wos(record(1, "Abara, Ana", "Bista, Birat", C1=addresses)))
    assert paper(corpus, 1).countries == ["BD", "IN"]
    assert [each.countries for each in paper(corpus, 1).byline] == [[], []]
    assert summary["unknown_countries"] == [["Atlantis", 1]]


@pytest.mark.parametrize("number", range(1, 7))  # the hash that settles ties must not decide
def test_the_later_version_of_a_record_is_believed(corpus, number):
    dated = [work(number, title=t, updated_date=f"{d}T01:00:00") for t, d in UPDATES]
    counted = [work(9, cited_by_count=count + number) for count in (50, 3)]
    ingest(corpus, jsonl(*dated, *counted))
    assert Publication.objects.get(source_id__endswith=f"W{number}").title == "Corrected"
    assert paper(corpus, 9).times_cited == 50 + number


def test_a_better_reader_corrects_a_file_that_is_uploaded_again(corpus, monkeypatch):
    ingest(corpus, wos(*(record(number, ANA, year=2002) for number in range(8))))
    monkeypatch.setattr(staging, "VERSION", 2)
    ingest(corpus, wos(*(record(number, ANA, year=2020) for number in range(8))))
    assert (corpus.publication_count, corpus.first_year) == (8, 2020)


def test_a_corrected_record_drops_what_it_dropped_and_keeps_its_peoples_ids(corpus):
    ingest(corpus, wos(record(1, ANA, BIR, DAN, cites=[2, 3], AB="Mud."), record(2), record(3)))
    ana, bir, dan = (each.author_id for each in paper(corpus, 1).byline)
    ingest(corpus, wos(record(1, BIR, ANA, cites=[2], DA="2022-01-01")))
    assert [each.author_id for each in paper(corpus, 1).byline] == [bir, ana]
    assert Author.objects.successor_of(dan) is None
    assert (corpus.citation_count, paper(corpus, 1).abstract) == (1, "Mud.")
    assert corpus.papers_by_country == {"IN": 1, "NP": 1}


@pytest.mark.parametrize(
    ("reference", "links"),
    [
        (f"Abara, Ana, {TITLE.upper()}, River Letters, (2020)", 1),
        (f"Abara, Ana, {TITLE}, River Letters, (2019)", 1),
        (f"Abara, Ana, {TITLE}, River Letters, (2015)", 0),
        (f"Bista, Birat, {TITLE}, River Letters, (2020)", 0),
        (f"Abara, Ana, More on {TITLE}, River Letters, (2020)", 0),
    ],
)
def test_a_scopus_reference_finds_a_web_of_science_paper_by_title(corpus, reference, links):
    header = "Authors,Title,Year,Source title,References,EID"
    scopus = f'{header}\n"Fry F.",Dams,2021,Delta,"{reference}",2-s2.0-85000000001\n'.encode()
    assert ingest(corpus, scopus, wos(record(1, ANA)))["citations"] == links


def test_an_id_in_one_database_is_not_the_same_number_in_another(corpus):
    aminer = b"#*Dams\n#@Fen Fry\n#t2021\n#cDelta\n#index1\n#%2\n\n"
    pubmed = b"PMID- 2\nTI  - Silt.\nDP  - 2020\nFAU - Abara, Ana\nSO  - Delta. 2020.\n\n"
    summary = ingest(corpus, aminer, pubmed)
    assert (summary["publications"], summary["citations"]) == (2, 0)


@pytest.mark.parametrize(
    "difference",
    [
        {"biblio": {"volume": "88", "first_page": "501"}},
        {"authorships": [{"author": {"display_name": "Amit Abara"}}]},
        {"type": "erratum"},
    ],
)
def test_a_shared_title_and_surname_give_way_to_what_tells_papers_apart(corpus, difference):
    letter = record(1, ANA, TI="Letter to the Editor", VL="3", BP="10")
    other = work(1, ANA_THERE, title="Letter to the Editor") | difference
    assert ingest(corpus, wos(letter), jsonl(other))["publications"] == 2


def test_two_aminer_sets_may_use_one_number_for_two_papers(corpus):
    files = [
        b"#*%s\n#@Fen Fry\n#t2021\n#index1\n\n" % title for title in (b"Dams", b"Monsoon rain")
    ]
    assert ingest(corpus, *files)["publications"] == 2


@pytest.mark.parametrize("listed", [["Yi", "Yan"], ["Yi"]])
def test_namesakes_in_one_byline_keep_their_own_ids_across_databases(corpus, listed):
    elsewhere = work(1, *((given, f"{given} Wang", "US") for given in listed), doi="10.5555/1")
    ingest(corpus, wos(record(1, "Wang, Yan@US", "Wang, Yi@US")), jsonl(elsewhere))
    ids = {person.name: person.source_id.partition("/A")[2] for person in Author.objects.current()}
    assert ids == {"Yi Wang": "Yi", "Yan Wang": "Yan" * ("Yan" in listed)}


def test_an_article_number_stands_in_for_a_page(corpus):
    citing = record(2, BIR, CR="Abara A, 2020, RIVER LETT, V12, ARTN e345")
    assert ingest(corpus, wos(record(1, ANA, VL="12", AR="e345"), citing))["citations"] == 1


def test_parent_bodies_are_not_counted_as_further_institutions(corpus):
    ingest(corpus, wos(record(1, ANA, C3="Lotus University System; Lotus University")))
    assert len(paper(corpus, 1).institution_ids) == 1


def test_countries_that_other_tools_drop_are_counted(corpus):
    endings = ["Mongolia", "Bosnia & Herceg", "Cote Ivoire", "Greenland", "New Caledonia"]
    ingest(corpus, wos(record(1, "Fry, Fen", C1=[f"Inst Silt, {each}." for each in endings])))
    assert paper(corpus, 1).countries == ["BA", "CI", "GL", "MN", "NC"]
