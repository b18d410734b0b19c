"""What resolution could not settle, the likeliest and most consequential first."""

from collections import Counter
from dataclasses import dataclass

from django.db import connection
from django.db.models import Count, Func

from apps.corpus.models import Author, Authorship, Corpus, Institution, Publication
from apps.imports.models import Export
from apps.imports.resolve.decisions import Decisions
from apps.imports.resolve.keys import squash

# Doubts about people with few papers change no list, and pairs of common names are countless.
MOST_PUBLISHED = 2000

_DOUBTFUL = """
    SELECT a.id, b.id
    FROM (
        SELECT * FROM corpus_author WHERE corpus_id = %(corpus)s AND NOT retired AND NOT withheld
        ORDER BY paper_count DESC, id LIMIT %(considered)s
    ) a
    JOIN corpus_author b ON b.name_key = a.name_key AND b.corpus_id = a.corpus_id
    WHERE NOT b.retired AND NOT b.withheld AND NOT (a.corrected AND b.corrected)
        AND (b.paper_count, a.id) < (a.paper_count, b.id)
        AND (a.first_name_key = b.first_name_key OR 0 IN (a.first_name_key, b.first_name_key))
        AND '' IN (a.orcid, b.orcid) AND '' IN (a.source_id, b.source_id)
        AND NOT EXISTS (
            SELECT FROM corpus_authorship x JOIN corpus_authorship y USING (publication_id)
            WHERE x.author_id = a.id AND y.author_id = b.id
        )
    ORDER BY (a.name = b.name)::int + (a.countries && b.countries)::int
            + coalesce(a.institution_id = b.institution_id, false)::int DESC,
        a.paper_count::bigint * b.paper_count DESC, a.id, b.id
    LIMIT %(count)s
"""


@dataclass(frozen=True)
class Doubt:
    people: tuple[Author, Author]
    shared_coauthors: list[str]
    latest_titles: tuple[str, ...]

    @property
    def sides(self) -> list[tuple[Author, str]]:
        return list(zip(self.people, self.latest_titles, strict=True))


def doubtful_people(corpus: Corpus, count: int) -> list[Doubt]:
    """Pairs whose names could be one person's, and whom no id, byline or manager keeps apart."""
    with connection.cursor() as cursor:
        cursor.execute(
            _DOUBTFUL, {"corpus": corpus.pk, "considered": MOST_PUBLISHED, "count": count}
        )
        pairs = cursor.fetchall()
    people = Author.objects.select_related("institution").in_bulk(
        {p for pair in pairs for p in pair}
    )
    return [_doubt(people[a], people[b]) for a, b in pairs]


def _doubt(*people: Author) -> Doubt:
    shared = Author.objects.shown()
    for person in people:
        papers = Authorship.objects.filter(author=person).values("publication")
        shared = shared.filter(
            pk__in=Authorship.objects.filter(publication__in=papers).values("author")
        )
    titles = [
        Publication.objects.filter(authorships__author=person).latest("year", "pk").title
        for person in people
    ]
    names = shared.order_by("-paper_count").values_list("name", flat=True)[:3]
    return Doubt((people[0], people[1]), list(names), tuple(titles))


def unknown_endings(corpus: Corpus) -> list[tuple[str, int]]:
    """Address endings that name no country, with how often the files hold each."""
    exports = Export.objects.in_force().filter(upload__corpus=corpus)
    found: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for endings in exports.values_list("unknown_endings", flat=True):
        for ending, count in endings.items():
            found[spelling.setdefault(squash(ending), ending)] += count
    settled = {"", *Decisions.of(corpus).countries}
    return [(ending, n) for ending, n in found.most_common() if squash(ending) not in settled]


def institutions_like(corpus: Corpus, search: str, count: int) -> list[tuple[Institution, int]]:
    """With the number of papers that name each, most first."""
    named = Publication.objects.current().filter(corpus=corpus)
    listed = named.values(institution=Func("institution_ids", function="unnest"))
    papers = dict(listed.annotate(papers=Count("pk")).values_list("institution", "papers"))
    matching = Institution.objects.filter(corpus=corpus)
    for word in search.split():
        matching = matching.filter(name__unaccent__icontains=word)
    ids = sorted(
        papers.keys() & set(matching.values_list("pk", flat=True)), key=lambda pk: -papers[pk]
    )
    found = Institution.objects.in_bulk(ids[:count])
    return [(found[pk], papers[pk]) for pk in ids[:count]]
