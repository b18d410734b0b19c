from django.db.models import Count, Q

from apps.corpus.models import Publication, Role
from apps.corpus.scope import Scope
from apps.imports.models import Export, RejectedRecord
from apps.runs.parameters import NoSettings
from apps.runs.tables import Column, Format, QueryTable, Rows

COVERED = {
    "with_country": ("With a country", Q(countries__len__gt=0)),
    "with_references": ("With references", Q(reference_count__gt=0)),
    "with_doi": ("With a DOI", ~Q(doi="")),
    "with_author_ids": ("With an author id", Q(has_author_ids=True)),
}


def _papers(scope: Scope) -> Rows:
    return Publication.objects.current().filter(corpus=scope.corpus)


def _coverage(scope: Scope, filters: NoSettings) -> Rows:
    counts = {name: Count("pk", filter=has) for name, (_, has) in COVERED.items()}
    return _papers(scope).values("year").annotate(papers=Count("pk"), **counts)


COVERAGE = QueryTable(
    name="coverage",
    description="For each year of the whole corpus, how many papers have what the analyses need.",
    columns=(
        Column("year", "Year", Format.LABEL),
        Column("papers", "Papers", Format.COUNT),
        *(Column(name, label, Format.COUNT) for name, (label, _) in COVERED.items()),
    ),
    order=("year",),
    rows=_coverage,
)

MERGED = QueryTable(
    name="merged",
    description="The papers that were made from several different records.",
    columns=(
        Column("id", "Id", Format.LABEL),
        Column("title", "Paper"),
        Column("year", "Year", Format.LABEL),
        Column("doi", "DOI"),
        Column("source_ids", "Ids in the imported data", Format.TEXTS),
        Column("records", "Records", Format.COUNT, "record_count"),
    ),
    order=("id",),
    search=("title", "doi"),
    rows=lambda scope, _: _papers(scope).filter(record_count__gt=1),
)

FILES = QueryTable(
    name="files",
    description="Every export that the corpus holds. For managers.",
    columns=(
        Column("upload_id", "Upload", Format.LABEL),
        Column("name", "File"),
        Column("format", "Format"),
        Column("records", "Read", Format.COUNT, "record_count"),
        Column("rejected", "Rejected", Format.COUNT, "rejected_count"),
        Column("warnings", "Warnings", Format.TEXTS),
    ),
    order=("id",),
    search=("name", "format"),
    role=Role.MANAGER,
    rows=lambda scope, _: Export.objects.in_force().filter(upload__corpus=scope.corpus),
)

REJECTIONS = QueryTable(
    name="rejections",
    description="Every record that could not be read, with its place and the reason. For managers.",
    columns=(
        Column("upload_id", "Upload", Format.LABEL, "export__upload_id"),
        Column("file", "File", source="export__name"),
        Column("unit", "Counted in", source="export__unit", help='"line" or "record".'),
        Column("place", "Where", Format.LABEL),
        Column("reason", "Why"),
    ),
    order=("id",),
    search=("file", "reason"),
    role=Role.MANAGER,
    rows=lambda scope, _: RejectedRecord.objects.filter(
        export__upload__corpus=scope.corpus, export__upload__withdrawn=False
    ),
)

QUALITY = (COVERAGE, MERGED, FILES, REJECTIONS)
