"""The page that an analyst opens first."""

from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpRequest
from django.template.response import TemplateResponse

from apps.briefs.filters import JOINT
from apps.corpus.models import Kind
from apps.corpus.scope import Scope
from apps.ui.links import papers_link
from apps.ui.pages import scoped_page
from apps.ui.sections import render_sections
from apps.ui.words import counted, percentage

# Below this a percentage would claim more than a handful of papers can show.
FEWEST_FOR_A_SHARE = 50


@dataclass(frozen=True)
class Tile:
    label: str
    papers: int
    link: str


@scoped_page
def overview(request: HttpRequest, scope: Scope) -> TemplateResponse:
    counts = scope.publications_by_kind().values_list("kind").annotate(Count("pk"))
    kinds = dict.fromkeys(Kind.values, 0) | dict(counts)
    kinds[JOINT] = kinds[Kind.INTRA] + kinds[Kind.MIXED]
    papers = sum(kinds[kind] for kind in Kind) if scope.group else scope.publications().count()
    labels = {JOINT: "Join two or more countries", Kind.DOMESTIC: "From one country alone"}
    if scope.group:
        labels = {
            JOINT: "Join two or more members",
            Kind.EXTRA: "Join one member and outsiders",
            Kind.DOMESTIC: "From one member alone",
        }
    tiles = [Tile(label, kinds[k], papers_link(scope, kind=k)) for k, label in labels.items()]
    context = {
        "answer": _answer(scope, papers, kinds),
        "tiles": [Tile("Papers", papers, papers_link(scope)), *tiles],
        "sections": render_sections("overview", request, scope),
    }
    return TemplateResponse(request, "briefs/overview.html", context)


def _answer(scope: Scope, papers: int, kinds: dict[str, int]) -> str:
    years = " from these years" if scope.since or scope.until else ""
    if not papers:
        where = f" with an address {scope.where}" if scope.group else ""
        return f"{scope.whole.capitalize()} has no paper{years}{where}."
    located, joint = sum(kinds[kind] for kind in Kind), kinds[JOINT]
    if not located:
        held = f"{counted(papers, 'paper')}{years}"
        return f"{scope.whole.capitalize()} has {held}, and none gives a country."
    fair = located >= FEWEST_FOR_A_SHARE and not scope.members_outside_frame

    def how_many(count: int) -> str:
        if fair and count:
            return f"{percentage(count, located)} join"
        return {0: "none joins", 1: "1 joins"}.get(count, f"{count:,} join")

    if not scope.group:
        known = f"{counted(located, 'paper')}{years}"
        return f"Of the {known} with a known country, {how_many(joint)} two or more countries."
    return (
        f"Of the {counted(papers, 'paper')}{years} in {scope.whole} with an author {scope.where}, "
        f"{how_many(joint)} two or more members, and {how_many(kinds[Kind.EXTRA])} one member "
        "with outsiders."
    )
