from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.corpus.models import Author, Institution, Publication, bulk_link, country_codes
from apps.regions.models import Country
from apps.runs.models import ResultRow


def _number() -> Any:
    return models.FloatField(null=True)


def _whole() -> Any:
    return models.IntegerField(null=True)


def _once_per_run(subject: str) -> list[models.BaseConstraint]:
    # Being unique, its index is chosen even without statistics, and a needless join is dropped.
    return [models.UniqueConstraint(fields=[subject, "run"], name="one_%(class)s_each")]


class Scored(ResultRow):
    """A column for each of `measures.MEASURES`, and one for its rank. Null is unknown."""

    influence, influence_rank = _number(), _whole()
    pagerank, pagerank_rank = _number(), _whole()
    inventorrank, inventorrank_rank = _number(), _whole()
    citations, citations_rank = _whole(), _whole()
    counted_citations = _whole()
    times_cited, times_cited_rank = _whole(), _whole()
    impact, impact_rank = _number(), _whole()
    sjr_pagerank, sjr_pagerank_rank = _number(), _whole()
    sjr_inventorrank, sjr_inventorrank_rank = _number(), _whole()

    class Meta:
        abstract = True


class BodyOfWork(Scored):
    papers, papers_rank = _whole(), _whole()
    h_index, h_index_rank = _whole(), _whole()
    top_papers, top_papers_rank = _number(), _whole()

    class Meta:
        abstract = True


class AuthorScore(BodyOfWork):
    author = bulk_link(Author, db_index=False)
    countries = country_codes()
    former_countries = country_codes()
    institution = bulk_link(Institution, null=True)
    last_year = models.SmallIntegerField(null=True)
    followers = models.IntegerField()
    followees = _whole()  # themselves included, where self-citations count
    coauthors = models.IntegerField()
    team_papers = _whole()  # the sum of their ties to co-authors, as each such paper adds 1
    authorrank, authorrank_rank = _number(), _whole()

    class Meta:
        constraints = _once_per_run("author")


class PaperScore(Scored):
    publication = bulk_link(Publication, "scores", db_index=False)
    # The parts of its current influence that do not come from the walk.
    attention, recency = _number(), _number()
    top_share = _number()
    sjr = _number()

    class Meta:
        constraints = _once_per_run("publication")


class InstitutionScore(BodyOfWork):
    institution = bulk_link(Institution, db_index=False)
    last_year = models.SmallIntegerField(null=True)


class CountryScore(BodyOfWork):
    country = bulk_link(Country, db_index=False)
    last_year = models.SmallIntegerField(null=True)


class Agreement(ResultRow):
    level = models.TextField()
    a, b = models.TextField(), models.TextField()
    spearman = _number()
    shared_top = models.FloatField()


class RankRange(ResultRow):
    rank, best, worst = models.IntegerField(), models.IntegerField(), models.IntegerField()
    earlier = _whole()
    history = ArrayField(models.IntegerField())  # in the run's `years`; 0 where there was no rank

    class Meta:
        abstract = True


class AuthorRange(RankRange):
    author = bulk_link(Author, "ranges", db_index=False)

    class Meta:
        constraints = _once_per_run("author")


class PaperRange(RankRange):
    publication = bulk_link(Publication, "ranges", db_index=False)

    class Meta:
        constraints = _once_per_run("publication")


class InstitutionRange(RankRange):
    institution = bulk_link(Institution, "ranges", db_index=False)

    class Meta:
        constraints = _once_per_run("institution")


class CountryRange(RankRange):
    country = bulk_link(Country, "ranges", db_index=False)

    class Meta:
        constraints = _once_per_run("country")


class Bridge(ResultRow):
    author = bulk_link(Author, db_index=False)
    countries = country_codes()
    institution = bulk_link(Institution, null=True, db_index=False)
    joint_papers = models.IntegerField()
    joined = country_codes()
    share = models.FloatField()
    rank, best, worst = models.IntegerField(), models.IntegerField(), models.IntegerField()
    earlier = _whole()
