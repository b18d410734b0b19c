"""Reading a run's pairs: as candidates for the solver, and as copies for a shortlist."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any

from django.db.models import Case, Q, TextField, Value, When
from django.db.models.functions import Concat

from apps.corpus.models import Author, Corpus
from apps.corpus.scope import Scope
from apps.recommendations.filters import PairFilters, at_stage
from apps.recommendations.findings import why
from apps.recommendations.tables import PAIRS
from apps.runs.models import Run
from apps.runs.parameters import read_settings
from apps.runs.tables import Rows
from apps.science.people import is_early_career
from apps.shortlists.methods import Candidate, Kind, Sieve
from apps.shortlists.models import Entry, Objective, Shortlist

SCORES: dict[str, str] = {Objective.UNTAPPED: "untapped", Objective.PROBABLE: "probability"}
ROWS_AT_A_TIME = 20_000

Couple = frozenset[int]  # today's ids of a pair's people


class People:
    """Who each id stands for today. Runs and shortlists hold ids from before later merges."""

    def __init__(self, corpus: Corpus) -> None:
        merged = Author.objects.filter(corpus=corpus, retired=True, merged_into__isnull=False)
        self._merged_into: dict[int, int] = dict(merged.values_list("pk", "merged_into"))

    def today(self, person: int) -> int:
        while person in self._merged_into:
            person = self._merged_into[person]
        return person

    def couple(self, a: int, b: int) -> Couple:
        return frozenset((self.today(a), self.today(b)))

    def ids_of(self, people: Collection[int]) -> list[int]:
        return [*people, *(old for old in self._merged_into if self.today(old) in people)]


def matching(shortlist: Shortlist, run: Run) -> Rows:
    """The pairs that it is chosen from."""
    rows = PAIRS.rows(run, shortlist.scope, read_settings(PairFilters, shortlist.filters))
    return rows.filter(**{f"{SCORES[shortlist.objective]}__isnull": False})


def countries_on(rows: Rows) -> set[str] | None:
    """Where the people of these pairs are. None if there are no pairs."""
    found = rows.order_by().values_list("a_countries", "b_countries").distinct()
    return {code for a, b in found for code in (*a, *b)} if found else None


def sift(
    shortlist: Shortlist, run: Run, sieve: Sieve, people: People, settled: Iterable[Couple]
) -> dict[Candidate, int]:
    """Offers the matching pairs to the sieve, and gives the row of each that it keeps."""
    seen, kept = set(settled), {}
    for row, a, b, score, kind in _best_first(shortlist, run, sieve):
        candidate = Candidate(people.today(a), people.today(b), score, kind)
        couple = frozenset(candidate[:2])
        if len(couple) == 2 and couple not in seen and sieve.keeps(candidate):
            seen.add(couple)
            kept[candidate] = row
    return kept


def _best_first(shortlist: Shortlist, run: Run, sieve: Sieve) -> Iterator[tuple[Any, ...]]:
    """Each batch leaves in the database the kinds that have filled up, which are the large ones."""
    score, required = SCORES[shortlist.objective], shortlist.required_members
    early = Case(When(at_stage("early"), Value("early")), default=Value(""))
    label = Concat(  # as "early{IN}{BD,NP}", with only what the rules look at
        early if shortlist.early_career_percent else Value(""),
        *(("a_countries", "b_countries") if required else [Value("")]),
        output_field=TextField(),
    )
    labels: set[str] = set()

    @cache
    def kind_of(text: str) -> Kind:
        labels.add(text)
        return Kind(required.intersection(re.findall("[A-Z]+", text)), text.startswith("early"))

    rows = matching(shortlist, run).annotate(label=label).order_by(f"-{score}", "row")
    later, size = Q(), ROWS_AT_A_TIME
    while True:
        full = [text for text in labels if kind_of(text) in sieve.full]
        rest = rows.filter(later).exclude(label__in=full)
        batch = list(rest.values_list("row", "a", "b", score, "label")[:size])
        yield from ((*values, kind_of(text)) for *values, text in batch)
        if len(batch) < size:
            return
        row, _, _, lowest, _ = batch[-1]
        later = Q(**{f"{score}__lt": lowest}) | Q(**{score: lowest}, row__gt=row)
        size *= 10


def pairs_in(run: Run) -> Rows:
    return PAIRS.rows(run, Scope(run.corpus))


def copies_of(rows: Rows) -> list[dict[str, Any]]:
    """Each pair's columns, with its row and the id of its go-between."""
    paths = {column.name: column.path for column in PAIRS.columns}
    paths |= {"row": "row", "go_between_id": "go_between_id"}
    found = rows.order_by("row").values_list(*paths.values())
    return [dict(zip(paths, values, strict=True)) for values in found]


def copy_into(entry: Entry, pair: dict[str, Any], run: Run) -> None:
    entry.copy_provenance(run)
    for side in "ab":
        for name in (f"{side}_id", f"{side}_source_id", f"{side}_name", f"{side}_career_age"):
            setattr(entry, name, pair[name])
        setattr(entry, f"{side}_countries", pair[f"{side}_country"])
        setattr(entry, f"{side}_institution", pair[f"{side}_institution"] or "")
    ages = (entry.a_career_age, entry.b_career_age)
    entry.early_career = any(map(is_early_career, ages))
    entry.probability, entry.fit = pair["probability"], pair["fit"]
    entry.untapped, entry.topic = pair["untapped"], pair["topic"]
    entry.why = why(pair)
    entry.go_between_id, entry.go_between_name = pair["go_between_id"], pair["go_between"] or ""
