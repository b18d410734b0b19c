from datetime import date
from functools import cached_property

from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Upper

from apps.accounts.models import User


class Country(models.Model):
    code = models.CharField(primary_key=True, max_length=2, help_text="ISO 3166 alpha-2.")
    name = models.CharField(max_length=100)
    latitude = models.FloatField()
    longitude = models.FloatField()

    class Meta:
        ordering = ("name",)
        verbose_name_plural = "countries"

    def __str__(self) -> str:
        return self.name


class CountryGroupQuerySet(models.QuerySet["CountryGroup"]):
    def editable_by(self, user: User) -> "CountryGroupQuerySet":
        defined_by_users = self.filter(shipped=False)
        return defined_by_users if user.is_superuser else defined_by_users.filter(owner=user)


class CountryGroup(models.Model):
    """Every signed-in user can use every group, so that a shared link opens the same view."""

    key = models.CharField(
        max_length=32,
        unique=True,
        validators=[RegexValidator(r"^[A-Za-z0-9_-]+\Z", "Use letters, digits, - and _ only.")],
        help_text="The short name in links, commands and the API, such as BIMSTEC.",
    )
    name = models.CharField(max_length=120)
    short_name = models.CharField(max_length=120, blank=True, editable=False)
    members = models.ManyToManyField(Country, related_name="groups")
    as_of = models.DateField("membership as of", default=date.today)
    note = models.TextField(blank=True, max_length=1000)
    shipped = models.BooleanField(default=False, editable=False)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")

    objects = CountryGroupQuerySet.as_manager()

    class Meta:
        ordering = ("name",)
        constraints = [
            models.UniqueConstraint(
                Upper("key"),
                name="one_group_per_key",
                violation_error_message="Another group already has this key.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def in_sentence(self) -> str:
        return self.short_name or self.name

    @property
    def label(self) -> str:
        return self.short_name.removeprefix("the ") or self.name

    @cached_property
    def codes(self) -> list[str]:
        return sorted(country.code for country in self.members.all())
