from dataclasses import fields
from datetime import date

import numpy as np
import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from scipy import sparse

from apps.corpus.bulk import copy_rows
from apps.corpus.models import Corpus, Venue
from apps.corpus.services import create_corpus, delete_corpus, find_corpus
from apps.corpus.snapshots import load_snapshot
from apps.science.errors import Refusal
from tests.exports import ANA, BIR, CHA, DAN, RIVERS, finish_all, ingest, record, wos


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ({}, 2020),
        ({"files_exported_on": date(2020, 8, 5)}, 2019),
        ({"files_exported_on": date(2020, 8, 5), "exported_on": date(2021, 1, 2)}, 2020),
        ({"imported_on": date(2020, 12, 31)}, 2019),
        ({"last_complete_year": 2017}, 2017),
        ({"last_complete_year": 2030}, 2020),
    ],
)
def test_the_last_complete_year(stated, expected):
    known = {"last_year": 2020, "imported_on": date(2026, 1, 1)}
    assert Corpus(**known | stated).complete_through == expected


def test_an_import_records_where_and_when_the_files_came_from(corpus):
    ingest(corpus, wos(record(1, ANA, year=2019, DA="2019-08-05")))
    assert (corpus.origin, corpus.complete_through) == ("Web of Science", 2018)
    ingest(corpus, wos(record(2, ANA, year=2023)))
    assert (corpus.export_date, corpus.complete_through) == (None, 2023)


def test_adding_an_old_paper_later_does_not_complete_the_last_year(corpus):
    ingest(corpus, wos(record(1, ANA, year=2023)))
    corpus.uploads.update(created_at="2023-03-01T00:00Z")
    ingest(corpus, wos(record(2, ANA, year=2010, DA="2025-01-01")))
    assert corpus.complete_through == 2022


def test_one_country_on_most_papers_suggests_a_national_corpus():
    assert Corpus(publication_count=100, papers_by_country={"BE": 81}).covered_countries == ["BE"]
    assert Corpus(publication_count=100, papers_by_country={"BE": 80}).covered_countries == []


@pytest.mark.parametrize("name", ["sud asia", "SUD-ASIA", "Sud  Ásia!", " ", "?", "x" * 121])
def test_no_corpus_can_pass_for_another(db, name):
    first = create_corpus(Corpus(name="Sud Ásia"), by=None)
    with pytest.raises(Refusal, match="name"):
        create_corpus(Corpus(name=name), by=None)
    assert find_corpus("sud-asia") == find_corpus("SUD ÁSIA") == first


def test_the_api_refuses_a_name_or_a_change_that_would_mislead(corpus, signed_in):
    create_corpus(Corpus(name="Lakes"), by=None)
    manager = signed_in(corpus, "manager")
    for change in ({"name": "lakes"}, {"complete_through": 2005}):
        response = manager.patch("/api/v1/corpora/rivers/", change, "application/json")
        assert list(response.json()["fields"]) == list(change)
    renamed = manager.patch("/api/v1/corpora/rivers/", {"name": "Streams"}, "application/json")
    assert renamed.json()["slug"] == "rivers"


def test_saving_a_description_does_not_undo_an_import(corpus):
    opened_earlier = Corpus.objects.get()
    ingest(corpus, RIVERS)
    opened_earlier.query = "TS=silt"
    opened_earlier.save()
    corpus.refresh_from_db()
    assert (corpus.query, corpus.version, corpus.publication_count) == ("TS=silt", 1, 7)


def test_deleting_a_corpus_leaves_nothing_of_it(corpus, django_capture_on_commit_callbacks):
    ingest(corpus, RIVERS, then_analyse=True)
    finish_all()
    with django_capture_on_commit_callbacks(execute=True):
        delete_corpus(corpus)
    ours = [m for m in apps.get_models() if m.__module__.startswith("apps.")]
    assert {model._meta.app_label for model in ours if model.objects.exists()} == {"regions"}
    assert not default_storage.exists(corpus.folder)


def test_copy_keeps_awkward_text_in_arrays(corpus):
    awkward = ['a "b"', "c\\", "NULL", "", "{d,e}", "f\tg\nh"]
    copy_rows(
        Venue, ["corpus", "key", "name", "source_id", "issns"], [(corpus.pk, 1, "\\.", "", awkward)]
    )
    assert Venue.objects.values_list("issns", "name").get() == (awkward, "\\.")


def test_the_snapshot_does_not_depend_on_the_order_of_files(db):
    files = [
        wos(record(1, ANA, BIR, DE="silt; ice"), record(2, DAN, year=2019, SO="DELTA")),
        wos(record(3, CHA, ANA, cites=[1, 2], DE="dams"), record(4, BIR, year=None)),
    ]
    snapshots = []
    for name, uploads in {"a": files, "b": files[::-1]}.items():
        corpus = create_corpus(Corpus(name=name), by=None)
        for file in uploads:
            ingest(corpus, file)
        snapshots.append(load_snapshot(corpus, corpus.version))
    first, second = snapshots
    assert first.years.tolist() == [2019, 2020, 2020, -1]
    assert first.text() == second.text()
    for name in (f.name for f in fields(first) if not f.name.endswith(("_ids", "text"))):
        a, b = (
            v.toarray() if sparse.issparse(v) else v for v in (getattr(s, name) for s in snapshots)
        )
        assert np.array_equal(a, b), name


def test_a_version_is_read_once_and_never_from_a_later_one(corpus, django_assert_num_queries):
    for number in (1, 2, 3):
        ingest(corpus, wos(record(number, ANA)))
        if number == 1:
            load_snapshot(corpus, 1)
    with django_assert_num_queries(2):  # the lock and its release
        assert load_snapshot(corpus, 1).paper_count == 1
    with pytest.raises(Refusal, match="changed"):
        load_snapshot(corpus, 2)
