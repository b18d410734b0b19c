"""What the pages say about the pairs, and about how far to trust them."""

from dataclasses import dataclass
from typing import Any

from apps.corpus.scope import Scope
from apps.recommendations.methods import Figures
from apps.ui.listing import Row
from apps.ui.words import chance, counted, country_in_sentence, country_names

FEWEST_TO_JUDGE = 20


def likeliest(scope: Scope, pairs: list[Row], ties: str, country: str | None = None) -> str:
    kind = {
        "cross_border": f"across borders {scope.where}",
        "outside": f"between a researcher {scope.where} and an outsider",
        "domestic": f"within one country {scope.where}",
        "all": f"for a researcher {scope.where}" if scope.group else scope.where,
    }[ties] + (f" that involves {country_in_sentence(country)}" if country else "")
    if not pairs:
        return f"There is no pair to recommend {kind}."
    a, b = (_placed(pairs[0], side) for side in "ab")
    odds = chance(pairs[0]["probability"])
    odds = odds if odds.startswith("under") else f"about {odds}"
    return f"The likeliest new partnership {kind} joins {a} and {b}, with a chance of {odds}."


def _placed(pair: Row, side: str) -> str:
    name, codes = pair[f"{side}_name"], pair[f"{side}_country"]
    return f"{name} ({country_names(codes)})" if codes else name


def ties_between(pair: Row) -> str:
    reasons = []
    if pair["go_between"]:
        others = pair["shared_coauthors"] - 1
        also = f" and {counted(others, 'other')}" if others else ""
        reasons.append(f"Both have written with {pair['go_between']}{also}.")
    if pair["same_institution"]:
        reasons.append("They share an institution.")
    if pair["citations"]:
        reasons.append(f"{counted(pair['citations'], 'citation')} between them.")
    return " ".join(reasons) or "No shared co-author or citation yet."


def shared_topics(pair: Row) -> str:
    return f"Shared keywords: {', '.join(pair['keywords'])}" if pair["keywords"] else ""


@dataclass(frozen=True)
class Record:
    """How a list like the one on the page did, when made three years earlier."""

    verdict: str
    title: str = ""
    figures: Figures | None = None


def record_of(scope: Scope, stored: dict[str, Any], ties: str) -> Record:
    if stored["refusal"]:
        return Record(
            "This corpus is too short to check the model against its own past, so treat the "
            "list as leads and not as predictions."
        )
    years = f"{stored['cut_off'] + 1} to {stored['year']}"
    what, values, caution = "pairs", stored["overall"], ""
    if ties in ("cross_border", "outside"):
        what, values = "cross-border pairs", stored["cross_border"]
    what += " in the whole corpus" if scope.group else ""
    own = scope.group and scope.group.shipped and stored["groups"].get(scope.group.key)
    if own and ties == "cross_border":
        if own["formed"] >= FEWEST_TO_JUDGE:
            what, values = f"cross-border pairs {scope.where}", own
        else:
            caution = (
                f"From {years}, established researchers {scope.where} formed "
                f"{counted(own['formed'], 'new cross-border pair')}: too few to judge the model. "
            )
    figures = Figures(**values)
    if figures.formed < FEWEST_TO_JUDGE:
        formed = (
            f"Only {figures.formed} new {what} formed from {years}: too few to judge the model."
        )
        return Record(caution or formed)
    return Record(
        f"{caution}Trained on papers up to {stored['cut_off']}, the model picked "
        f"{figures.listed:,} {what}, and {figures.hits:,} of them wrote together from {years}. "
        f"It had expected {figures.promised_hits:,.0f}.",
        f"Of {figures.listed:,} {what} picked in {stored['cut_off']}, how many formed",
        figures,
    )
