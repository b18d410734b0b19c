from typing import Any

from django.db.models import Count, Q

from apps.briefs.filters import PaperFilters, joins_members
from apps.briefs.overview import Tile
from apps.briefs.profiles import tables
from apps.briefs.profiles.frame import SHORT_LIST, Card, Context, Profile
from apps.corpus import relations
from apps.corpus.models import Institution
from apps.runs.tables import QueryTable
from apps.ui.grid import Grid, Shown
from apps.ui.links import institution_link
from apps.ui.words import counted, country_name

APART = "Papers that also have this institution's address do not count."


class InstitutionProfile(Profile[Institution]):
    page = "institution"
    tabs = {
        "overview": "Overview",
        "people": "People",
        "papers": "Papers",
        "partners": "Partners",
        "citing": "Cited by",
        "cited": "Cites",
        "recommendations": "Recommendations",
    }

    def _says(self, verb: str, count: int, singular: str, plural: str = "") -> str:
        amount = counted(count, singular, plural) if count else f"no {singular}"
        return f"{self.subject} {verb} {amount} {self.within}."

    def overview(self) -> Context:
        totals = relations.papers_from(self.scope, self.subject).aggregate(
            papers=Count("*"),
            alone=Count("pk", filter=Q(countries__len=1)),
            joining=Count("pk", filter=joins_members(self.scope)),
        )
        own = {"institution": self.pk}
        return {
            "answer": self._says("has", totals["papers"], "paper"),
            "is_absent": not totals["papers"],
            "tiles": [
                Tile("Papers", totals["papers"], self.tab_link("papers")),
                self.joining(totals["joining"], **own),
                Tile("From one country alone", totals["alone"], self.link(kind="domestic", **own)),
            ],
            **self.years(tables.INSTITUTION_YEARS, papers=own),
        }

    def people(self) -> Context:
        papers = Shown("papers", link=lambda row: self.link(author=row["id"], author_at=self.pk))
        grid = self.grid(tables.STAFF, [self.person_column(), papers, Shown("last_year")])
        note = "Only papers on which they give this address count. Under a name is their latest."
        return {
            "answer": self._says("is an address of", grid.total, "listed person", "listed people"),
            "cards": [Card("People", grid, note)],
        }

    def papers(self) -> Context:
        grid = self.papers_grid(PaperFilters(institution=self.pk, retracted=False))
        return {"answer": self._says("has", grid.total, "paper"), "cards": [Card("Papers", grid)]}

    def partners(self) -> Context:
        places = self._places(tables.PARTNERS, "partner_institution", size=SHORT_LIST)
        joint = Shown("papers", link=lambda r: self.link(institution=self.pk, country=r["country"]))
        shown = [Shown("name"), joint, Shown("last_year")]
        countries = self.grid(tables.PARTNER_COUNTRIES, shown, size=SHORT_LIST)
        return {
            "answer": self._says("has written with", places.total, "other institution"),
            "cards": [Card("Institutions", places), Card("Other countries", countries)],
        }

    def citing(self) -> Context:
        grid = self._places(tables.CITING_PLACES, "cites_institution")
        return {
            "answer": self._says("is cited by", grid.total, "other institution"),
            "cards": [Card("Institutions that cite it", grid, APART)],
        }

    def cited(self) -> Context:
        grid = self._places(tables.CITED_PLACES, "cited_by_institution")
        return {
            "answer": self._says("cites", grid.total, "other institution"),
            "cards": [Card("Institutions that it cites", grid, APART)],
        }

    def _places(self, table: QueryTable, relation: str, **options: Any) -> Grid:
        shown = [
            Shown(
                "name",
                "Institution",
                note=lambda row: country_name(row["country"]),
                link=lambda row: institution_link(self.scope, row["id"]),
            ),
            Shown("papers", link=lambda r: self.link(institution=r["id"], **{relation: self.pk})),
            *[Shown("last_year")] * ("last_year" in table.names),
        ]
        return self.grid(table, shown, **options)
