"""What is said about a shortlist."""

from collections.abc import Iterable

from django.utils.text import capfirst

from apps.shortlists.candidates import SCORES
from apps.shortlists.models import Entry, Mark, Objective, Shortlist
from apps.ui.words import counted, country_in_sentence, country_name, listed, percentage

WEAK_SHARE = 0.25
OBJECTIVES: dict[str, str] = {
    Objective.UNTAPPED: "Pairs with no shared co-author, scored by how well their work fits times "
    "the chance that they will not meet unaided: a judgement that no backtest can check.",
    Objective.PROBABLE: "Pairs scored by their chance of a first joint paper within three years, "
    "which they may well write without a grant.",
}


def pair_name(entry: Entry) -> str:
    return f"{entry.a_name} + {entry.b_name}"


def countries_in_words(codes: Iterable[str]) -> str:
    return listed(map(country_in_sentence, sorted(codes, key=country_name)))


def answer(shortlist: Shortlist, chosen: list[Entry]) -> str:
    """`chosen` holds only the pairs that may be shown."""
    what = "untapped" if shortlist.objective == Objective.UNTAPPED else "likely"
    opening = f"{counted(shortlist.grants, 'grant')} for {what} pairs {shortlist.scope.where}"
    if len(chosen) < shortlist.grants:
        return f"{opening}, of which {len(chosen):,} can be shown."
    people = counted(len({pk for each in chosen for pk in (each.a_id, each.b_id)}), "researcher")
    codes = {code for each in chosen for code in (*each.a_countries, *each.b_countries)}
    if members := {*shortlist.members}:
        share = "all" if members <= codes else f"{len(members & codes)} of"
        where = f" in {share} {len(members)} member countries" if len(members) > 1 else ""
    else:
        where = f" in {counted(len(codes), 'country', 'countries')}" if codes else ""
    return f"{opening} would reach {people}{where}."


def rules_in_words(shortlist: Shortlist) -> str:
    spared = countries_in_words(shortlist.may_leave_out)
    rules = {
        f"each member included{spared and f' (except {spared})'}": shortlist.every_member,
        "each person on one pair only": shortlist.each_person_once,
        f"an early-career researcher on at least {shortlist.early_career_percent}% of the pairs": (
            shortlist.early_career_percent
        ),
    }
    in_force = [rule for rule, applies in rules.items() if applies]
    return f"{capfirst(listed(in_force)) or 'None'}."


def cost_of_rules(shortlist: Shortlist) -> str:
    total, best = shortlist.total, shortlist.total_without_rules
    unruled = f"the {counted(shortlist.grants, 'best-scoring pair')}"
    if total >= best:
        return f"The rules and pins cost nothing: the set scores as much as {unruled}."
    return (
        f"The rules and pins cost {percentage(best - total, best)} of the score: the set has "
        f"{total:.3g}, against {best:.3g} for {unruled}."
    )


def is_weak(shortlist: Shortlist, pair: Entry) -> bool:
    """Whether the rules alone put it there: it scores a small part of what the best pairs do."""
    score = getattr(pair, SCORES[shortlist.objective]) or 0
    is_chosen = pair.place is not None and pair.mark != Mark.PINNED
    return is_chosen and score < WEAK_SHARE * shortlist.total_without_rules / shortlist.grants
