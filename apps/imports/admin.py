"""Uploading in the administration: a form, a progress bar, then a report."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from apps.accounts.authentication import user_of
from apps.accounts.models import User
from apps.corpus.admin import CorpusAdmin, OpenToStaff
from apps.corpus.models import Corpus, Role
from apps.corpus.services import create_corpus
from apps.imports import limits
from apps.imports.models import RejectedRecord, Upload
from apps.imports.services import start_import, start_rebuild
from apps.runs.analyses import analyses

MOST_REJECTIONS_SHOWN = 200


class ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    # The reader judges each file, so that an empty one is named like any other bad one.
    files = forms.Field(  # type: ignore[assignment]
        widget=ManyFiles(
            {
                "data-most": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
                "data-largest": limits.LARGEST_UPLOAD,
                "data-too-large": limits.TOO_LARGE,
            }
        ),
        help_text="Exports from Web of Science, Scopus, OpenAlex, Dimensions, Lens, PubMed or "
        "AMiner; RIS or BibTeX; a list kept by hand; SCImago ranks; or a zip of them.",
    )
    corpus = forms.ModelChoiceField(
        Corpus.objects.none(), label="Add to", required=False, empty_label="A new corpus"
    )
    name = forms.CharField(label="Name of the new corpus", required=False, max_length=120)

    def __init__(self, user: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        choice: Any = self.fields["corpus"]
        choice.queryset = self.managed = Corpus.objects.open_to(user, Role.MANAGER)

    def clean(self) -> None:
        corpus, name = self.cleaned_data.get("corpus"), self.cleaned_data.get("name")
        if self.has_error("corpus") or self.has_error("name"):
            return
        if bool(corpus) == bool(name):
            self.add_error("name", "Choose a corpus or name a new one, but not both.")
        elif name:
            # A first upload that failed has left its corpus empty, and the name is theirs to use.
            self.cleaned_data["corpus"] = self.managed.filter(name=name, version=0).first()
            if not self.cleaned_data["corpus"]:
                Corpus(name=name).clean()


@admin.register(Upload)
class UploadAdmin(OpenToStaff, admin.ModelAdmin):
    list_display = ("created_at", "corpus", "file_names", "state", "created_by")
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Upload]:
        uploads = Upload.objects.open_to(user_of(request))
        return uploads.select_related("corpus", "run", "created_by").prefetch_related("files")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # its records are part of the corpus

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Uploads"})

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        user = user_of(request)
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        form = UploadForm(user, *sent, initial=request.GET.dict())
        if not form.is_valid():
            return self._page(request, "upload_form", title="Upload exports", form=form)
        values = form.cleaned_data
        with transaction.atomic():
            corpus = values["corpus"] or create_corpus(Corpus(name=values["name"]), by=user)
            run = start_import(corpus, [(file.name, file) for file in values["files"]], by=user)
        return redirect("admin:imports_upload_change", run.upload.pk)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        pk = int(object_id) if object_id.isdecimal() else None
        upload = get_object_or_404(self.get_queryset(request), pk=pk)
        return self._page(
            request,
            "upload_report",
            title=str(upload),
            upload=upload,
            run=upload.run,
            exports=upload.exports.defer("record_ids", "places"),
            rejections=RejectedRecord.objects.filter(export__upload=upload).values(
                "export__name", "export__unit", "place", "reason"
            )[:MOST_REJECTIONS_SHOWN],
            analysing=upload.corpus.runs.active().filter(kind__in=analyses()).exists(),
        )

    def _page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return TemplateResponse(request, f"imports/{template}.html", context)

    def state(self, upload: Upload) -> str:
        if upload.withdrawn:
            return "Withdrawn"
        return upload.run.get_state_display() if upload.run else ""


@admin.register(Corpus)
class RebuildingCorpusAdmin(CorpusAdmin):
    """A change to how countries are counted has to reach the papers already imported."""

    def save_model(self, request: HttpRequest, obj: Corpus, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "hong_kong_and_macao_apart" in form.changed_data:
            start_rebuild(obj, by=user_of(request))
            messages.info(request, "Its papers are being counted again in the background.")
