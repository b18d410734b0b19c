from django.db import models

from apps.corpus.models import Author, Institution, Publication, bulk_link, country_codes
from apps.runs.models import ResultRow


class AuthorScore(ResultRow):
    author = bulk_link(Author, db_index=False)
    countries = country_codes()
    institution = bulk_link(Institution, null=True, db_index=False)
    last_year = models.SmallIntegerField(null=True)
    papers = models.IntegerField()
    citations = models.IntegerField()
    followers = models.IntegerField()
    coauthors = models.IntegerField()
    pagerank = models.FloatField()
    authorrank = models.FloatField()
    inventorrank = models.FloatField()
    pagerank_rank = models.IntegerField()
    authorrank_rank = models.IntegerField()


class PaperScore(ResultRow):
    publication = bulk_link(Publication, db_index=False)
    citations = models.IntegerField()
    pagerank = models.FloatField()
    inventorrank = models.FloatField()
    pagerank_rank = models.IntegerField()
