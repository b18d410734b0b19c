"""Template tags and filters, available in every template."""

from collections.abc import Collection, Mapping
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from apps.ui import links, words

register = template.Library()

register.filter(words.about)
register.filter(words.chance)
register.filter(words.country_name)
register.filter(words.country_names)
register.filter(words.counted)
register.filter(words.percentage)


@register.filter
def countries_in_sentence(codes: list[str]) -> str:
    return words.listed(map(words.country_in_sentence, codes))


@register.simple_tag(takes_context=True)
def scoped_url(context: template.Context, page: str, **values: Any) -> str:
    scope = context.get("scope")
    return links.link(page, scope, **values) if scope else reverse(page)


@register.simple_tag(takes_context=True)
def profile_url(context: template.Context, page: str, pk: int, **values: Any) -> str:
    return links.profile_link(page, context["scope"], pk, **values)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, page: str, label: str, within: bool = False) -> str:
    """A view whose neighbours share its filters gives their addresses as `page_links`."""
    path, target = context["request"].path, reverse(page)
    is_current = path == target or (within and path.startswith(target))
    url = (context.get("page_links") or {}).get(page) or scoped_url(context, page)
    return _choice(url, label, is_current)


@register.simple_tag(takes_context=True)
def switch(
    context: template.Context, name: str, choices: Mapping[str, str], chosen: str, label: str
) -> str:
    """Links that set one value of the URL, with every table back at its start."""
    request = context["request"]
    reset = dict.fromkeys(key for key in request.GET if key.endswith((".page", ".sort")))
    options = [
        (_choice(links.here(request, reset | {name: value}), text, value == chosen),)
        for value, text in choices.items()
    ]
    inner = format_html_join("", "{}", options)
    return format_html('<nav class="switch" aria-label="{}">{}</nav>', label, inner)


def _choice(url: str, label: str, is_current: bool) -> str:
    current = mark_safe(' aria-current="page"' * is_current)
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def keep_values_except(context: template.Context, *replaced: str | Collection[str]) -> str:
    """Hidden inputs that carry the URL's other values through a form, from the first page."""
    names = {name for each in replaced for name in ([each] if isinstance(each, str) else each)}
    values = context["request"].GET.items()
    kept = [(n, v) for n, v in values if n not in names and not n.endswith(".page") and v]
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', kept)
