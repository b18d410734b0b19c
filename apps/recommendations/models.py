from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.corpus.models import Author, Institution, bulk_link, country_codes
from apps.runs.models import ResultRow


class Pair(ResultRow):
    a = bulk_link(Author, db_index=False)
    a_countries = country_codes()
    a_institution = bulk_link(Institution, null=True, db_index=False)
    a_career_age = models.SmallIntegerField(null=True)
    b = bulk_link(Author, db_index=False)
    b_countries = country_codes()
    b_institution = bulk_link(Institution, null=True, db_index=False)
    b_career_age = models.SmallIntegerField(null=True)
    probability = models.FloatField()
    fit = models.FloatField(null=True)
    untapped = models.FloatField(null=True, help_text="Set for the pairs of the untapped list.")
    topic = models.TextField(db_default="", help_text="The label of a field that both work in.")
    cross_border = models.BooleanField()
    shared_coauthors = models.IntegerField()
    go_between = bulk_link(Author, null=True, db_index=False)
    same_institution = models.BooleanField()
    citations = models.IntegerField(help_text="In both directions.")
    citations_from_a = models.IntegerField(null=True)
    keywords = ArrayField(models.TextField())
