"""Figures and names as they read in a sentence."""

from collections.abc import Iterable

from apps.corpus.scope import Scope
from apps.regions.catalogue import countries

WITH_ARTICLE = frozenset(("AE", "BS", "CF", "DO", "GB", "GM", "MV", "NL", "PH", "US"))


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or f'{singular}s'}"


def listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def country_name(code: str) -> str:
    entry = countries().get(code)
    return entry.name if entry else code


def country_in_sentence(code: str) -> str:
    return f"the {country_name(code)}" if code in WITH_ARTICLE else country_name(code)


def country_names(codes: Iterable[str]) -> str:
    return ", ".join(sorted(map(country_name, codes)))


def within(scope: Scope, country: str | None) -> str:
    """Where people are when a country narrows the scope: "in Malta"."""
    if not country:
        return scope.where
    also = f" and {scope.where}" if scope.group and country not in scope.members else ""
    return f"in {country_in_sentence(country)}{also}"


def place(institution: str | None, codes: Iterable[str]) -> str:
    return " · ".join(filter(None, [institution, country_names(codes)]))


def percentage(part: float, whole: float) -> str:
    share = 100 * part / whole
    if 0 < share < 1 or 99 < share < 100:  # rounding must not turn some into none, or into all
        return "under 1%" if share < 1 else "over 99%"
    return f"{share:.0f}%"


def chance(probability: float, rarest: int = 1000) -> str:
    """A probability as a frequency, which is misread less often than a percentage."""
    trials = 100
    while trials <= rarest:
        if probability * trials >= 0.95:
            return f"{min(round(probability * trials), trials - 1)} in {trials:,}"
        trials *= 10
    return f"under 1 in {rarest:,}"


def about(probability: float, rarest: int = 1000) -> str:
    odds = chance(probability, rarest)
    return odds if odds.startswith("under") else f"about {odds}"
