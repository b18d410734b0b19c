from importlib import import_module

import pytest
from django.apps import apps

from apps.corpus.models import Author
from apps.rankings import models
from tests.exports import RIVERS
from tests.rankings.test_pages import TABS

EARLIER = ("pagerank", "authorrank", "inventorrank", "papers", "citations", "institution")


@pytest.mark.parametrize("links", [9, 0])
def test_a_result_from_before_the_new_measures_stays_readable(ranked, corpus, links):
    analyst = ranked(RIVERS)
    corpus.runs.exclude(kind__in=["import", "rankings"]).delete()
    summary = {"authors": 6, "authors_without_country": 1, "papers": 7, "follow_links": links}
    corpus.runs.filter(kind="rankings").update(
        method_version=1, key="0", summary=summary, inputs={}
    )
    for model in (models.InstitutionScore, models.CountryScore, models.Agreement):
        model.objects.all().delete()
    for model in (models.AuthorScore, models.PaperScore):
        kept = (*EARLIER, "pagerank_rank", "authorrank_rank", "last_year")
        added = [f.name for f in model._meta.concrete_fields if f.null and f.name not in kept]
        model.objects.update(**dict.fromkeys(added))

    import_module("apps.rankings.migrations.0002_more_measures_and_levels").name_earlier_measures(
        apps, None
    )

    assert len(analyst.rows("authors", "pagerank", group="SAARC")) == 4
    person = Author.objects.get(name="Ana Abara").pk
    for page in ("/", f"/people/{person}/", *(f"/influencers/{tab}" for tab in TABS[:4])):
        assert "Out of date" in analyst.get(f"{page}?corpus=rivers").text
    assert "Update" in analyst.get("/influencers/compare/?corpus=rivers").text
