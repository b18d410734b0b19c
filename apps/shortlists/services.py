"""Every change to a shortlist. Each takes its turn, and happens whole or not at all."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.text import Truncator
from rapidfuzz.fuzz import token_set_ratio
from rest_framework.exceptions import NotFound, ValidationError

from apps.accounts.models import User
from apps.corpus.scope import Scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.filters import PairFilters
from apps.recommendations.findings import kind_of_pair
from apps.runs.models import Run
from apps.science.errors import Refusal
from apps.shortlists.candidates import People, copies_of, copy_into, pairs_in
from apps.shortlists.choosing import choose
from apps.shortlists.models import LONGEST_NAME, Entry, Mark, Shortlist
from apps.shortlists.privacy import Visible


def draft(scope: Scope, filters: PairFilters, **values: Any) -> Shortlist:
    """Not yet chosen or saved."""
    return Shortlist(
        corpus=scope.corpus,
        group_key=scope.group.key if scope.group else "",
        group_name=scope.group.in_sentence if scope.group else "",
        members=scope.members,
        until=scope.until,
        about=scope.about.text if scope.about else "",
        filters={name: value for name, value in asdict(filters).items() if value is not None},
        filters_in_words=kind_of_pair(scope, filters),
        **values,
    )


def usual_name(scope: Scope) -> str:
    if not scope.about:
        return f"New partnerships {scope.where}"
    where = f" {scope.where}" if scope.group else ""
    return Truncator(f"New partnerships{where}: {scope.about}").chars(LONGEST_NAME)


def newest_run(shortlist: Shortlist) -> Run | None:
    return Recommendations().request(shortlist.scope).latest_result()


def newer_run(shortlist: Shortlist) -> Run | None:
    """What choosing again would use, if that is not what the list was chosen from."""
    run = newest_run(shortlist)
    return run if run and run.pk != shortlist.run_id else None


def successor_fields(shortlist: Shortlist, run: Run | None) -> list[str]:
    """The run's fields, the likeliest successor first, if it lacks the one in the filters."""
    topic, fields = shortlist.filters.get("topic"), run.summary.get("topics", []) if run else []
    if not topic or topic in fields:
        return []
    return sorted(fields, key=lambda label: -token_set_ratio(topic.lower(), label.lower()))


@transaction.atomic
def create(scope: Scope, filters: PairFilters, values: Mapping[str, Any], *, by: User) -> Shortlist:
    shortlist = draft(scope, filters, created_by=by, **values)
    shortlist.name = shortlist.name or usual_name(scope)
    _choose(shortlist, newest=True)
    return shortlist


@transaction.atomic
def change(shortlist: Shortlist, values: Mapping[str, Any], *, newest: bool = False) -> Shortlist:
    """Sets its name or rules. `newest` moves it to the newest recommendations.

    Those find their fields anew, so a `topic` among the values replaces the one it is filtered by.
    """
    shortlist, values = _locked(shortlist), dict(values)
    if values.get("name") == Visible(shortlist).name:  # which may be hiding someone
        values["name"] = shortlist.name
    if topic := values.pop("topic", None):
        if not (old := shortlist.filters.get("topic")):
            raise Refusal("This shortlist is not filtered by a field.")
        shortlist.filters["topic"] = topic
        shortlist.filters_in_words = topic.join(shortlist.filters_in_words.rsplit(old, 1))
    for name, value in values.items():
        setattr(shortlist, name, value)
    if newest or values.keys() - {"name"}:
        _choose(shortlist, newest=newest)
    shortlist.save()
    return shortlist


@transaction.atomic
def change_pair(
    shortlist: Shortlist,
    *,
    a: int,
    b: int,
    mark: str | None = None,
    note: str | None = None,
    previous_note: str | None = None,
) -> Shortlist:
    shortlist = _locked(shortlist)
    entry = _entry(shortlist, a, b)
    if note is not None:
        current = getattr(entry, "shown_note", "")
        if previous_note is not None and current not in (previous_note, note):
            raise Refusal(
                f"Someone has meanwhile changed this note to “{current}”. Save yours again to "
                "replace it."
            )
        entry.note = entry.note if note == current else note
    was, entry.mark = entry.mark, mark or entry.mark
    is_chosen = entry.place is not None
    must_move = mark == (Mark.DISMISSED if is_chosen else Mark.PINNED)
    if entry.mark == Mark.DISMISSED:
        entry.place = None
    entry.save()
    shortlist.remember_names([entry])
    shortlist.save()
    if must_move:
        _choose(shortlist)
    elif was not in (Mark.NONE, entry.mark):
        # Lifting a mark breaks no rule, and may be the way out of a conflict: it is never refused.
        with suppress(Refusal, ValidationError), transaction.atomic():
            _choose(shortlist)
    return shortlist


@transaction.atomic
def delete(shortlist: Shortlist) -> None:
    _locked(shortlist).delete()


def _locked(shortlist: Shortlist) -> Shortlist:
    current = Shortlist.objects.select_for_update().filter(pk=shortlist.pk).first()
    if current is None:
        raise NotFound("This shortlist has been deleted.")
    return current


def _choose(shortlist: Shortlist, *, newest: bool = False) -> None:
    if shortlist.every_member and not shortlist.members:
        raise Refusal("To include each member, make the shortlist for a country group.")
    if strangers := sorted({*shortlist.may_leave_out} - {*shortlist.members}):
        raise Refusal(f"Only members of the group can be left out, and {strangers[0]} is not one.")
    run = newest_run(shortlist) if newest else _own_run(shortlist)
    if run is None:
        raise Refusal("There are no recommendations for this scope yet. Compute them first.")
    if fields := successor_fields(shortlist, run):
        raise Refusal(
            f"These recommendations have no field called “{shortlist.filters['topic']}”. Choose "
            f"again with another as the topic. The nearest is “{fields[0]}”."
        )
    choose(shortlist, run)


def _own_run(shortlist: Shortlist) -> Run:
    if shortlist.run is None:
        raise Refusal(
            "The recommendations that this shortlist was chosen from are no longer stored. "
            "Choose again from the newest ones first."
        )
    return shortlist.run


def _entry(shortlist: Shortlist, a: int, b: int) -> Entry:
    """The list's own entry for two people, under any id of theirs, or a new copy from its run."""
    people = People(shortlist.corpus)
    couple = people.couple(a, b)
    ids = people.ids_of(couple)
    own = Visible(shortlist).entries.filter(a__in=ids, b__in=ids)
    for entry in sorted(own, key=lambda each: {each.a_id, each.b_id} != {a, b}):
        if people.couple(entry.a_id, entry.b_id) == couple:
            return entry
    run = _own_run(shortlist)
    for pair in copies_of(pairs_in(run).filter(a__in=ids, b__in=ids)):
        if people.couple(pair["a_id"], pair["b_id"]) == couple:
            entry = Entry(shortlist=shortlist)
            copy_into(entry, pair, run)
            return entry
    advice = " Choose again from the newest ones first." if newer_run(shortlist) else ""
    raise Refusal(f"This pair is not among the recommendations behind this shortlist.{advice}")
