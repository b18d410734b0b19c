"""Links that keep the scope."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from apps.corpus.scope import Scope


def _query(values: dict[str, Any]) -> str:
    return urlencode({name: value for name, value in values.items() if value not in (None, "")})


def link(page: str, scope: Scope, **values: Any) -> str:
    """A page in this scope. A value of None drops that part of it."""
    return f"{reverse(page)}?{_query(scope.query | values)}"


def papers_link(scope: Scope, **filters: Any) -> str:
    """The papers behind a number."""
    return link("papers", scope, **filters)


def here(request: HttpRequest, changes: dict[str, Any]) -> str:
    """The current page with some of its values changed."""
    return f"{request.path}?{_query(request.GET.dict() | changes)}"
