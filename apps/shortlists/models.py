"""Users' stored data. A shortlist copies what it shows, so it outlasts the run behind it."""

from collections.abc import Iterable

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from apps.accounts.models import User
from apps.corpus.models import Author, Corpus, Role, bulk_link, country_codes
from apps.corpus.scope import Scope
from apps.corpus.topic import Topic, parse_topic
from apps.regions.models import CountryGroup
from apps.runs.models import Run

MOST_GRANTS = 100
LONGEST_NAME = 200
LONGEST_NOTE = 2000


class Objective(models.TextChoices):
    UNTAPPED = "untapped", "Untapped"
    PROBABLE = "probable", "Most probable"


class Mark(models.TextChoices):
    NONE = "none"
    PINNED = "pinned"
    DISMISSED = "dismissed"


class Copied(models.Model):
    """Where its figures came from."""

    run_number = models.BigIntegerField(help_text="The id of the recommendations' run.")
    corpus_version = models.PositiveIntegerField()
    year = models.SmallIntegerField(help_text="The last year that the model saw.")

    class Meta:
        abstract = True

    def copy_provenance(self, run: Run) -> None:
        self.run_number, self.corpus_version = run.pk, run.corpus_version
        self.year = run.summary["year"]


class ShortlistQuerySet(models.QuerySet["Shortlist"]):
    def open_to(self, user: User, role: Role = Role.VIEWER) -> "ShortlistQuerySet":
        return self.filter(corpus__in=Corpus.objects.open_to(user, role))


class Shortlist(Copied):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="shortlists")
    name = models.CharField(max_length=LONGEST_NAME)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)

    # The scope and the filters, as they were when it was made.
    group_key = models.TextField(blank=True)
    group_name = models.TextField(blank=True, help_text="As it reads in a sentence.")
    members = country_codes()
    until = models.SmallIntegerField(null=True)
    about = models.TextField(blank=True, help_text="The topic, as it was typed.")
    filters = models.JSONField(default=dict)
    filters_in_words = models.TextField(help_text='What follows "Pairs" in a sentence.')

    names_held = models.JSONField(
        default=list, help_text="Each [id, name] that it has shown, since a note may repeat one."
    )

    grants = models.PositiveSmallIntegerField(
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_GRANTS)],
        help_text="One for each pair.",
    )
    objective = models.CharField(max_length=20, choices=Objective, default=Objective.UNTAPPED)
    every_member = models.BooleanField(
        default=False, help_text="Each member of the group has someone on a chosen pair."
    )
    may_leave_out = country_codes()
    each_person_once = models.BooleanField(default=True)
    early_career_percent = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(100)],
        help_text="At least this share of the pairs has an early-career researcher.",
    )

    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    method_version = models.PositiveIntegerField()
    chosen_at = models.DateTimeField()
    total = models.FloatField(help_text="The objective, summed over the chosen pairs.")
    total_without_rules = models.FloatField(
        help_text="That of as many best-scoring pairs, matching or pinned, with no rule."
    )

    objects = ShortlistQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"Shortlist {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shortlist", args=[self.pk])

    def remember_names(self, entries: Iterable["Entry"]) -> None:
        held = {(pk, name) for pk, name in self.names_held}
        for entry in entries:
            roles = ("a", "b", "go_between")
            held |= {(getattr(entry, f"{r}_id"), getattr(entry, f"{r}_name")) for r in roles}
        self.names_held = sorted([pk, name] for pk, name in held if pk)

    @property
    def chosen_topic(self) -> Topic | None:
        return parse_topic(self.about) if self.about else None

    @property
    def scope(self) -> Scope:
        """With the group as it was, whatever has become of it. For sentences and queries."""
        if not self.members:
            return Scope(self.corpus, until=self.until, about=self.chosen_topic)
        group = CountryGroup(key=self.group_key, name=self.group_name)
        group.codes = self.members
        return Scope(self.corpus, group, until=self.until, about=self.chosen_topic)

    @property
    def scope_today(self) -> Scope:
        """For links to other pages."""
        group = CountryGroup.objects.filter(key=self.group_key).first()
        return Scope(self.corpus, group, until=self.until, about=self.chosen_topic)

    @property
    def required_members(self) -> frozenset[str]:
        return frozenset(self.members if self.every_member else ()) - {*self.may_leave_out}

    @property
    def early_career_grants(self) -> int:
        return -(-self.grants * self.early_career_percent // 100)


class Entry(Copied):
    """A pair that is or was chosen, or has a mark or a note. Show it only through `privacy`."""

    shortlist = models.ForeignKey(Shortlist, models.CASCADE, related_name="entries")
    place = models.PositiveSmallIntegerField(null=True, help_text="From 1. Empty if not chosen.")
    mark = models.CharField(max_length=10, choices=Mark, default=Mark.NONE)
    note = models.TextField(blank=True)

    a = bulk_link(Author, db_index=False)
    a_id: int
    a_source_id = models.TextField(blank=True)
    a_name = models.TextField()
    a_countries = country_codes()
    a_institution = models.TextField(blank=True)
    a_career_age = models.SmallIntegerField(null=True)
    b = bulk_link(Author, db_index=False)
    b_id: int
    b_source_id = models.TextField(blank=True)
    b_name = models.TextField()
    b_countries = country_codes()
    b_institution = models.TextField(blank=True)
    b_career_age = models.SmallIntegerField(null=True)
    early_career = models.BooleanField()
    probability = models.FloatField()
    fit = models.FloatField(null=True)
    untapped = models.FloatField(null=True)
    topic = models.TextField(blank=True)
    why = models.TextField()
    go_between = bulk_link(Author, null=True, db_index=False)
    go_between_id: int | None
    go_between_name = models.TextField(blank=True, help_text="As it stands in `why`.")

    class Meta:
        ordering = ("place", "pk")
        constraints = [
            models.UniqueConstraint(
                fields=["shortlist", "place"],
                name="one_pair_per_place",
                deferrable=models.Deferrable.DEFERRED,
            ),
            models.CheckConstraint(
                condition=models.Q(place=None) | ~models.Q(mark=Mark.DISMISSED),
                name="dismissed_pairs_are_not_chosen",
            ),
        ]

    def __str__(self) -> str:
        return f"Pair {self.pk} of {self.shortlist}"
