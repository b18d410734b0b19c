"""Which records are the same paper."""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations

from msgspec import Struct
from rapidfuzz import fuzz

from apps.imports.readers.matching import given_names_agree
from apps.imports.readers.names import fold, folded_words
from apps.imports.resolve.keys import key, squash

SIMILAR_TITLES = 85
# A title of fewer words, such as "Editorial", identifies nothing without its place in a venue.
DISTINCTIVE_TITLE = 4
# These repeat the title and first author of the paper that they are about.
NOTICES = {"correction", "erratum", "published erratum", "retraction", "retraction of publication"}


class Name(Struct, gc=False):
    family: str
    given: str = ""


class Head(Struct, gc=False):
    """The few fields of a stored record that tell it from others."""

    database: str
    source_id: str = ""
    doi: str = ""
    pmid: str = ""
    title: str = ""
    year: int | None = None
    types: tuple[str, ...] = ()
    venue: str = ""
    volume: str = ""
    page: str = ""
    mentions: tuple[Name, ...] = ()


def _own_id(head: Head) -> str:
    return head.source_id and f"id {head.database} {head.source_id}"


def _doi(head: Head) -> str:
    return head.doi and f"doi {head.doi}"


def _pmid(head: Head) -> str:
    return head.pmid and f"pmid {head.pmid}"


def _title_and_author(head: Head) -> str:
    title = fold(head.title)
    # The last word, because sources differ on where a family name starts.
    surname = fold(head.mentions[0].family)[-1:] if head.mentions else []
    if len(title) >= DISTINCTIVE_TITLE and surname:
        return f"title {''.join(title)} {surname[0]}"
    if title and head.venue and head.page:
        place = (head.year, squash(head.venue), head.volume, head.page)
        return f"title {''.join(title)} {surname} {place}"
    return ""


def paper_blocks(head: Head) -> list[int]:
    return [
        key(text) for block in (_own_id, _doi, _pmid, _title_and_author) if (text := block(head))
    ]


def _similar_titles(a: Head, b: Head) -> bool:
    first, second = " ".join(fold(a.title)), " ".join(fold(b.title))
    shorter, longer = sorted((first, second), key=len)
    lacks_subtitle = len(shorter.split()) >= DISTINCTIVE_TITLE and longer.startswith(shorter)
    return not shorter or lacks_subtitle or fuzz.ratio(first, second) >= SIMILAR_TITLES


def _same_by_doi(a: Head, b: Head) -> bool:
    """Chapters may carry their book's DOI, and a column of letters may share one."""
    return _similar_titles(a, b) and not (_listed_apart(a, b) and _differ(a.page, b.page))


def _same_by_title(a: Head, b: Head) -> bool:
    if _listed_apart(a, b) or _nature(a) != _nature(b):
        return False
    if _differ(a.volume, b.volume) and _differ(a.page, b.page):  # two letters to the editor
        return False
    givens = [folded_words(head.mentions[0].given) for head in (a, b) if head.mentions]
    if len(givens) == 2 and all(givens) and _differ_as_names(*givens):
        return False
    # A paper appears online a year or so before its issue.
    return a.year is None or b.year is None or abs(a.year - b.year) <= 1


def _nature(head: Head) -> tuple[bool, bool]:
    return "meeting abstract" in head.types, not NOTICES.isdisjoint(head.types)


def _differ_as_names(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    return not given_names_agree(a[:1], b[:1]) and not given_names_agree(a, b)


def _listed_apart(a: Head, b: Head) -> bool:
    """One database gives them two ids, and so holds them to be two papers."""
    return a.database == b.database and _differ(a.source_id, b.source_id)


def _differ(a: str, b: str) -> bool:
    return bool(a and b and a != b)


def group_duplicates(heads: list[Head]) -> list[list[int]]:
    """The places of the records, grouped by paper. Give them in an order set by content."""
    group_of = [[place] for place in range(len(heads))]

    def join(block: Callable[[Head], str], same: Callable[[Head, Head], bool] | None) -> None:
        members = defaultdict(list)
        for place, head in enumerate(heads):
            members[block(head)].append(place)
        members.pop("", None)
        for places in members.values():
            for first, second in combinations(places, 2):
                a, b = group_of[first], group_of[second]
                if a is not b and (same is None or all_agree(a, b, same)):
                    a += b
                    for place in b:
                        group_of[place] = a

    def all_agree(a: list[int], b: list[int], same: Callable[[Head, Head], bool]) -> bool:
        # Every pair, so that a record without a DOI cannot bridge two that have different ones.
        pairs = ((heads[i], heads[j]) for i in a for j in b)
        return all(not _differ(x.doi, y.doi) and same(x, y) for x, y in pairs)

    if len(heads) > 1:
        join(lambda head: _own_id(head) * (head.database != "aminer"), None)
        join(_own_id, _similar_titles)  # each AMiner set numbers its papers from the start
        join(_doi, _same_by_doi)
        join(_pmid, _same_by_doi)
        join(_title_and_author, _same_by_title)
    return [sorted(group) for place, group in enumerate(group_of) if place == min(group)]
