"""A harvest, and how far it has come. This outlasts its run's steps, so that it can resume."""

from django.db import models

from apps.accounts.models import User
from apps.corpus.models import Corpus, Role
from apps.harvest.counting import Count
from apps.harvest.search import Search
from apps.runs.models import Run


class HarvestQuerySet(models.QuerySet["Harvest"]):
    def open_to(self, user: User) -> "HarvestQuerySet":
        managed = models.Q(corpus__in=Corpus.objects.open_to(user, Role.MANAGER))
        return self.filter(managed | models.Q(corpus=None, created_by=user))


class Harvest(models.Model):
    """It has a run, and its new corpus is made, only once its count has been confirmed."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="harvests")
    new_name = models.TextField(blank=True)
    asked = models.JSONField()  # a Search
    counted = models.JSONField()  # a Count
    limit = models.PositiveIntegerField()
    key = models.TextField(blank=True, editable=False)  # erased once every page is stored
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField("counted", auto_now_add=True)

    run = models.OneToOneField(Run, models.CASCADE, null=True, related_name="harvest")
    import_run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="+")
    level = models.PositiveSmallIntegerField(default=0)  # steps out from the first papers
    pages = models.PositiveIntegerField(default=0)
    works = models.PositiveIntegerField(default=0)
    wakes_at = models.DateTimeField(null=True)

    objects = HarvestQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"Harvest for {self.corpus or self.new_name}"

    @property
    def search(self) -> Search:
        return Search(**self.asked)

    @property
    def count(self) -> Count:
        return Count(**self.counted)

    @property
    def latest_run(self) -> Run | None:
        return self.import_run or self.run

    @property
    def folder(self) -> str:
        assert self.corpus is not None
        return f"{self.corpus.folder}/harvests/{self.pk}"

    def page_name(self, number: int) -> str:
        return f"{self.folder}/{number}.jsonl.gz"


class Listing(models.Model):
    """One query of the harvest's present level, and where its next page starts."""

    harvest = models.ForeignKey(Harvest, models.CASCADE, related_name="listings")
    query = models.JSONField()
    cursor = models.TextField(default="*")  # empty after the last page

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Listing {self.pk}"


class Found(models.Model):
    """A stored work, so that it is stored once and its links are followed once."""

    pk = models.CompositePrimaryKey("harvest", "work")
    harvest = models.ForeignKey(Harvest, models.CASCADE, related_name="found", db_index=False)
    work = models.TextField()
    level = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.work
