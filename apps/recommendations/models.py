from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.corpus.models import Author, Institution, bulk_link, country_codes
from apps.runs.models import ResultRow


class Pair(ResultRow):
    a = bulk_link(Author)
    a_countries = country_codes()
    a_institution = bulk_link(Institution, null=True)
    a_career_age = models.SmallIntegerField(null=True)
    b = bulk_link(Author)
    b_countries = country_codes()
    b_institution = bulk_link(Institution, null=True)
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
    title_words = ArrayField(models.TextField(), db_default=[])


class Learner(ResultRow):
    """One of the published model's learners, tested under one protocol."""

    protocol = models.TextField()
    learner = models.TextField()
    accuracy = models.FloatField()
    precision = models.FloatField()
    recall = models.FloatField()
    f1 = models.FloatField()
    auc = models.FloatField()
    best_threshold = models.FloatField()
    true_positives = models.IntegerField()
    false_positives = models.IntegerField()
    false_negatives = models.IntegerField()
    true_negatives = models.IntegerField()


class ListRow(ResultRow):
    """A figure of the record of one list: one kind of tie in one group."""

    members = country_codes()
    ties = models.TextField()

    class Meta:
        abstract = True


class Hits(ListRow):
    method = models.TextField()
    top = models.IntegerField()
    listed = models.IntegerField()
    hits = models.FloatField()
    promised = models.FloatField(null=True)
    precision = models.FloatField(null=True)
    recall = models.FloatField(null=True)
    formed = models.IntegerField()
    possible = models.BigIntegerField()


class Calibration(ListRow):
    method = models.TextField()
    predicted = models.FloatField()
    pairs = models.BigIntegerField()
    formed = models.IntegerField()
    observed = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()


class Breakdown(ListRow):
    factor = models.TextField()
    stratum = models.TextField()
    people = models.IntegerField()
    listed = models.IntegerField()
    formed = models.IntegerField()
    hits = models.IntegerField()
    promised = models.FloatField()


class Driver(ResultRow):
    evidence = models.TextField()
    share = models.FloatField()
