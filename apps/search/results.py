"""What a search gives: each match with enough beside it to tell it from its namesakes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from apps.corpus.index.finding import Found, find_entries
from apps.corpus.index.words import fold
from apps.corpus.models import Author, Authorship, Findable, Institution, Publication, Venue
from apps.corpus.scope import Scope
from apps.corpus.topic import Match, named_topic
from apps.ui.links import link, profile_link
from apps.ui.words import counted, country_name, place

LONGEST_SEARCH = 400
MOST_RESULTS = 50
NAMES_SHOWN = 2
FAR_WORSE = 5  # in the units of `index.matching`
TOPICS = (Findable.KEYWORD, Findable.VENUE)

Described = Iterator[tuple[int, str, list[str]]]  # an id, its name, and the parts of its note


@dataclass(frozen=True)
class Hit:
    kind: Findable
    id: int | None  # a keyword has none
    name: str
    note: str
    url: str
    about: str | None  # the topic that a keyword or a venue selects


def search(scope: Scope, text: str, kinds: Iterable[Findable], limit: int) -> list[Hit]:
    """Up to `limit` of each kind, from the whole corpus. The best match's kind comes first."""
    by_kind = find_entries(scope.corpus, kinds, text, limit)
    best = min((found[0].cost for found in by_kind), default=0)
    # Beside the papers on malaria, people called Maria would only be in the way.
    near = [found for found in by_kind if found[0].cost < best + FAR_WORSE]
    # A word says less of a title that has it than of a name.
    near.sort(key=lambda found: (found[0].cost, found[0].kind is Findable.PAPER))
    return [hit for found in near for hit in hits_for(scope, text, found, limit)]


def hits_for(scope: Scope, text: str, found: list[Found], limit: int) -> list[Hit]:
    # Names that differ in their own script can be the same in Latin letters.
    own_script = {word for word in fold(text).split() if not word.isascii()}
    found = found if own_script else found[:limit]
    described = {pk: (name, notes) for pk, name, notes in DESCRIBE[found[0].kind](found)}
    hits = [
        _hit(scope, each, *described[each.target]) for each in found if each.target in described
    ]
    return sorted(hits, key=lambda hit: len(own_script - {*fold(hit.name).split()}))[:limit]


def _hit(scope: Scope, found: Found, name: str, notes: list[str]) -> Hit:
    kind, about = found.kind, None
    if kind in TOPICS:
        about = named_topic(Match[kind.name], name)
        url = link("overview", scope, about=about)
    else:
        url = profile_link(kind, scope, found.target, about=None, until=None)
    amount = counted(found.weight, "citation" if kind is Findable.PAPER else "paper")
    note = " · ".join(filter(None, [*notes, amount]))
    pk = None if kind is Findable.KEYWORD else found.target
    return Hit(kind, pk, name, note, url, about)


def _people(found: list[Found]) -> Described:
    people = Author.objects.shown().filter(pk__any=[each.target for each in found])
    fields = ("pk", "name", "institution__name", "countries", "first_year", "last_year")
    for pk, name, institution, countries, first, last in people.values_list(*fields):
        years = f"{first} to {last}" if first != last else str(first or "")
        yield pk, name, [place(institution, countries), years]


def _papers(found: list[Found]) -> Described:
    ids = [each.target for each in found]
    seats = Authorship.objects.filter(publication__any=ids, position__lte=NAMES_SHOWN + 1)
    bylines = defaultdict(list)
    for paper, name in seats.order_by("position").values_list("publication", "name"):
        bylines[paper].append(name)
    papers = Publication.objects.current().filter(pk__any=ids)
    fields = ("pk", "title", "retracted", "venue__name", "year")
    for pk, title, retracted, venue, year in papers.values_list(*fields):
        byline = ", ".join(bylines[pk][:NAMES_SHOWN])
        byline += " and others" * (len(bylines[pk]) > NAMES_SHOWN)
        yield pk, title or "(no title)", ["Retracted" * retracted, byline, venue, str(year or "")]


def _institutions(found: list[Found]) -> Described:
    for each in Institution.objects.filter(pk__any=[each.target for each in found]):
        yield each.pk, each.name, [country_name(each.country)]


def _venues(found: list[Found]) -> Described:
    for each in Venue.objects.filter(pk__any=[each.target for each in found]):
        yield each.pk, each.name, []


def _keywords(found: list[Found]) -> Described:
    return ((each.target, each.keyword, []) for each in found)


DESCRIBE = {
    Findable.PERSON: _people,
    Findable.PAPER: _papers,
    Findable.INSTITUTION: _institutions,
    Findable.KEYWORD: _keywords,
    Findable.VENUE: _venues,
}
