"""Ready questions: the published ones about a paper, and their kin about a person."""

from typing import NamedTuple

from apps.corpus.models import Publication
from apps.corpus.scope import Scope
from apps.follow.answers import question_link
from apps.follow.methods.network import Network
from apps.follow.methods.published import PUBLISHED


class Ready(NamedTuple):
    question: str
    query: str
    url: str


def _ready(scope: Scope, question: str, query: str) -> Ready:
    return Ready(question, query, question_link(scope, query))


def about_paper(scope: Scope, pk: int) -> list[Ready]:
    return [_ready(scope, example.question, example.about(pk)) for example in PUBLISHED]


def about_person(scope: Scope, pk: int) -> list[Ready]:
    x = f"person({pk})"
    in_group = {f"Who {scope.where} follows them?": f"fin({x}) & people_in(scope)"}
    questions = (in_group if scope.group else {}) | {
        "Which ten followers are the most influential?": f"top(10, fin({x}), influence)",
        "Who cites them, and is cited back, without a joint paper?": f"fr({x}) - coauthors({x})",
        "Whom else do their followers cite most?": f"top(20, fout(fin({x})) - {x}, weight)",
        "Whom could a co-author introduce?": f"coauthors(coauthors({x})) - coauthors({x}) - {x}",
    }
    return [_ready(scope, *each) for each in questions.items()]


def published(scope: Scope, network: Network) -> list[tuple[Publication, str, list[Ready]]]:
    """On the most cited paper. Being old, it often cites nothing here: then the questions about
    references go to the most cited paper that does.
    """
    if not network.most_cited:
        return []
    first, with_references = network.most_cited
    groups: dict[int, list[Ready]] = {}
    for example in PUBLISHED:
        pk = int(network.snapshot.paper_ids[with_references if example.needs_references else first])
        groups.setdefault(pk, []).append(_ready(scope, example.question, example.about(pk)))
    papers = Publication.objects.only("title").in_bulk(groups)
    reasons = ("the most cited paper", "the most cited paper that cites others here")
    return [(papers[pk], why, groups[pk]) for pk, why in zip(groups, reasons, strict=False)]
