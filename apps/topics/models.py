from django.contrib.postgres.fields import ArrayField
from django.db import models

from apps.corpus.models import Author, Publication, bulk_link, country_codes
from apps.runs.models import ResultRow


class FoundField(ResultRow):
    label = models.TextField()
    keywords = ArrayField(models.TextField())


class PaperField(ResultRow):
    publication = bulk_link(Publication, db_index=False)
    field = models.TextField(null=True)  # noqa: DJ001 - a field's label; unknown is not a label
    # Copied from the paper, so that a scope is counted without a join.
    year = models.SmallIntegerField(null=True)
    countries = country_codes()

    class Meta:
        # Being unique, its index is chosen for a paper's field even without statistics.
        constraints = [
            models.UniqueConstraint(fields=["publication", "run"], name="one_field_each")
        ]
        indexes = [models.Index(fields=["run", "field", "year"], name="papers_of_field")]


class PaperLink(ResultRow):
    citing = bulk_link(Publication, db_index=False)
    cited = bulk_link(Publication, db_index=False)


class PersonPaper(ResultRow):
    author = bulk_link(Author, db_index=False)
    paper = bulk_link(Publication, db_index=False)


class PersonTie(ResultRow):
    a = bulk_link(Author, db_index=False)
    b = bulk_link(Author, db_index=False)
    a_is_first = models.BooleanField()  # co-authors have a row in each direction
    citations = models.IntegerField()
    joint_papers = models.IntegerField()
