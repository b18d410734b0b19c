"""Links that keep the scope."""

from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from apps.corpus.index.words import fold
from apps.corpus.scope import Scope
from apps.corpus.topic import LONGEST_TOPIC, Match, named_topic


def _query(values: dict[str, Any]) -> str:
    return urlencode({name: value for name, value in values.items() if value not in (None, "")})


def link(page: str, scope: Scope, **values: Any) -> str:
    """A page in this scope. A value of None drops that part of it."""
    return f"{reverse(page)}?{_query(scope.query | values)}"


def papers_link(scope: Scope, **filters: Any) -> str:
    """The papers behind a number."""
    return link("papers", scope, **filters)


def topic_link(scope: Scope, match: Match, name: str) -> str | None:
    """The overview of a keyword or a venue as the topic, if its name can be one."""
    about = named_topic(match, name)
    can_be = fold(name) and len(about) <= LONGEST_TOPIC
    return link("overview", scope, about=about) if can_be else None


@cache
def _profiles_path(page: str) -> str:
    """Reversing a route for each of a map's thousands of people would be slow."""
    return reverse(page, args=[0]).removesuffix("0/")


def profile_link(page: str, scope: Scope, pk: int, **values: Any) -> str:
    """A profile covers every year up to the scope's last, so the first year is dropped."""
    return f"{_profiles_path(page)}{pk}/?{_query(scope.query | {'since': None} | values)}"


person_link = partial(profile_link, "person")
paper_link = partial(profile_link, "paper")
institution_link = partial(profile_link, "institution")


def here(request: HttpRequest, changes: dict[str, Any], path: str = "") -> str:
    """The current page, or another path, with some of the current values changed."""
    return f"{path or request.path}?{_query(request.GET.dict() | changes)}"
