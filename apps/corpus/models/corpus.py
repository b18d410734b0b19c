"""A corpus, how it was collected, and who may use it."""

from datetime import date
from typing import Any
from uuid import uuid4

from anyascii import anyascii
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import slugify
from rest_framework.exceptions import PermissionDenied

from apps.accounts.models import User
from apps.regions.models import Country, CountryGroup
from apps.science.snapshot import EARLIEST_YEAR, LATEST_YEAR

# One country on more than this share of papers suggests an export of that country's papers.
NATIONAL_SHARE = 0.8
LONGEST_NAME = 120


class Role(models.TextChoices):
    """In rising order: each role may do all that the earlier ones may."""

    VIEWER = "viewer", "Viewer: reads results"
    ANALYST = "analyst", "Analyst: also starts analyses"
    MANAGER = "manager", "Manager: also uploads and chooses members"


class Frame(models.TextChoices):
    TOPIC = "topic", "A topic, worldwide"
    COUNTRIES = "countries", "All papers of named countries"
    UNKNOWN = "unknown", "Unknown"


class CorpusQuerySet(models.QuerySet["Corpus"]):
    def open_to(self, user: User, role: Role = Role.VIEWER) -> "CorpusQuerySet":
        """The corpora in which the user has at least this role. All access starts here."""
        if user.is_superuser:
            return self
        enough = Role.values[Role.values.index(role) :]
        return self.filter(members__user=user, members__role__in=enough)


class Corpus(models.Model):
    name = models.CharField(max_length=LONGEST_NAME, unique=True)
    slug = models.SlugField(
        max_length=LONGEST_NAME,
        unique=True,
        editable=False,
        help_text="Its name in links and the API.",
    )
    source = models.CharField(
        max_length=200, blank=True, help_text="Leave empty to name the databases of its files."
    )
    query = models.TextField(blank=True, help_text="The search that selected these papers.")
    exported_on = models.DateField(
        null=True, blank=True, help_text="Leave empty to use the date that the files state."
    )
    frame = models.CharField(
        max_length=10,
        choices=Frame,
        default=Frame.UNKNOWN,
        help_text="What the export set out to cover.",
    )
    frame_countries = models.ManyToManyField(
        Country, blank=True, related_name="+", help_text="For a frame of named countries."
    )
    last_complete_year = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(EARLIEST_YEAR), MaxValueValidator(LATEST_YEAR)],
        help_text="Models and trends end here. Leave empty for the last year with papers, "
        "or the year before the export if that is earlier.",
    )
    hong_kong_and_macao_apart = models.BooleanField(
        "count Hong Kong and Macao apart from China", default=False
    )
    opening_group = models.ForeignKey(
        CountryGroup,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The country group that its pages show at first.",
    )
    synthetic = models.BooleanField(
        default=False, help_text="The data is invented, and every page says so."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    # Names the corpus's folder in storage, which an id would not do across databases.
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)

    # Written by imports.
    version = models.PositiveIntegerField(default=0, editable=False)
    rules_version = models.PositiveIntegerField(default=0, editable=False)  # of its resolution
    index_version = models.PositiveIntegerField(db_default=0, default=0, editable=False)
    databases = ArrayField(models.TextField(), default=list, editable=False)
    first_year = models.PositiveSmallIntegerField(null=True, editable=False)
    last_year = models.PositiveSmallIntegerField(null=True, editable=False)
    files_exported_on = models.DateField(null=True, editable=False)
    imported_on = models.DateField(null=True, editable=False)  # its last year's papers
    publication_count = models.PositiveIntegerField(default=0, editable=False)
    authorship_count = models.PositiveBigIntegerField(default=0, editable=False)
    author_count = models.PositiveIntegerField(default=0, editable=False)
    citation_count = models.PositiveBigIntegerField(default=0, editable=False)
    papers_with_country = models.PositiveIntegerField(default=0, editable=False)
    papers_by_country = models.JSONField(default=dict, editable=False)

    objects = CorpusQuerySet.as_manager()

    class Meta:
        ordering = ("name",)
        verbose_name_plural = "corpora"

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        """Never writes back the totals: an import may have changed them since they were read."""
        if not self._state.adding:
            options.setdefault(
                "update_fields",
                [f.name for f in self._meta.concrete_fields if f.editable and not f.primary_key],
            )
        super().save(**options)

    def clean(self) -> None:
        """Sets a new corpus's slug. Commands take a name or a slug, so neither may be shared."""
        self.name = " ".join(self.name.split())
        slug = slugify(anyascii(self.name))[:LONGEST_NAME]
        if not slug or len(self.name) > LONGEST_NAME:
            problem = (
                f"A corpus's name needs a letter or digit, and at most {LONGEST_NAME} characters."
            )
            raise ValidationError({"name": problem})
        others = Corpus.objects.exclude(pk=self.pk or 0)
        if others.filter(models.Q(slug=slug) | models.Q(name__iexact=self.name)).exists():
            raise ValidationError(
                {"name": f"Another corpus goes by “{slug}”. Choose another name."}
            )
        self.slug = self.slug or slug

    def allows(self, user: User, role: Role) -> bool:
        return Corpus.objects.open_to(user, role).contains(self)

    def require(self, user: User, role: Role) -> None:
        if not self.allows(user, role):
            raise PermissionDenied(f"This needs the {role.value} role in {self.name}.")

    @property
    def folder(self) -> str:
        return f"corpora/{self.uuid}"

    @property
    def origin(self) -> str:
        return self.source or " and ".join(self.databases)

    @property
    def export_date(self) -> date | None:
        return self.exported_on or self.files_exported_on

    @property
    def complete_through(self) -> int | None:
        """The last full year. Never guessed from counts: a quiet year is still a full one."""
        if self.last_year is None or self.imported_on is None:
            return None
        # Files that state no date were exported no later than they were imported.
        exported = self.export_date or self.imported_on
        return min(self.last_year, self.last_complete_year or exported.year - 1)

    @property
    def covered_countries(self) -> list[str]:
        """The countries whose papers the export was limited to, stated or apparent."""
        if self.frame == Frame.UNKNOWN:
            most = NATIONAL_SHARE * self.publication_count
            return sorted(code for code, papers in self.papers_by_country.items() if papers > most)
        if self.frame == Frame.COUNTRIES:
            return sorted(country.code for country in self.frame_countries.all())
        return []

    @property
    def totals(self) -> dict[str, int | dict[str, int]]:
        by_size = sorted(self.papers_by_country.items(), key=lambda item: (-item[1], item[0]))
        return {
            "publications": self.publication_count,
            "authorships": self.authorship_count,
            "authors": self.author_count,
            "citations": self.citation_count,
            "countries": dict(by_size),
        }


class Member(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.VIEWER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.corpus}"
