"""Harvesting in the administration: a form, the count to confirm, then a progress bar."""

import time
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters

from apps.accounts.authentication import user_of
from apps.accounts.models import User
from apps.corpus.admin import OpenToStaff
from apps.harvest import services
from apps.harvest.counting import MOST_WORKS, count
from apps.harvest.forms import AllowanceForm, SearchForm
from apps.harvest.models import Harvest
from apps.harvest.openalex import Wait, connect
from apps.imports.admin import UploadForm
from apps.science.errors import Refusal

SECONDS_OF_PATIENCE = 5  # for pauses while a page is loading
SECONDS_FOR_AN_ANSWER = 15

key_hidden = method_decorator(sensitive_post_parameters("key"))


class HarvestForm(SearchForm, UploadForm):
    """Chooses its corpus as an upload does."""

    files = None  # type: ignore[assignment]


@admin.register(Harvest)
class HarvestAdmin(OpenToStaff, admin.ModelAdmin):
    list_display = ("created_at", "target", "search", "state")
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Harvest]:
        harvests = Harvest.objects.open_to(user_of(request))
        return harvests.select_related("corpus", "run", "import_run")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # its own page discards it, together with its pages

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Harvests"})

    @key_hidden
    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        user = user_of(request)
        sent = request.POST if request.method == "POST" else None
        form = HarvestForm(user, sent, initial=request.GET.dict())
        if form.is_valid():
            try:
                return redirect("admin:harvest_harvest_change", _counted(form, user).pk)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
        return self._page(request, "form", title="Harvest from OpenAlex", form=form)

    @key_hidden
    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        pk = int(object_id) if object_id.isdecimal() else None
        harvest = get_object_or_404(self.get_queryset(request), pk=pk)
        run, action = harvest.latest_run, request.POST.get("action")
        form = AllowanceForm(request.POST or None, initial={"limit": harvest.limit})
        if action == "discard" and not (run and run.is_done):
            services.discard(harvest)
            return redirect("admin:harvest_harvest_changelist")
        if action == "begin":
            try:
                services.begin(harvest, by=user_of(request))
            except Refusal as refusal:  # its name was taken meanwhile
                messages.error(request, str(refusal))
            return redirect(request.path)
        if action == "resume" and run and form.is_valid():
            services.resume(harvest, **form.cleaned_data)
            return redirect(request.path)
        return self._page(request, "harvest", title=str(harvest), harvest=harvest, form=form)

    def _page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts} | context
        return TemplateResponse(request, f"harvest/{template}.html", context)

    @admin.display(description="corpus")
    def target(self, harvest: Harvest) -> str:
        return str(harvest.corpus or harvest.new_name)

    def state(self, harvest: Harvest) -> str:
        return harvest.latest_run.get_state_display() if harvest.latest_run else "Not confirmed"


def _counted(form: HarvestForm, user: User) -> Harvest:
    values = form.cleaned_data
    search, key = form.search(values["corpus"]), values["key"]
    with connect(key, _briefly(), timeout=SECONDS_FOR_AN_ANSWER) as api:
        found = count(search, api)
    target, limit = values["corpus"] or values["name"], values["limit"] or MOST_WORKS
    return services.propose(target, search, found, limit=limit, key=key, by=user)


def _briefly() -> Wait:
    end = time.monotonic() + SECONDS_OF_PATIENCE

    def wait(seconds: float, reason: str) -> None:
        if time.monotonic() + seconds > end:
            raise Refusal(f"{reason}, so nothing was counted. Try again later.")
        time.sleep(seconds)

    return wait
