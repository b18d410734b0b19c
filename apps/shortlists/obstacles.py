"""Rules that cannot all hold, in an analyst's words."""

from django.utils.text import capfirst

from apps.shortlists.findings import countries_in_words, pair_name
from apps.shortlists.methods import Conflict
from apps.shortlists.models import MOST_GRANTS, Entry, Objective, Shortlist
from apps.ui.words import counted, country_in_sentence, country_name, listed


def explain_conflict(shortlist: Shortlist, conflict: Conflict, pins: list[Entry]) -> str:
    """Names each rule and pin in the conflict, and then the ways out."""
    found = conflict.demands
    if found.at_least and not (conflict.nearest or found.early_career):
        other = " or the other objective" if shortlist.objective == Objective.UNTAPPED else ""
        kind = "untapped" if other else "recommended"
        return f"No {kind} pair is left to choose from. Try wider filters{other}."
    return f"{_obstacle(shortlist, conflict, pins)} {capfirst(_ways_out(conflict, pins))}."


def _obstacle(shortlist: Shortlist, conflict: Conflict, pins: list[Entry]) -> str:
    found, nearest = conflict.demands, conflict.nearest or 0
    grants, names = counted(shortlist.grants, "grant"), listed(map(pair_name, pins))
    members = f"all {len(found.countries)} members"
    if shortlist.may_leave_out:
        members = f"the {counted(len(found.countries), 'member')} that may not be left out"
    if found.at_most is None:
        members = countries_in_words(found.countries)
    once = ["each person on one pair only"] * found.each_person_once
    pinned = [f"{names if len(pins) <= 5 else f'{len(pins)} pairs'} pinned"] * bool(pins)
    included = [f"{members} included"] * bool(found.countries)

    def given(*conditions: str) -> str:
        return f" with {listed(conditions)}" if conditions else ""

    if found.early_career:
        limit = [f"only {grants}"] * (found.at_most is not None)
        filled = [f"all {grants} given"] * bool(found.at_least)
        return (
            f"{shortlist.early_career_percent}% of {grants} means "
            f"{counted(found.early_career, 'pair')} with an early-career researcher, but "
            f"{f'only {nearest}' if nearest else 'none'} can be chosen"
            f"{given(*limit, *filled, *included, *once, *pinned)}."
        )
    if found.at_least:
        return (
            f"There are {grants}, but only {counted(nearest, 'pair')} can be chosen"
            f"{given(*included, *once, *pinned)}."
        )
    if found.at_most is not None and found.countries:
        return f"{grants} cannot include {members}{given(*once, *pinned)}: that takes {nearest}."
    if found.at_most is not None:
        return f"{grants} cannot cover {len(pins)} pinned pairs."
    if not found.countries:
        return f"The pinned pairs {names} share a person, and each person may be on one pair only."
    if not found.each_person_once:
        absent = map(country_in_sentence, sorted(found.countries, key=country_name))
        return f"No listed pair has anyone in {_either(list(absent))}."
    return f"No set can include {members}{given(*once, *pinned)}."


def _ways_out(conflict: Conflict, pins: list[Entry]) -> str:
    found, advised = conflict.demands, conflict.advised or 0
    why = " (for the other rules' sake too)" * (advised != conflict.nearest)
    ways = []
    if found.early_career:
        ways += ["lower the early-career share"]
    elif found.at_least:
        ways += [f"lower the grants to {advised}{why}", "use wider filters"]
    elif found.at_most is not None and advised <= MOST_GRANTS:
        ways += [f"raise the grants to {advised}{why}"]
    if found.countries:
        are_named = found.at_most is None and not found.each_person_once
        some = "some members" if found.at_most is not None else "one of these members"
        whom = (
            countries_in_words(found.countries) if are_named or len(found.countries) == 1 else some
        )
        ways += [f"let {whom} be left out"]
    ways += ["unpin a pair"] * bool(pins)
    ways += ["allow a person on several pairs"] * found.each_person_once
    return _either(ways)


def _either(choices: list[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
