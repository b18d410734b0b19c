"""What a set of papers adds up to, by year, place, venue or keyword."""

from typing import Any

from django.db.models import BigIntegerField, Count, F, Func, Max, Min, TextField
from django.db.models.functions import Lower

from apps.corpus import relations
from apps.corpus.models import Author, Authorship, Citation, Institution, Publication, Venue
from apps.corpus.relations import tallied
from apps.corpus.scope import Scope
from apps.regions.models import Country
from apps.runs.tables import Rows


def by_year(**series: Rows) -> Rows:
    """A row for each year with any of them. Citations are dated by the citing paper."""
    samples: dict[int, int] = {}  # there is no table of years, so one paper stands for each
    counts = {}
    for name, rows in series.items():
        paper, year = ("citing", "citing__year") if rows.model is Citation else ("pk", "year")
        found = rows.values_list(year).annotate(Min(paper), count=Count("*"))
        counts[name] = {year: count for year, _, count in found}
        samples |= {year: sample for year, sample, _ in found if year}
    filled = {name: dict.fromkeys(samples, 0) | each for name, each in counts.items()}
    return tallied(Publication.objects.filter(pk__any=samples.values()), "year", **filled)


def _tally(groups: Rows, count: Count) -> dict[str, dict[Any, Any]]:
    found = list(groups.annotate(papers=count, latest=Max("dated")))
    return {name: {row["key"]: row[name] for row in found} for name in ("papers", "latest")}


def _by_element(papers: Rows, array: str, field: Any) -> dict[str, dict[Any, Any]]:
    element = Func(array, function="unnest", output_field=field)
    return _tally(papers.alias(dated=F("year")).values(key=element), Count("*"))


def by_institution(papers: Rows, but: Institution) -> Rows:
    figures = _by_element(papers, "institution_ids", BigIntegerField())
    return tallied(
        Institution.objects.filter(pk__any=figures["papers"].keys() - {but.pk}), **figures
    )


def by_country(papers: Rows, but: str) -> Rows:
    figures = _by_element(papers, "countries", TextField())
    return tallied(Country.objects.filter(pk__in=figures["papers"].keys() - {but}), **figures)


def by_venue(papers: Rows) -> Rows:
    placed = papers.filter(venue__isnull=False).alias(dated=F("year"))
    figures = _tally(placed.values(key=F("venue")), Count("*"))
    return tallied(Venue.objects.filter(pk__any=figures["papers"]), **figures)


def by_keyword(papers: Rows) -> Rows:
    both = Func("keywords", "generated_keywords", function="array_cat")
    keyword = Lower(Func(both, function="unnest", output_field=TextField()))
    return papers.values(keyword=keyword).annotate(
        papers=Count("pk", distinct=True), latest=Max("year")
    )


def people_at(scope: Scope, institution: Institution) -> Rows:
    seats = Authorship.objects.filter(
        publication__in=relations.papers_from(scope, institution),
        institution_ids__contains=[institution.pk],
    )
    groups = seats.alias(dated=F("publication__year")).values(key=F("author"))
    figures = _tally(groups, Count("publication", distinct=True))
    return tallied(Author.objects.shown().filter(pk__any=figures["papers"]), **figures)


def mutual(followers: relations.Ties, followees: relations.Ties) -> Rows:
    """People, with the citations each way and the lesser of the two."""
    received, made = followers.weights, followees.weights
    both = {pk: min(received[pk], made[pk]) for pk in received.keys() & made.keys()}
    return tallied(
        Author.objects.shown().filter(pk__any=both),
        weight=both,
        received={pk: received[pk] for pk in both},
        made={pk: made[pk] for pk in both},
    )


def cited_with(scope: Scope, paper: Publication) -> Rows:
    citations = relations.citations_from(scope, relations.citing(scope, paper))
    together = dict(citations.exclude(cited=paper).values_list("cited").annotate(n=Count("*")))
    return tallied(Publication.objects.filter(pk__any=together), together=together)
