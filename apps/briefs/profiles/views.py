from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from apps.corpus.models import Author, Institution, Publication
from apps.corpus.scope import Scope
from apps.ui.pages import find, scoped_page
from apps.ui.sections import render_sections


def _profile(page: str, model: Any) -> Callable[..., HttpResponse]:
    @scoped_page
    def view(request: HttpRequest, scope: Scope, pk: int) -> TemplateResponse:
        subject = find(model, scope, pk)
        sections = render_sections(page, request, scope, subject)
        context = {"page": page, "subject": subject, "sections": sections}
        return TemplateResponse(request, "briefs/profiles/profile.html", context)

    return view


person = _profile("person", Author)
paper = _profile("paper", Publication)
institution = _profile("institution", Institution)
