from django.db import models

from apps.corpus.models import Author, Institution, bulk_link, country_codes
from apps.runs.models import ResultRow


class MappedPerson(ResultRow):
    author = bulk_link(Author, db_index=False)
    countries = country_codes()
    institution = bulk_link(Institution, null=True, db_index=False)
    papers = models.IntegerField()
    ties = models.IntegerField()
    community = models.IntegerField()
    x = models.FloatField()
    y = models.FloatField()


class Tie(ResultRow):
    a = bulk_link(Author, db_index=False)
    b = bulk_link(Author, db_index=False)
    papers = models.IntegerField()
    cross_border = models.BooleanField()


class MappedCountry(ResultRow):
    country = models.CharField(max_length=2)
    name = models.TextField()
    member = models.BooleanField()
    papers = models.IntegerField()


class Flow(ResultRow):
    a = models.CharField(max_length=2)
    a_name = models.TextField()
    b = models.CharField(max_length=2)
    b_name = models.TextField()
    between_members = models.BooleanField()
    papers = models.IntegerField()
