from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.corpus.models import Author, Institution, bulk_link, country_codes
from apps.runs.models import ResultRow


class Pair(ResultRow):
    a = bulk_link(Author, db_index=False)
    a_countries = country_codes()
    a_institution = bulk_link(Institution, null=True, db_index=False)
    b = bulk_link(Author, db_index=False)
    b_countries = country_codes()
    b_institution = bulk_link(Institution, null=True, db_index=False)
    probability = models.FloatField()
    cross_border = models.BooleanField()
    shared_coauthors = models.IntegerField()
    go_between = bulk_link(Author, null=True, db_index=False)
    same_institution = models.BooleanField()
    citations = models.IntegerField()
    keywords = ArrayField(models.TextField())
