from dataclasses import replace
from functools import cached_property
from urllib.parse import quote

from apps.briefs.filters import PaperFilters
from apps.briefs.papers import paper_columns
from apps.briefs.profiles import tables
from apps.briefs.profiles.frame import SHORT_LIST, Card, Context, Profile
from apps.briefs.tables import PUBLICATIONS, with_details
from apps.corpus import relations
from apps.corpus.models import Authorship, Institution, Publication
from apps.ui.grid import Shown
from apps.ui.listing import first_rows
from apps.ui.words import counted

NAMES_IN_HEADING = 12


class PaperProfile(Profile[Publication]):
    page = "paper"
    tabs = {
        "overview": "Overview",
        "citing": "Cited by",
        "references": "References",
        "together": "Cited with",
    }

    @cached_property
    def byline(self) -> list[Authorship]:
        return list(self.subject.byline)

    @property
    def first_authors(self) -> list[Authorship]:
        return self.byline[:NAMES_IN_HEADING]

    @property
    def at_publisher(self) -> str | None:
        is_real = self.subject.doi and not self.scope.corpus.synthetic
        return f"https://doi.org/{quote(self.subject.doi)}" if is_real else None

    def _is_cited(self, count: int) -> str:
        return f"It is cited by {counted(count, 'paper') if count else 'no paper'} {self.within}."

    def overview(self) -> Context:
        paper = self.subject
        named = {*paper.institution_ids}.union(*(seat.institution_ids for seat in self.byline))
        places = Institution.objects.in_bulk(named)
        addresses = [(s, [places[pk] for pk in s.institution_ids]) for s in self.byline]
        untied = {*places.values()}.difference(*(own for _, own in addresses))
        details = with_details(Publication.objects.filter(pk=self.pk), self.scope)
        return {
            "answer": self._is_cited(relations.citing(self.scope, paper).count()),
            "is_absent": not replace(self.scope, group=None).publications().contains(paper),
            "addresses": addresses,
            "other_addresses": sorted(untied, key=str),
            "field": first_rows(PUBLICATIONS, details)[0]["field"],
            "keywords": {
                "Keywords": paper.keywords,
                "Generated keywords": paper.generated_keywords,
            },
            **self.years(tables.PAPER_YEARS, citations={"cites": self.pk}),
        }

    def citing(self) -> Context:
        grid = self.papers_grid(PaperFilters(cites=self.pk))
        cards = [Card("Papers that cite it", grid, "Retracted papers do not count.")]
        both_ways = PaperFilters(cites=self.pk, cited_by=self.pk)
        mutual = self.papers_grid(both_ways, name="mutual", size=SHORT_LIST)
        if mutual.total:
            cards.append(Card("Mutual citations", mutual, "These cite it, and it cites them."))
        return {"answer": self._is_cited(grid.total), "cards": cards, "stacked": True}

    def references(self) -> Context:
        grid = self.papers_grid(PaperFilters(cited_by=self.pk))
        listed = self.subject.reference_count
        answer = f"It cites {counted(grid.total, 'paper') if grid.total else 'no paper'}"
        answer += f" {self.within}" + f", of {counted(listed, 'reference')} in all" * bool(listed)
        note = "Its record has no references. Export them (CR in Web of Science)." * (not listed)
        return {"answer": f"{answer}.", "cards": [Card("References", grid, note)]}

    def together(self) -> Context:
        both = Shown("together", link=lambda row: self.link(cites=self.pk, also_cites=row["id"]))
        grid = self.grid(tables.CITED_WITH, [*paper_columns(self.scope)[:-1], both])
        others = counted(grid.total, "other paper") if grid.total else "no other paper"
        return {
            "answer": f"It is cited together with {others} {self.within}.",
            "cards": [Card("Most often cited with it", grid)],
        }
