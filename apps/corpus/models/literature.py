"""Papers, people and their links: what resolution makes of the stored records."""

from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Case, Q, Value, When
from django.db.models.expressions import RawSQL
from django.db.models.lookups import Exact

from apps.corpus.models.corpus import Corpus


def bulk_link(to: Any, related_name: str = "+", **options: Any) -> Any:
    """A foreign key of a table loaded by COPY.

    It has no constraint, since checking one per row costs more than the load. Such rows are
    written only under their corpus's lock or with their run, and go when that goes.
    """
    options.setdefault("on_delete", models.DO_NOTHING)
    return models.ForeignKey(to, db_constraint=False, related_name=related_name, **options)


def country_codes() -> Any:
    return ArrayField(models.CharField(max_length=2), default=list)


class CorpusRow(models.Model):
    corpus = bulk_link(Corpus, on_delete=models.CASCADE)
    corpus_id: int

    class Meta:
        abstract = True


class ClusterQuerySet(models.QuerySet[Any]):
    def current(self) -> Self:
        return self.filter(retired=False)

    def successor_of(self, pk: int) -> Any:
        """What an id stands for today, through any merges. None if unknown or withdrawn."""
        row = self.filter(pk=pk).first()
        if row is not None and row.retired:
            return self.successor_of(row.merged_into_id) if row.merged_into_id else None
        return row

    def ids_of(self, pk: int) -> list[int]:
        """Every id that stands for the same one today. A stored result may hold an earlier one."""
        today = self.successor_of(pk)
        ids = latest = [today.pk] if today else []
        while latest:
            merged = self.filter(corpus=today.corpus_id, retired=True, merged_into__in=latest)
            latest = list(merged.values_list("pk", flat=True))
            ids = ids + latest
        return ids


class Cluster(CorpusRow):
    """A paper or a person. Links and integrators hold its id, so the row outlives a merge."""

    source_id = models.TextField(blank=True, help_text="The id in the imported data, if any.")
    retired = models.BooleanField(db_default=False)
    merged_into = bulk_link("self", null=True, db_index=False)
    merged_into_id: int | None

    objects = ClusterQuerySet.as_manager()

    class Meta:
        abstract = True


class Venue(CorpusRow):
    key = models.BigIntegerField()
    name = models.TextField()
    source_id = models.TextField(blank=True)
    issns = ArrayField(models.CharField(max_length=8), default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "key"], name="one_venue_per_key")]

    def __str__(self) -> str:
        return self.name


class Institution(CorpusRow):
    key = models.BigIntegerField()
    name = models.TextField()
    source_id = models.TextField(blank=True)
    country = models.CharField(max_length=2, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus", "key"], name="one_institution_per_key")
        ]

    def __str__(self) -> str:
        return self.name


class Kind(models.TextChoices):
    """What a paper is to a country group."""

    DOMESTIC = "domestic", "One member alone"
    INTRA = "intra", "Members only"
    MIXED = "mixed", "Members and outsiders"
    EXTRA = "extra", "One member and outsiders"


def members_on_paper(members: list[str]) -> RawSQL:
    count = "SELECT count(*) FROM unnest(corpus_publication.countries) code WHERE code = ANY(%s)"
    return RawSQL(count, [members])


class PublicationQuerySet(ClusterQuerySet):
    def with_kind(self, members: list[str]) -> Self:
        """Papers with an address in a member country, each annotated with its Kind."""
        only_members = Q(countries__contained_by=members)
        kind = Case(
            When(countries__len=1, then=Value(Kind.DOMESTIC)),
            When(only_members, then=Value(Kind.INTRA)),
            When(Exact(members_on_paper(members), 1), then=Value(Kind.EXTRA)),
            default=Value(Kind.MIXED),
            output_field=models.TextField(),
        )
        return self.filter(countries__overlap=members).annotate(kind=kind)


class Publication(Cluster):
    database = models.TextField()  # that `source_id` is from
    source_ids = ArrayField(models.TextField(), default=list, help_text="Of all its records.")
    record_count = models.IntegerField()
    doi = models.TextField(blank=True)
    title = models.TextField(blank=True)
    year = models.SmallIntegerField(null=True)
    venue = bulk_link(Venue, null=True)
    types = ArrayField(models.TextField(), default=list)
    language = models.TextField(blank=True)
    volume = models.TextField(blank=True)
    issue = models.TextField(blank=True)
    page = models.TextField(blank=True)
    abstract = models.TextField(blank=True)
    keywords = ArrayField(models.TextField(), default=list)
    generated_keywords = ArrayField(models.TextField(), default=list)
    retracted = models.BooleanField(default=False)
    # With the addresses that the export ties to no author.
    countries = country_codes()
    institution_ids = ArrayField(models.BigIntegerField(), default=list)
    times_cited = models.IntegerField(null=True, help_text="Worldwide, on the export date.")
    times_cited_by_source = models.JSONField(default=dict)
    citation_count = models.IntegerField(db_default=0, help_text="From inside the corpus.")
    reference_count = models.IntegerField()  # wherever they point
    has_author_ids = models.BooleanField()
    # Orders the snapshot's rows within a year, whatever order the files came in.
    content_key = models.BigIntegerField()

    objects = PublicationQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "year"], name="publication_by_year"),
            GinIndex(fields=["countries"], name="publication_by_country"),
            GinIndex(fields=["institution_ids"], name="publication_by_institution"),
            models.Index(fields=["merged_into"], condition=Q(retired=True), name="merged_papers"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def byline(self) -> models.QuerySet["Authorship"]:
        return Authorship.objects.filter(publication=self, author__withheld=False).order_by(
            "position"
        )


class AuthorQuerySet(ClusterQuerySet):
    def shown(self) -> Self:
        return self.current().filter(withheld=False)

    def successor_of(self, pk: int) -> Any:
        found = super().successor_of(pk)
        return None if found is None or found.withheld else found


class Author(Cluster):
    # A withheld person's name and ids are not stored here or in their authorships at all.
    withheld = models.BooleanField()
    corrected = models.BooleanField()  # a manager has said who this is
    name = models.TextField()
    name_key = models.BigIntegerField()  # of the surname and first initial
    first_name_key = models.BigIntegerField()  # 0 where only initials are known
    orcid = models.TextField(blank=True)
    # Both as of the person's latest year with an address.
    countries = country_codes()
    institution = bulk_link(Institution, null=True, db_index=False)
    paper_count = models.IntegerField()
    first_year = models.SmallIntegerField(null=True)
    last_year = models.SmallIntegerField(null=True)

    objects = AuthorQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        indexes = [
            models.Index(fields=["name_key"], name="author_by_name"),
            models.Index(fields=["corpus"], condition=Q(withheld=True), name="withheld_authors"),
            models.Index(fields=["merged_into"], condition=Q(retired=True), name="merged_authors"),
        ]

    def __str__(self) -> str:
        return self.name


class Authorship(CorpusRow):
    pk = models.CompositePrimaryKey("publication", "position")
    publication = bulk_link(Publication, "authorships", db_index=False)
    position = models.IntegerField(help_text="In the byline, from 1.")
    author = bulk_link(Author, "authorships")
    name = models.TextField(help_text="As this paper gives it.")
    countries = country_codes()
    institution_ids = ArrayField(models.BigIntegerField(), default=list)
    addresses_inferred = models.BooleanField(
        help_text="The export does not tie addresses to authors, and only one reading is possible."
    )
    corresponding = models.BooleanField()

    def __str__(self) -> str:
        return self.name


class Citation(CorpusRow):
    pk = models.CompositePrimaryKey("citing", "cited")
    citing = bulk_link(Publication, "references", db_index=False)
    cited = bulk_link(Publication, "citations")

    def __str__(self) -> str:
        return f"{self.citing} cites {self.cited}"
