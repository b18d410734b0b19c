"""What can be known of a search's size before anything is fetched."""

from dataclasses import dataclass, field

from apps.harvest.openalex import OpenAlex, short_id
from apps.harvest.search import DIRECTIONS, Search
from apps.science.errors import Refusal
from apps.ui.words import counted, listed

MOST_WORKS = 1_000_000


@dataclass(frozen=True)
class Count:
    least: int  # exact, unless citations are followed
    sentence: str
    starts: dict[str, str] = field(default_factory=dict)  # the papers' titles, by id

    def check(self, limit: int) -> None:
        if not self.least:
            raise Refusal("OpenAlex has no work that matches. Widen the search.")
        if self.least > limit:
            raise Refusal(f"{self.sentence} {over(limit)}")


def over(limit: int) -> str:
    remedy = "Narrow the search" + (" or raise the limit" if limit < MOST_WORKS else "")
    return f"The harvest would pass its limit of {counted(limit, 'work')}. {remedy}."


def count(search: Search, api: OpenAlex) -> Count:
    if not search.papers:
        works = api.count(search.query())
        return Count(works, f"OpenAlex has {counted(works, 'matching work')}.")
    starts = {}
    for paper in search.papers:
        work = api.work(paper, "id,title")
        if work is None:
            raise Refusal(f"OpenAlex does not know {paper.removeprefix('doi:')}.")
        starts[short_id(work)] = work.get("title") or "Untitled"
    links = {
        direction: sum(map(api.count, search.links_of(list(starts), direction)))
        for direction in search.directions
    }
    found = listed(counted(n, DIRECTIONS[d].removesuffix("s")) for d, n in links.items())
    rest = (
        f"That is at most {counted(len(starts) + sum(links.values()), 'work')}, as some may repeat."
        if search.depth == 1
        else "Later steps cannot be counted in advance, and each is usually many times larger."
    )
    sentence = f"The first step from {counted(len(starts), 'paper')} leads to {found}. {rest}"
    return Count(max(len(starts), *links.values()), sentence, starts)
