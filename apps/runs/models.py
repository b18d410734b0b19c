from django.db import models

from apps.accounts.models import User
from apps.corpus.models import Corpus, Role, bulk_link


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (State.QUEUED, State.RUNNING)


class RunQuerySet(models.QuerySet["Run"]):
    def open_to(self, user: User, role: Role = Role.VIEWER) -> "RunQuerySet":
        return self.filter(corpus__in=Corpus.objects.open_to(user, role))

    def active(self) -> "RunQuerySet":
        return self.filter(state__in=ACTIVE)


class Run(models.Model):
    """One piece of background work, and the provenance of what it produced."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="runs")
    kind = models.CharField(max_length=40)
    inputs = models.JSONField(default=dict)
    parameters = models.JSONField(default=dict)
    corpus_version = models.PositiveIntegerField()
    method_version = models.PositiveIntegerField()
    software = models.JSONField(default=dict, help_text="The versions of the libraries used.")
    # Requests with equal keys share one run.
    key = models.CharField(max_length=64, unique=True)
    # The key without the versions: an older run of a series is its stale result.
    series = models.CharField(max_length=64, db_index=True)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    on_workers = models.BooleanField(help_text="False while only a command is executing it.")
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    message = models.TextField(blank=True, help_text="What it is doing, or why it failed.")
    refused = models.BooleanField(
        default=False, help_text="It failed because of its input, so a retry would fail too."
    )
    summary = models.JSONField(default=dict)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)
        indexes = [
            models.Index(fields=["id"], condition=models.Q(state__in=ACTIVE), name="active_runs")
        ]

    def __str__(self) -> str:
        return f"{self.kind} run {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def is_done(self) -> bool:
        return self.state == State.DONE

    @property
    def activity(self) -> str:
        return self.message or ("Waiting for a worker" if self.state == State.QUEUED else "Working")

    @property
    def percent(self) -> int:
        return round(100 * self.progress)

    @property
    def folder(self) -> str:
        return f"{self.corpus.folder}/runs/{self.pk}"


class Stage(models.IntegerChoices):
    PLAN = 0
    PART = 1
    COMBINE = 2


class Step(models.Model):
    """A unit of an active run. It may start once every step of an earlier stage is done."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps")
    stage = models.PositiveSmallIntegerField(choices=Stage)
    part = models.JSONField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.BooleanField(default=False)

    class Meta:
        ordering = ("stage", "pk")

    def __str__(self) -> str:
        return f"{self.get_stage_display()} of {self.run}"


class ResultRow(models.Model):
    """The base of every result table. Results are a cache: a run can always make them again."""

    pk = models.CompositePrimaryKey("run", "row")
    run = bulk_link(Run, on_delete=models.CASCADE, db_index=False)
    row = models.IntegerField(help_text="The place in the table's own order, from 1.")

    class Meta:
        abstract = True
