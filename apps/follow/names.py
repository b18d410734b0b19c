"""The papers, people and places that a query names. A doubtful name is never guessed at."""

from textwrap import shorten
from typing import Any

import numpy as np

from apps.corpus.index.finding import exact_entries
from apps.corpus.index.words import fold
from apps.corpus.models import Author, Findable, Publication
from apps.corpus.scope import Scope
from apps.follow.methods.errors import QueryError, Suggestion, close_to
from apps.follow.methods.network import Network
from apps.follow.methods.queries import Kind, Named, Within
from apps.follow.methods.syntax import quoted
from apps.regions.addresses import country_of
from apps.regions.catalogue import countries
from apps.regions.models import CountryGroup
from apps.search.results import hits_for, search
from apps.ui.words import country_in_sentence

MODELS: dict[Kind, Any] = {Kind.PAPER: Publication, Kind.PERSON: Author}
MOST_NAMESAKES, MOST_NEAR_NAMES = 10, 5
TITLE_LETTERS = 60


def identify(scope: Scope, network: Network, part: Named) -> tuple[int, str]:
    """Its row in the network, and its name in a sentence."""
    pk = part.key if isinstance(part.key, int) else _id_of(scope, part, part.key)
    found = MODELS[part.kind].objects.filter(corpus=scope.corpus).successor_of(pk)
    if found is None:
        raise QueryError(f"This corpus has no {part.kind} with that id.", part.span)
    name = in_sentence(found)
    rows = np.flatnonzero(network.ids(part.kind) == found.pk)
    if not network.present(part.kind)[rows].any():
        raise QueryError(f"{name} {_why_absent(scope, found)}.", part.span)
    return int(rows[0]), name


def in_sentence(found: Author | Publication) -> str:
    return found.name if isinstance(found, Author) else f"“{_short(found.title)}”"


def _short(title: str) -> str:
    words = shorten(title, TITLE_LETTERS, placeholder="…")
    return (title[:TITLE_LETTERS] + "…" if words == "…" else words) or "(no title)"


def _why_absent(scope: Scope, found: Author | Publication) -> str:
    within = f"{scope.whole} up to {scope.until}" if scope.until else scope.whole
    if isinstance(found, Author):
        return f"has no unretracted paper in {within}"
    return "is retracted, and so has no links" if found.retracted else f"is not in {within}"


def _id_of(scope: Scope, part: Named, text: str) -> int:
    """Of the only one with this identifier, or else with these very words."""
    kind = Findable(part.kind)
    exact = exact_entries(scope.corpus, kind, text)
    if len(exact) == 1:
        return exact[0].target
    if exact:
        hits = hits_for(scope, text, exact, MOST_NAMESAKES)
        problem = f"Several {part.kind.plural} go by “{_short(text)}”."
    else:
        hits = search(scope, text, [kind], MOST_NEAR_NAMES)
        problem = f"No {kind} in this corpus goes by exactly “{_short(text)}”."
    offers = [Suggestion(f"{kind}({hit.id})", hit.name, hit.note) for hit in hits]
    raise QueryError(problem, part.span, offers)


def place(scope: Scope, part: Within) -> tuple[list[str], str]:
    """Its countries, none for anywhere, and its words in a sentence."""
    if part.place is None:
        return scope.members, scope_in_words(scope)
    if part.place.upper() in countries():
        return [part.place.upper()], f"in {country_in_sentence(part.place.upper())}"
    groups = {
        fold(name): group
        for group in CountryGroup.objects.order_by("shipped")
        for name in (group.name, group.key)
    }
    if group := groups.get(fold(part.place)):
        return group.codes, f"in {group.in_sentence}"
    names = {fold(entry.name): entry for entry in countries().values()}
    if country := names.get(fold(part.place)) or countries().get(country_of(part.place)):
        return [country.code], f"in {country_in_sentence(country.code)}"
    known = {name: entry.name for name, entry in names.items()}
    known |= {name: group.key for name, group in groups.items()}
    offers = [
        Suggestion(f"{part.kind.plural}_in({quoted(known[each.replacement])})")
        for each in close_to(part.place, known)
    ]
    raise QueryError(f"There is no country or group “{_short(part.place)}”.", part.span, offers)


def scope_in_words(scope: Scope) -> str:
    return f"{scope.where} since {scope.since}" if scope.since else scope.where
