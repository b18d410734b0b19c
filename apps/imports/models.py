"""What was uploaded and decided, and the indexes that resolution keeps beside it."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models

from apps.accounts.models import User
from apps.corpus.models import Corpus, CorpusRow, Publication, Role, bulk_link
from apps.runs.models import Run


def keys() -> Any:
    return ArrayField(models.BigIntegerField())


class UploadQuerySet(models.QuerySet["Upload"]):
    def open_to(self, user: User) -> "UploadQuerySet":
        return self.filter(corpus__in=Corpus.objects.open_to(user, Role.MANAGER))

    def in_force(self) -> "UploadQuerySet":
        return self.filter(imported_at__isnull=False, withdrawn=False)


class Upload(models.Model):
    """Files that are imported together: all of them or none."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="uploads")
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="upload")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField("uploaded", auto_now_add=True)
    imported_at = models.DateTimeField(null=True)  # empty unless its import succeeded
    withdrawn = models.BooleanField(default=False)

    objects = UploadQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"Upload to {self.corpus}"

    @property
    def file_names(self) -> str:
        first, *others = self.files.all()
        return f"{first} and {len(others)} more" if others else str(first)


class SourceFile(models.Model):
    """A file exactly as it was given. The name is only data: storage goes by the digest."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files")
    name = models.TextField()
    size = models.BigIntegerField()
    sha256 = models.CharField(max_length=64)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    @property
    def storage_name(self) -> str:
        return f"{self.upload.corpus.folder}/uploads/{self.upload_id}/{self.sha256}"


class ExportQuerySet(models.QuerySet["Export"]):
    def in_force(self) -> "ExportQuerySet":
        return self.filter(upload__withdrawn=False)


class Export(models.Model):
    """One export that an import read: an uploaded file, or a member of an uploaded zip."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="exports")
    file = models.ForeignKey(SourceFile, models.CASCADE, related_name="+")
    member = models.IntegerField(null=True, help_text="Its place in the zip, if it came in one.")
    name = models.TextField()
    format = models.TextField()
    reader_version = models.PositiveIntegerField()
    databases = ArrayField(models.TextField())
    exported_on = models.DateField(null=True)
    last_year = models.SmallIntegerField(null=True)
    unit = models.TextField(help_text='What places are counted in: "line" or "record".')
    record_count = models.IntegerField()
    # Which records it held and where, those that other files also hold included.
    record_ids = keys()
    places = keys()
    rejected_count = models.IntegerField()
    warnings = ArrayField(models.TextField())
    unknown_endings = models.JSONField()  # of addresses that name no country, with their counts

    objects = ExportQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name


class RejectedRecord(models.Model):
    export = bulk_link(Export, "rejections", on_delete=models.CASCADE)
    place = models.IntegerField()
    reason = models.TextField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.reason


class JournalRank(models.Model):
    """A journal's SCImago rank in one year."""

    export = bulk_link(Export, on_delete=models.CASCADE)
    title = models.TextField()
    issns = ArrayField(models.CharField(max_length=8))
    year = models.SmallIntegerField(null=True)
    sjr = models.FloatField(null=True)
    quartile = models.SmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.title


class CorrectionKind(models.TextChoices):
    MERGE = "merge"  # details: people, two lists of `decisions.Anchor`; authors, their ids
    SPLIT = "split"  # people, two lists
    WITHHOLD = "withhold"  # people, one list; ids, which sources know them by
    INSTITUTION = "institution"  # kept and others, each [name, source id, country]
    COUNTRY = "country"  # ending and country
    WITHDRAWAL = "withdrawal"  # upload


class CorrectionQuerySet(models.QuerySet["Correction"]):
    def in_force(self) -> "CorrectionQuerySet":
        return self.filter(made_at__isnull=False, undone_at__isnull=True)


class Correction(models.Model):
    """A manager's decision. It is never deleted: undoing it only marks it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=12, choices=CorrectionKind)
    details = models.JSONField()
    description = models.TextField()
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(null=True)  # empty until its run has applied it
    undone_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    undone_at = models.DateTimeField(null=True)

    objects = CorrectionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.description


class StoredRecord(CorpusRow):
    """A `records.Record`, with its author mentions, as MessagePack. Never changed."""

    fingerprint = models.UUIDField()  # of the content
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fingerprint", "corpus"], name="each_record_once")
        ]

    def __str__(self) -> str:
        return f"Record {self.pk}"


class RecordLink(CorpusRow):
    """The paper that a record belongs to, and the blocks in which its duplicates would be."""

    record = models.OneToOneField(
        StoredRecord, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    publication = bulk_link(Publication, db_index=False)
    blocks = keys()

    class Meta:
        indexes = [GinIndex(fields=["blocks"], name="records_by_block")]

    def __str__(self) -> str:
        return f"Link of record {self.pk}"


class CitationKeys(CorpusRow):
    """How a paper may be cited, and its references, which wait here for papers still to come."""

    publication = models.OneToOneField(
        Publication, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    # Packed, and scanned where others are indexed: an index of every reference would take a
    # quarter of an import to build, and a scan of ten million takes about a second.
    cited_as = models.BinaryField()
    reference_keys = models.BinaryField()
    keys_per_reference = models.BinaryField()  # one byte each

    def __str__(self) -> str:
        return f"Citation keys of paper {self.pk}"


class AuthorshipEvidence(CorpusRow):
    """A `resolve.evidence.Evidence` as MessagePack, and the blocks in which its person would be."""

    pk = models.CompositePrimaryKey("publication", "position")
    publication = bulk_link(Publication, db_index=False)
    position = models.IntegerField()
    mentions = keys()  # of this author in each of the paper's records: see `merging.mention_id`
    blocks = keys()
    content = models.BinaryField()

    class Meta:
        indexes = [GinIndex(fields=["blocks"], name="authorships_by_block")]

    def __str__(self) -> str:
        return f"Evidence of authorship {self.pk}"
