"""One pair: its reasons, each with the papers behind it."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.template.response import TemplateResponse
from rest_framework.exceptions import ValidationError

from apps.corpus.models import Author
from apps.corpus.scope import Scope
from apps.recommendations import findings
from apps.recommendations.analysis import Recommendations
from apps.recommendations.evidence import Evidence, Shared
from apps.recommendations.filters import TieFilter
from apps.recommendations.record.findings import Record, record_results
from apps.recommendations.tables import PAIRS
from apps.runs.parameters import id_setting, read_settings
from apps.topics.selectors import stored_fields
from apps.ui.links import papers_link, profile_link
from apps.ui.listing import Row, first_rows
from apps.ui.pages import Results, find, scoped_page
from apps.ui.sections import render_sections
from apps.ui.words import about, counted, place

KEYWORDS_SHOWN = 12


@dataclass(frozen=True)
class Who:
    a: int | None = id_setting("Researcher", "")
    b: int | None = id_setting("Partner", "")


@scoped_page
def pair(request: HttpRequest, scope: Scope) -> TemplateResponse:
    who = read_settings(Who, request.GET)
    if not (who.a and who.b):
        raise ValidationError("Name two researchers by their ids, as a and b.")
    a, b = (find(Author, scope, pk) for pk in (who.a, who.b))
    if a == b:
        raise ValidationError(f"These two are one person, {a}.")
    evidence, whole = Evidence(scope, (a, b)), replace(scope, group=None, since=None)
    results = Results(request, scope, Recommendations(), request.GET)
    listed = None if evidence.joint_papers else _listed(results, whole, a, b)

    def rows(shared: list[Shared], lookup: str, page: str = "") -> list[dict[str, Any]]:
        def papers(each: Shared, person: Author) -> str:
            if getattr(each.thing, "withheld", False):
                return ""
            value = getattr(each.thing, "pk", each.thing)
            return papers_link(scope, author=person.pk, since=None, **{lookup: value})

        def profile(thing: Any) -> str:
            has_one = page and not getattr(thing, "withheld", False)
            return profile_link(page, scope, thing.pk) if has_one else ""

        return [
            {
                "name": each.thing,
                "profile": profile(each.thing),
                "counts": zip(each.papers, (papers(each, a), papers(each, b)), strict=True),
            }
            for each in shared
        ]

    keywords = evidence.keywords
    if listed:  # those that the list names come first
        keywords.sort(key=lambda each: each.thing not in listed["keywords"])
    # As the list gave them, which is as of the model's year.
    as_listed = (
        {listed[f"{s}_id"]: findings.standing(scope, listed, s) for s in "ab"} if listed else {}
    )
    places = [
        as_listed.get(each.pk, place(each.institution and each.institution.name, each.countries))
        for each in (a, b)
    ]
    topic = listed and listed["topic"]
    context = {
        "topic": topic and topic in stored_fields(scope, topic).labels and topic,
        "results": results,
        "answer": _answer(evidence, listed, results),
        "joint_elsewhere": scope.about
        and not evidence.joint_papers
        and Evidence(replace(scope, about=None), (a, b)).joint_papers,
        "listed": listed,
        "why": listed and findings.why(listed),
        "base_rate": listed and not results.parameters.is_published and _base_rate(request, whole),
        "a": a,
        "b": b,
        "people": zip(
            (a, b), places, map(len, evidence.papers), evidence.nearest_papers, strict=True
        ),
        "coauthors": rows(evidence.coauthors, "coauthor", "person"),
        "keywords": rows(keywords[:KEYWORDS_SHOWN], "keyword"),
        "more_keywords": max(len(keywords) - KEYWORDS_SHOWN, 0),
        "institutions": rows(evidence.institutions, "author_at", "institution"),
        "citations": [
            {"citing": citing, "cited": cited, "links": links, "times": findings.times(len(links))}
            for citing, cited, links in (
                (a, b, evidence.citations(0)),
                (b, a, evidence.citations(1)),
            )
            if links
        ],
        "sections": render_sections("pair", request, scope),
    }
    return TemplateResponse(request, "recommendations/pair.html", context)


def _listed(results: Results, whole: Scope, a: Author, b: Author) -> Row | None:
    if not results.run:
        return None
    ours, theirs = (Author.objects.ids_of(person.pk) for person in (a, b))
    both = Q(a__in=ours, b__in=theirs) | Q(a__in=theirs, b__in=ours)
    rows = PAIRS.rows(results.run, whole).filter(both)
    return next(iter(first_rows(PAIRS, rows, 1)), None)


def _base_rate(request: HttpRequest, whole: Scope) -> str:
    rate = Record(record_results(request, whole), TieFilter()).base_rate
    return about(rate, rarest=10**7) if rate else ""


def _answer(evidence: Evidence, listed: Row | None, results: Results) -> str:
    both, whole = " and ".join(map(str, evidence.people)), evidence.scope.whole
    if joint := evidence.joint_papers:
        return f"{both} have {counted(joint, 'joint paper')} in {whole}."
    if not listed:
        return f"{both} have no joint paper in {whole}, and are not on the current lists."
    measure = findings.measure_of(results, untapped=False)
    if measure is findings.SCORE:
        return f"The published model gives {both} a score of {measure.text(listed)}."
    return f"{both} have a chance of {measure.text(listed)} of a first joint paper in three years."
