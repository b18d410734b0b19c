"""What a harvest asks for, in words and as queries of the API."""

import re
from dataclasses import dataclass, field

from apps.corpus.models import Frame
from apps.harvest.openalex import MOST_VALUES
from apps.ui.words import counted, listed

DIRECTIONS = {
    "both": "references and citing works",
    "references": "references",
    "citing": "citing works",
}
LINK_FILTERS = {"references": "cited_by", "citing": "cites"}
TOPIC_ID = re.compile(r"(?:https://openalex\.org/)?(T[0-9]+)", re.IGNORECASE)

Query = dict[str, str]


@dataclass(frozen=True)
class Search:
    """With papers, the group, years and topic narrow the works that their links lead to."""

    group: str = ""  # its key
    countries: list[str] = field(default_factory=list)  # its members when the search was made
    since: int | None = None
    until: int | None = None
    topic: str = ""
    papers: list[str] = field(default_factory=list)  # each "W123" or "doi:10.1/x"
    follow: str = "both"
    depth: int = 0

    def __str__(self) -> str:
        words = ["Works"]
        if self.papers:
            starts = listed(paper.removeprefix("doi:") for paper in self.papers)
            steps = counted(self.depth, "step")
            words = [f"{starts} with {DIRECTIONS[self.follow]} ({steps} out)"]
        if self.topic:
            words.append(f"on “{self.topic}”")
        if self.group:
            words.append(f"with an author in {self.group}")
        if self.since:
            words.append(f"from {self.since}")
        if self.until:
            words.append(f"up to {self.until}")
        return " ".join(words)

    @property
    def frame(self) -> Frame:
        if self.papers or bool(self.group) == bool(self.topic):
            return Frame.UNKNOWN
        return Frame.COUNTRIES if self.group else Frame.TOPIC

    @property
    def directions(self) -> list[str]:
        return [each for each in LINK_FILTERS if self.follow in (each, "both")]

    def query(self, *filters: str) -> Query:
        parts, query = list(filters), {}
        if self.countries:
            parts.append(f"authorships.countries:{'|'.join(self.countries)}")
        if self.since:
            parts.append(f"from_publication_date:{self.since}-01-01")
        if self.until:
            parts.append(f"to_publication_date:{self.until}-12-31")
        if topic := TOPIC_ID.fullmatch(self.topic):
            parts.append(f"topics.id:{topic[1].upper()}")
        elif self.topic:
            query["search"] = self.topic
        return query | ({"filter": ",".join(parts)} if parts else {})

    def links_of(self, works: list[str], direction: str) -> list[Query]:
        batches = (works[at : at + MOST_VALUES] for at in range(0, len(works), MOST_VALUES))
        return [self.query(f"{LINK_FILTERS[direction]}:{'|'.join(batch)}") for batch in batches]
