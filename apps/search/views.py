from contextlib import suppress
from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.corpus.models import Findable
from apps.corpus.scope import Scope, validated
from apps.corpus.topic import read_topic
from apps.science.errors import Refusal
from apps.search.api import KINDS, SearchSerializer
from apps.search.results import MOST_RESULTS, Hit, search
from apps.ui.links import link
from apps.ui.pages import corpus_page

OF_EACH_KIND = 6
TABS = {"": "Everything"} | dict(Findable.choices)


@corpus_page
def search_page(request: HttpRequest, scope: Scope) -> TemplateResponse:
    values = validated(SearchSerializer, request.GET)
    text, kind = values["q"], values.get("kind", "")
    limit = MOST_RESULTS if kind else OF_EACH_KIND
    hits = search(scope, text, KINDS.get(kind, Findable), limit)
    by_kind: dict[Findable, list[Hit]] = {}
    for hit in hits:
        by_kind.setdefault(hit.kind, []).append(hit)
    context: dict[str, Any] = {
        "searched": text,
        "answer": _answer(text, hits),
        "kinds": TABS,
        "kind": kind,
        "lists": [(each, found, len(found) == limit) for each, found in by_kind.items()],
    }
    if text and {*by_kind} != {Findable.PERSON}:  # a name is no topic
        with suppress(Refusal):
            context["as_topic"] = link("overview", scope, about=read_topic(text).text)
    return TemplateResponse(request, "search/results.html", context)


def _answer(text: str, hits: list[Hit]) -> str:
    if not text:
        return "Find a person, a paper, an institution or a topic."
    if not hits:
        return f"No name or title in this corpus is like “{text}”."
    best = hits[0]
    name = best.name if best.kind is Findable.PERSON else f"the {best.kind} “{best.name}”"
    return f"The best match is {name.removesuffix('.')}."
