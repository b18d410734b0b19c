"""Eight people in four countries, and a stored run whose best sets can be worked out by hand."""

import pytest

from apps.corpus.models import Author
from apps.corpus.scope import Scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.models import Pair
from apps.regions.models import CountryGroup
from apps.runs.models import Run
from tests.exports import finish_all, ingest, record, wos

PEOPLE = {
    "Ana": "Abara, Ana@IN",
    "Ela": "Engel, Ela@IN",
    "Ira": "Iyer, Ira@IN",
    "Bir": "Bista, Bir@NP",
    "Nim": "Norbu, Nim@NP",
    "Gita": "Gurung, Gita@NP",
    "Cha": "Chakma, Cha@BD",
    "Dana": "Dunne, Dana@US",
}
CAREER_AGES = {"Gita": 4, "Ira": 5, "Ana": 12}  # Gita alone is early in her career
# The chance, the untapped score and the go-between.
PAIRS = {
    "Ela Cha": (0.30, None, "Dana"),
    "Ana Dana": (0.20, 0.95, None),
    "Ana Bir": (0.09, 0.9, None),
    "Ana Nim": (0.08, 0.8, None),
    "Ela Bir": (0.07, 0.7, None),
    "Ira Nim": (0.06, 0.5, None),
    "Ira Cha": (0.05, 0.2, None),
    "Ela Gita": (0.04, 0.1, None),
}


class Call:
    """An analyst's shortlist for India, Nepal and Bangladesh, through the API."""

    def __init__(self, corpus, analyst, manager):
        self.corpus, self.analyst, self.manager = corpus, analyst, manager
        self.people = {person.name.split()[0]: person for person in Author.objects.all()}
        self.ids = {name: person.pk for name, person in self.people.items()}
        self.run = self.recommend(PAIRS)

    def recommend(self, pairs, topic="Silt, floods", about=None):
        """Stores the corpus's current recommendations."""
        wanted = Recommendations().request(Scope(self.corpus, about=about))
        run = Run.objects.create(
            corpus=self.corpus,
            kind="recommendations",
            key=wanted.key,
            series=wanted.series,
            corpus_version=self.corpus.version,
            method_version=wanted.job.version,
            state="done",
            on_workers=False,
            summary={"year": 2020, "topics": ["Ice", topic]},
        )
        for row, (names, (probability, untapped, go_between)) in enumerate(pairs.items(), 1):
            sides = {}
            for side, name in zip("ab", names.split(), strict=True):
                person = self.people[name]
                sides |= {
                    side: person,
                    f"{side}_countries": person.countries,
                    f"{side}_institution": person.institution,
                    f"{side}_career_age": CAREER_AGES.get(name),
                }
            Pair.objects.create(
                run=run,
                row=row,
                probability=probability,
                fit=untapped,
                untapped=untapped,
                topic=topic,
                cross_border=True,
                shared_coauthors=int(bool(go_between)),
                go_between=self.people.get(go_between),
                same_institution=False,
                citations=0,
                citations_from_a=0,
                keywords=["silt"],
                **sides,
            )
        return run

    def send(self, path, method="post", **values):
        return getattr(self.analyst, method)(
            f"/api/v1/shortlists/{path}", values, "application/json"
        )

    def create(self, **values):
        response = self.send("", **{"corpus": "rivers", "group": "RIVER", "grants": 2} | values)
        if response.status_code == 201:
            self.pk = response.json()["id"]
            self.page = f"/collaborations/shortlists/{self.pk}/"
            self.table = response.json()["pairs"]
        return response

    def change(self, **values):
        return self.send(f"{self.pk}/", "patch", **values)

    def choose_again(self, **values):
        return self.send(f"{self.pk}/choose-again/", **values)

    def couple(self, names):
        return dict(zip("ab", map(self.ids.get, names.split()), strict=True))

    def mark(self, names, mark=None, **values):
        values |= {"mark": mark} if mark else {}
        return self.send(f"{self.pk}/pairs/", **self.couple(names), **values)

    def details(self):
        return self.analyst.get(f"/api/v1/shortlists/{self.pk}/").json()

    def rows(self, show="all"):
        found = self.analyst.get(f"{self.table}&show={show}").json()["results"]
        return {" ".join(row[f"{s}_name"].split()[0] for s in "ab"): row for row in found}

    def chosen(self):
        return list(self.rows("chosen"))

    def correct(self, action, **values):
        self.manager.post("/data/correct/?corpus=rivers", {"action": action, **values})
        finish_all()
        self.corpus.refresh_from_db()

    def add_a_paper(self):
        ingest(self.corpus, wos(record(50 + self.corpus.version, PEOPLE["Ana"], year=2020)))


@pytest.fixture
def call(corpus, signed_in):
    ingest(corpus, wos(*(record(number, who) for number, who in enumerate(PEOPLE.values(), 1))))
    group = CountryGroup.objects.create(key="RIVER", name="the River Pact")
    group.members.set(["IN", "NP", "BD"])
    return Call(corpus, signed_in(corpus, "analyst"), signed_in(corpus, "manager"))
