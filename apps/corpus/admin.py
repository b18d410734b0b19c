"""Corpora in the administration. Access follows roles, not Django's model permissions."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from apps.accounts.authentication import user_of
from apps.corpus.models import Corpus, Member, Role
from apps.corpus.services import create_corpus, delete_corpus


class OpenToStaff:
    """For admins whose `get_queryset` holds only what the user manages."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    has_change_permission = has_delete_permission = has_view_permission


class MemberInline(OpenToStaff, admin.TabularInline):
    model = Member
    extra = 1


class CorpusAdmin(OpenToStaff, admin.ModelAdmin):
    list_display = ("name", "papers", "years", "origin")
    fieldsets = (
        (None, {"fields": ("name", "opening_group", "synthetic")}),
        (
            "How it was collected",
            {"fields": ("source", "query", "exported_on", "frame", "frame_countries")},
        ),
        ("How it is counted", {"fields": ("last_complete_year", "hong_kong_and_macao_apart")}),
    )
    filter_horizontal = ("frame_countries",)
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Corpus]:
        return Corpus.objects.open_to(user_of(request), Role.MANAGER)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Corpora"})

    def get_inlines(self, request: HttpRequest, obj: Corpus | None = None) -> Any:
        return [MemberInline] if obj else []  # its creator becomes the first member

    def save_model(self, request: HttpRequest, obj: Corpus, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            create_corpus(obj, by=user_of(request))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """In brief: the usual list would name every paper."""
        lost = [
            f"{corpus}, with its papers, uploaded files, members, results and shortlists"
            for corpus in objs
        ]
        return lost, {"Papers": sum(corpus.publication_count for corpus in objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Corpus) -> None:
        delete_corpus(obj)

    @admin.display(ordering="publication_count")
    def papers(self, corpus: Corpus) -> str:
        return f"{corpus.publication_count:,}"

    def years(self, corpus: Corpus) -> str:
        return f"{corpus.first_year} to {corpus.last_year}" if corpus.first_year else ""
