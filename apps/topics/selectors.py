"""Stored fields, for the apps that filter by them."""

from dataclasses import dataclass, replace

from django.db.models import Expression, OuterRef, Subquery, TextField, Value
from rest_framework.exceptions import NotFound, ValidationError

from apps.corpus.scope import Scope
from apps.runs.models import Run
from apps.runs.tables import Rows
from apps.topics.analysis import Topics
from apps.topics.models import FoundField, PaperField


@dataclass(frozen=True)
class StoredFields:
    run: Run | None  # None until the analysis has a result
    labels: list[str]  # the largest field first

    def papers_in(self, label: str) -> Rows:
        """The ids of a field's papers, as a subquery."""
        if self.run is None:
            raise NotFound(
                "The fields of this corpus have not been found yet. The analysis “topics” finds "
                "them, and runs after each upload."
            )
        if label not in self.labels:
            known = ", ".join(f"“{each}”" for each in self.labels)
            choices = f"Choose from {known}." if known else "This corpus has none."
            raise ValidationError({"topic": [f"There is no field “{label}”. {choices}"]})
        return PaperField.objects.filter(run=self.run, field=label).values("publication")

    @property
    def of_paper(self) -> Expression | Subquery:
        """For annotating publications: the label, or null."""
        if self.run is None:
            return Value(None, TextField())
        stored = PaperField.objects.filter(run=self.run, publication=OuterRef("pk"))
        return Subquery(stored.values("field"))


def stored_fields(scope: Scope, holding: str | None = None) -> StoredFields:
    """The fields found up to the scope's last year, within its topic.

    Those of all years, and then of the whole corpus, stand in where there is no such result or
    where it lacks the label `holding`, so that a link to a field still opens in another scope.
    """
    run = Topics().request(scope).latest_result()
    labels = FoundField.objects.filter(run=run).order_by("row").values_list("label", flat=True)
    found = StoredFields(run, list(labels))
    if (scope.until or scope.about) and (run is None or (holding and holding not in found.labels)):
        wider = replace(scope, until=None) if scope.until else replace(scope, about=None)
        whole = stored_fields(wider, holding)
        return whole if run is None or holding in whole.labels else found
    return found
