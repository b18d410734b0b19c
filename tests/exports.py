"""Invented exports, and importing them inside a test's transaction."""

import json
from io import BytesIO
from zipfile import ZipFile

from apps.corpus.models import Author, Authorship, Citation, Publication
from apps.imports.services import start_import
from apps.runs import engine
from apps.runs.models import Run

PLACES = {
    "IN": "Lotus Univ, Dept Water, Pune, India",
    "IN2": "Peacock Inst Technol, Chennai, India",
    "NP": "Rhododendron Univ, Kathmandu, Nepal",
    "BD": "Jute Inst, Dhaka, Bangladesh",
    "US": "Prairie Univ, Ames, IA 50011 USA",
    "HK": "Harbour Univ, Kowloon, Hong Kong, Peoples R China",
}


def record(number, *authors, year=2020, cites=(), **tags):
    """A Web of Science record. An author is "Family, Given@IN+NP"; `cites` holds numbers."""
    people = [author.partition("@")[::2] for author in authors]
    fields = {
        "AF": [name for name, _ in people],
        "TI": [f"Silt and floods in river basin number {number}"],
        "SO": ["RIVER LETTERS"],
        "DT": ["Article"],
        "C1": [
            f"[{name}] {PLACES[place]}."
            for name, places in people
            for place in filter(None, places.split("+"))
        ],
        "CR": [f"Anon A, 2000, RIVER LETT, DOI 10.5555/{cited}" for cited in cites],
        "PY": [str(year or "")],
        "DI": [f"10.5555/{number}"],
        "UT": [f"WOS:{number:015}"],
    } | {tag: [value] if isinstance(value, str) else value for tag, value in tags.items()}
    lines = [f"{tag} " + "\n   ".join(values) for tag, values in fields.items() if any(values)]
    return "\n".join(["PT J", *lines, "ER", "", ""])


def wos(*records):
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{''.join(records)}EF\n".encode()


def work(number, *authors, year=2020, cites=(), **fields):
    """An OpenAlex work. An author is (id or None, name, country)."""
    return {
        "id": f"https://openalex.org/W{number}",
        "title": f"Silt and floods in river basin number {number}",
        "publication_year": year,
        "authorships": [
            {
                "author": {"id": pk and f"https://openalex.org/A{pk}", "display_name": name},
                "countries": [country],
            }
            for pk, name, country in authors
        ],
        "referenced_works": [f"https://openalex.org/W{cited}" for cited in cites],
    } | fields


def jsonl(*works):
    return "".join(json.dumps(each) + "\n" for each in works).encode()


def zipped(files):
    archive = BytesIO()
    with ZipFile(archive, "w") as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return archive.getvalue()


def finish(run):
    engine.advance(run.pk, fan_out=lambda parts: None)
    run.refresh_from_db()
    return run


def finish_all():
    while run := Run.objects.active().last():
        finish(run)


def upload(corpus, *contents, then_analyse=False):
    """Import the files, each given as bytes or as (name, bytes), and return the ended run."""
    named = [c if isinstance(c, tuple) else (f"{n}.txt", c) for n, c in enumerate(contents)]
    files = [(name, BytesIO(content)) for name, content in named]
    run = finish(start_import(corpus, files, by=None, then_analyse=then_analyse))
    corpus.refresh_from_db()
    return run


def ingest(corpus, *contents, **options):
    run = upload(corpus, *contents, **options)
    assert run.is_done, run.message
    return run.summary


def paper(corpus, number):
    return Publication.objects.current().get(corpus=corpus, title__endswith=f"number {number}")


def contents(corpus):
    """Everything that resolution decided, with no database id in it."""
    papers = {
        p.pk: p for p in Publication.objects.current().filter(corpus=corpus).select_related("venue")
    }
    seats = {}
    for each in Authorship.objects.filter(corpus=corpus):
        seat = (papers[each.publication_id].source_id, each.position, each.name, *each.countries)
        seats.setdefault(each.author_id, []).append(seat)
    people = Author.objects.current().filter(corpus=corpus).select_related("institution")
    assert {person.pk for person in people} == seats.keys()
    return {
        "totals": corpus.totals,
        "papers": sorted(
            (p.source_id, p.title, p.doi, p.countries, p.citation_count, str(p.venue))
            for p in papers.values()
        ),
        "people": sorted(
            (sorted(seats[p.pk]), p.name, p.countries, str(p.institution), p.paper_count)
            for p in people
        ),
        "citations": sorted(
            (papers[link.citing_id].source_id, papers[link.cited_id].source_id)
            for link in Citation.objects.filter(corpus=corpus)
        ),
    }


# Seven papers whose every figure can be worked out by hand.
ANA, BIR, CHA = "Abara, Ana@IN", "Bista, Birat@NP", "Chakma, Chaya@BD"
DAN, ELA = "Dunne, Dana@US", "Engel, Ela@IN"
RIVERS = wos(
    record(1, ANA, BIR, year=2016),
    record(2, ANA, year=2017, cites=[1]),
    record(3, CHA, DAN, year=2018, cites=[1, 2]),
    record(4, ANA, BIR, DAN, year=2019, cites=[3]),
    record(5, DAN, year=2020, cites=[1]),
    record(6, ELA, CHA, year=2020, cites=[2]),
    record(7, "Fry, Fen", year=2020),
)
