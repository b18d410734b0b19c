from typing import Any

from django.http import HttpRequest

from apps.corpus.models import Author, Publication
from apps.corpus.scope import Scope
from apps.follow.examples import about_paper, about_person
from apps.ui.sections import section


@section("person", 90, "follow/section.html")
def person_questions(request: HttpRequest, scope: Scope, person: Author) -> dict[str, Any] | None:
    return {"questions": about_person(scope, person.pk)} if scope.corpus.citation_count else None


@section("paper", 90, "follow/section.html")
def paper_questions(
    request: HttpRequest, scope: Scope, paper: Publication
) -> dict[str, Any] | None:
    is_asked = scope.corpus.citation_count and not paper.retracted
    return {"questions": about_paper(scope, paper.pk)} if is_asked else None
