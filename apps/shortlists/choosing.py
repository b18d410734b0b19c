"""Choosing a shortlist's pairs from a run."""

from django.utils import timezone

from apps.runs.models import Run
from apps.science.errors import Refusal
from apps.shortlists.candidates import SCORES, Couple, People, copies_of, copy_into, pairs_in, sift
from apps.shortlists.findings import pair_name
from apps.shortlists.methods import Candidate, Demands, Kind, Sieve, Solver, find_conflict
from apps.shortlists.models import Entry, Mark, Shortlist
from apps.shortlists.obstacles import explain_conflict
from apps.shortlists.privacy import Visible

# After a merge two entries can be one pair. The first by this order speaks for it.
PRECEDENCE: dict[str, int] = {Mark.PINNED: 0, Mark.DISMISSED: 1, Mark.NONE: 2}


def choose(shortlist: Shortlist, run: Run) -> None:
    """Saves it with the best set for its rules, or raises Refusal. Call it in a transaction."""
    people = People(shortlist.corpus)
    entries = _entries(shortlist, people) if shortlist.pk else {}
    _copy_afresh(entries, run, people)
    pins = {
        _candidate(shortlist, entry, people): entry
        for entry in entries.values()
        if entry.mark == Mark.PINNED
    }
    demands = Demands(
        at_most=shortlist.grants,
        at_least=shortlist.grants,
        countries=shortlist.required_members,
        each_person_once=shortlist.each_person_once,
        early_career=shortlist.early_career_grants,
        pinned=frozenset(pins),
    )
    marked = (couple for couple, entry in entries.items() if entry.mark != Mark.NONE)
    rows = sift(shortlist, run, Sieve(demands), people, marked)
    solver = Solver([*pins, *rows], demands)
    chosen = solver.best(demands)
    if chosen is None:
        conflict = find_conflict(solver, demands if solver.candidates else Demands(at_least=1))
        at_fault = [entry for pin, entry in pins.items() if pin in conflict.demands.pinned]
        raise Refusal(explain_conflict(shortlist, conflict, at_fault))

    shortlist.copy_provenance(run)
    shortlist.run, shortlist.method_version = run, run.method_version
    shortlist.chosen_at = timezone.now()
    shortlist.total = sum(each.score for each in chosen)
    shortlist.total_without_rules = sum(e.score for e in solver.candidates[: shortlist.grants])
    shortlist.save()
    shortlist.entries.update(place=None)
    unpinned = pairs_in(run).filter(row__in=[rows[each] for each in chosen if each in rows])
    copies = {pair["row"]: pair for pair in copies_of(unpinned)}
    for place, each in enumerate(chosen, 1):
        entry = entries.get(frozenset(each[:2])) or Entry(shortlist=shortlist)
        if each in rows:
            copy_into(entry, copies[rows[each]], run)
        entry.place = place
        entry.save()
    shortlist.remember_names(shortlist.entries.all())
    shortlist.save()


def _entries(shortlist: Shortlist, people: People) -> dict[Couple, Entry]:
    entries: dict[Couple, Entry] = {}
    shown = Visible(shortlist).entries.order_by("pk")
    for entry in sorted(shown, key=lambda each: (PRECEDENCE[each.mark], not each.note)):
        entries.setdefault(people.couple(entry.a_id, entry.b_id), entry)
    return entries


def _copy_afresh(entries: dict[Couple, Entry], run: Run, people: People) -> None:
    """A pinned pair takes this run's figures. If the run no longer lists it, it keeps its own."""
    outdated = {
        couple: entry
        for couple, entry in entries.items()
        if entry.mark == Mark.PINNED and entry.run_number != run.pk
    }
    ids = people.ids_of({person for couple in outdated for person in couple})
    for pair in copies_of(pairs_in(run).filter(a__in=ids, b__in=ids)):
        if entry := outdated.pop(people.couple(pair["a_id"], pair["b_id"]), None):
            copy_into(entry, pair, run)


def _candidate(shortlist: Shortlist, pin: Entry, people: People) -> Candidate:
    a, b = people.today(pin.a_id), people.today(pin.b_id)
    if a == b:
        raise Refusal(
            f"The pinned pair {pair_name(pin)} has been merged into one person. Unpin it."
        )
    countries = shortlist.required_members.intersection([*pin.a_countries, *pin.b_countries])
    score = getattr(pin, SCORES[shortlist.objective]) or 0
    return Candidate(a, b, score, Kind(countries, pin.early_career))
