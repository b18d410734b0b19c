"""The registry of page sections, through which apps add to the overview and the profiles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.module_loading import autodiscover_modules

from apps.corpus.scope import Scope

Context = Callable[..., dict[str, Any] | None]


@dataclass(frozen=True)
class Section:
    page: str
    place: int
    template: str
    context: Context


_sections: list[Section] = []


def section(page: str, place: int, template: str) -> Callable[[Context], Context]:
    """Decorator for a function in an app's `sections.py` that gives the template its context.

    It is called with the request and the scope, and on the pages "person", "paper" and
    "institution" also with their subject. If it returns None, the section is left out.
    """

    def register(context: Context) -> Context:
        _sections.append(Section(page, place, template, context))
        return context

    return register


def render_sections(page: str, request: HttpRequest, scope: Scope, *subject: Any) -> list[str]:
    autodiscover_modules("sections")
    return [
        render_to_string(each.template, {"scope": scope} | context, request)
        for each in sorted(_sections, key=lambda each: each.place)
        if each.page == page and (context := each.context(request, scope, *subject)) is not None
    ]
