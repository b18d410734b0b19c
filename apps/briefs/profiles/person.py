from collections.abc import Callable
from functools import cached_property

from apps.briefs.filters import PaperFilters, joins_members
from apps.briefs.overview import Tile
from apps.briefs.profiles import counts, tables
from apps.briefs.profiles.career import Career
from apps.briefs.profiles.frame import SHORT_LIST, Card, Context, Profile
from apps.briefs.tables import PUBLICATIONS
from apps.corpus import relations
from apps.corpus.models import Author
from apps.corpus.topic import Match
from apps.recommendations.findings import times
from apps.runs.tables import QueryTable
from apps.ui.grid import Grid, Shown
from apps.ui.links import topic_link
from apps.ui.listing import Row
from apps.ui.words import counted

FOLLOWING = (
    "A citation counts once for each author of the citing paper and each of the cited one. "
    "Citations between papers that share an author, and papers of over 25 authors, do not count."
)


def people(count: int) -> str:
    return counted(count, "person", "people")


class PersonProfile(Profile[Author]):
    page = "person"
    tabs = {
        "overview": "Overview",
        "papers": "Papers",
        "coauthors": "Co-authors",
        "followers": "Followers",
        "followees": "Followees",
        "mutual": "Mutual followers",
        "recommendations": "Recommendations",
    }

    @cached_property
    def career(self) -> Career:
        return Career(self.scope, self.subject)

    def overview(self) -> Context:
        scope, person = self.scope, self.subject
        own = relations.papers_of(scope, person)
        papers, citations = own.count(), relations.citations_to(scope, own).count()
        coauthors, followers = (
            len(ties(scope, person)) for ties in (relations.coauthors, relations.followers)
        )
        answer = self._no_papers
        if papers:
            cited = f"cited {times(citations)} here" if citations else "not cited here"
            answer = f"{person} has {counted(papers, 'paper')} {self.within}, {cited}."
        others = [self.person_column(), Shown("papers"), Shown("first_year"), Shown("last_year")]
        return {
            "answer": answer,
            "is_absent": not papers,
            "tiles": [
                Tile("Papers", papers, self.tab_link("papers")),
                self.joining(own.filter(joins_members(scope)).count(), author=self.pk),
                Tile("Citations", citations, self.link(cites_author=self.pk)),
                Tile("Co-authors", coauthors, self.tab_link("coauthors")),
                Tile("People citing them", followers, self.tab_link("followers")),
            ],
            "namesakes": self.grid(tables.NAMESAKES, others, size=SHORT_LIST),
            "cards": [
                self._main(Match.KEYWORD, tables.KEYWORDS, name="keyword", key="keyword"),
                self._main(Match.VENUE, tables.VENUES, name="name", key="id"),
            ],
            **self.years(
                tables.PERSON_YEARS, papers={"author": self.pk}, citations={"cites_author": self.pk}
            ),
        }

    def _main(self, match: Match, table: QueryTable, name: str, key: str) -> Card:
        """A name opens everyone's papers as a topic, and a number this person's."""
        kind = match.name.lower()
        shown = [
            Shown(name, link=lambda row: topic_link(self.scope, match, row[name])),
            Shown("papers", link=lambda row: self.link(author=self.pk, **{kind: row[key]})),
            Shown("last_year"),
        ]
        return Card(f"Main {kind}s", self.grid(table, shown, size=SHORT_LIST))

    @property
    def _no_papers(self) -> str:
        kind = "unretracted paper" if self.retracted.papers else "paper"
        return f"{self.subject} has no {kind} {self.within}."

    @cached_property
    def retracted(self) -> Tile:
        papers = PUBLICATIONS.rows(self.scope, PaperFilters(author=self.pk, retracted=True))
        return Tile("Retracted", papers.count(), self.link(author=self.pk, retracted="true"))

    def papers(self) -> Context:
        grid = self.papers_grid(PaperFilters(author=self.pk, retracted=False))
        answer = f"{self.subject} has {counted(grid.total, 'paper')} {self.within}."
        return {
            "answer": answer if grid.total else self._no_papers,
            "cards": [Card("Papers", grid)],
        }

    def _citing(self, row: Row) -> str:
        return self.link(author=row["id"], follows=self.pk)

    def _cited(self, row: Row) -> str:
        return self.link(author=self.pk, follows=row["id"])

    def coauthors(self) -> Context:
        def joint(row: Row) -> str:
            return self.link(author=self.pk, coauthor=row["id"], small_team="true")

        ties = relations.coauthors(self.scope, self.subject)
        note = "Papers of over 25 authors do not count."
        return self._ties("has written with", tables.COAUTHORS, ties, "papers", joint, note)

    def followers(self) -> Context:
        ties = relations.followers(self.scope, self.subject)
        return self._ties("is cited by", tables.FOLLOWERS, ties, "citations", self._citing)

    def followees(self) -> Context:
        ties = relations.followees(self.scope, self.subject)
        return self._ties("cites", tables.FOLLOWEES, ties, "citations", self._cited)

    def mutual(self) -> Context:
        followers, followees = (
            ties(self.scope, self.subject) for ties in (relations.followers, relations.followees)
        )
        shown = [
            self.person_column(),
            Shown("received", f"Cites {self.subject}", link=self._citing),
            Shown("made", f"Cited by {self.subject}", link=self._cited),
            Shown("each_way"),
        ]
        grid = self.grid(tables.MUTUAL, shown, rows=counts.mutual(followers, followees))
        total = len(followers.weights.keys() & followees.weights.keys())
        return self._listing("both cites and is cited by", total, grid, FOLLOWING)

    def _ties(
        self,
        verb: str,
        table: QueryTable,
        ties: relations.Ties,
        weight: str,
        behind: Callable[[Row], str],
        note: str = FOLLOWING,
    ) -> Context:
        shown = [self.person_column(), Shown(weight, link=behind), Shown("last_year")]
        return self._listing(verb, len(ties), self.grid(table, shown, rows=ties.people), note)

    def _listing(self, verb: str, total: int, grid: Grid, note: str) -> Context:
        if withheld := total - grid.total:
            note += f" The list leaves out {people(withheld)} whose name is withheld."
        whom = people(total) if total else "nobody"
        return {
            "answer": f"{self.subject} {verb} {whom} {self.within}.",
            "cards": [Card(self.tabs[self.tab], grid, note)],
        }
