"""What a corpus's exports say about where and when it was collected."""

from django.db.models import Max, Min

from apps.corpus.models import Corpus
from apps.imports.models import Export
from apps.imports.records import DATABASES


def update_provenance(corpus: Corpus) -> None:
    exports = Export.objects.in_force().filter(upload__corpus=corpus)
    used = {name for names in exports.values_list("databases", flat=True) for name in names}
    # Only the exports that hold the last year can say whether it is complete.
    latest = exports.filter(last_year__gte=corpus.last_year) if corpus.last_year else exports
    dates = latest.aggregate(stated=Max("exported_on"), sent=Min("upload__created_at"))
    corpus.databases = [label for name, label in DATABASES.items() if name in used]
    corpus.files_exported_on, corpus.imported_on = (
        dates["stated"],
        dates["sent"] and dates["sent"].date(),
    )
    corpus.save(update_fields=["databases", "files_exported_on", "imported_on"])
