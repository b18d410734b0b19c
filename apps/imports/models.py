"""What was uploaded, which never changes, and the indexes that resolution keeps beside it."""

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


class Upload(models.Model):
    """Files that are imported together: all of them or none."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="uploads")
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="upload")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField("uploaded", auto_now_add=True)

    objects = UploadQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"Upload to {self.corpus}"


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
    rejections = models.JSONField(help_text="[place, reason] for each record that was not read.")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name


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
    cited_as = keys()
    reference_keys = keys()
    keys_per_reference = models.BinaryField()  # one byte each

    class Meta:
        indexes = [GinIndex(fields=["reference_keys"], name="papers_by_reference")]

    def __str__(self) -> str:
        return f"Citation keys of paper {self.pk}"


class AuthorshipEvidence(CorpusRow):
    """A `resolve.people.Evidence` as MessagePack, and the blocks in which its person would be."""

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
