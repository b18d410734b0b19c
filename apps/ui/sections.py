"""The registry of page sections, through which later apps add to the overview."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.module_loading import autodiscover_modules

from apps.corpus.scope import Scope

Context = Callable[[HttpRequest, Scope], dict[str, Any]]


@dataclass(frozen=True)
class Section:
    page: str
    place: int
    template: str
    context: Context


_sections: list[Section] = []


def section(page: str, place: int, template: str) -> Callable[[Context], Context]:
    """Decorator for a function in an app's `sections.py` that gives the template its context."""

    def register(context: Context) -> Context:
        _sections.append(Section(page, place, template, context))
        return context

    return register


def render_sections(page: str, request: HttpRequest, scope: Scope) -> list[str]:
    autodiscover_modules("sections")
    return [
        render_to_string(each.template, {"scope": scope} | each.context(request, scope), request)
        for each in sorted(_sections, key=lambda each: each.place)
        if each.page == page
    ]
