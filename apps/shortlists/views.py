"""The pages. A refused change comes back with its reason and with what was typed."""

from collections import Counter
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from rest_framework.exceptions import ValidationError

from apps.accounts.authentication import user_of
from apps.corpus.models import Role
from apps.corpus.scope import Scope, ScopePart, read_scope
from apps.recommendations.analysis import Recommendations
from apps.recommendations.filters import PairFilters, TieFilter
from apps.recommendations.record.findings import Record, record_results
from apps.runs.models import Run
from apps.runs.parameters import read_settings
from apps.science.errors import Refusal
from apps.science.people import EARLY_CAREER_YEARS
from apps.shortlists import findings, services
from apps.shortlists.candidates import countries_on, matching
from apps.shortlists.forms import (
    RULES,
    ChooseAgainSerializer,
    PairChangeSerializer,
    RulesSerializer,
    read,
)
from apps.shortlists.models import LONGEST_NOTE, MOST_GRANTS, Mark, Objective, Shortlist
from apps.shortlists.privacy import Visible
from apps.shortlists.tables import ENTRIES, entries_of
from apps.ui.conventions import explain
from apps.ui.links import link
from apps.ui.pages import Results, corpus_page, problems_shown, scoped_page
from apps.ui.words import country_name

MOVES = {
    Mark.NONE: [(Mark.PINNED, "Pin"), (Mark.DISMISSED, "Dismiss")],
    Mark.PINNED: [(Mark.NONE, "Unpin"), (Mark.DISMISSED, "Dismiss")],
    Mark.DISMISSED: [(Mark.NONE, "Restore")],
}


@corpus_page
def shortlists(request: HttpRequest, scope: Scope) -> TemplateResponse:
    context = {
        "shortlists": [Visible(s) for s in scope.corpus.shortlists.select_related("created_by")],
        "may_change": scope.corpus.allows(user_of(request), Role.ANALYST),
        "scope_parts": {ScopePart.GROUP, ScopePart.UNTIL, ScopePart.ABOUT},
    }
    return TemplateResponse(request, "shortlists/list.html", context)


@problems_shown
def new_shortlist(request: HttpRequest) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        user = user_of(request)
        scope = read_scope(request.GET, user)
        scope.corpus.require(user, Role.ANALYST)
        filters = read_settings(PairFilters, request.GET)
        try:
            rules = read(RulesSerializer, _typed_rules(request.POST))
            return redirect(services.create(scope, filters, rules, by=user))
        except (Refusal, ValidationError) as error:
            problem = _reason(error)
    return scoped_page(partial(_first_rules, problem=problem))(request)


def _first_rules(request: HttpRequest, scope: Scope, problem: str) -> TemplateResponse:
    results = Results(request, scope, Recommendations())
    draft = services.draft(scope, read_settings(PairFilters, request.GET))
    context: dict[str, Any] = {"results": results, "visible": Visible(draft), "problem": problem}
    context["usual_name"] = services.usual_name(scope)
    if problem:
        context |= _rules_form(draft, _typed_rules(request.POST))
    elif results.run and _propose_rules(draft, results.run):
        context |= _rules_form(draft) | {"absent": sorted(draft.may_leave_out, key=country_name)}
    return TemplateResponse(request, "shortlists/new.html", context, status=400 if problem else 200)


def _propose_rules(draft: Shortlist, run: Run) -> bool:
    """Sets rules that the matching pairs are likely to meet. False if there are no such pairs."""
    for objective in Objective.values:
        draft.objective = objective
        if (present := countries_on(matching(draft, run))) is not None:
            draft.every_member = bool(draft.members)
            draft.each_person_once = "author" not in draft.filters
            draft.may_leave_out = [code for code in draft.members if code not in present]
            draft.grants = min(max(draft.grants, len(draft.required_members)), MOST_GRANTS)
            return True
    return False


@problems_shown
def shortlist(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Shortlist.objects.open_to(user_of(request)), pk=pk)
    if request.method != "POST":
        return TemplateResponse(request, "shortlists/shortlist.html", _context(request, found))
    found.corpus.require(user_of(request), Role.ANALYST)
    try:
        return redirect(_change(found, request.POST))
    except (Refusal, ValidationError) as error:
        found = get_object_or_404(Shortlist, pk=pk)
        context = _context(request, found) | {"problem": _reason(error), "typed": request.POST}
        if request.POST.get("action") == "rules":
            context |= _rules_form(found, _typed_rules(request.POST))
        return TemplateResponse(request, "shortlists/shortlist.html", context, status=400)


def _change(found: Shortlist, posted: QueryDict) -> str:
    """Does what the form asks, and gives the address to go on to."""
    address = found.get_absolute_url()
    match posted.get("action"):
        case "delete":
            services.delete(found)
            return link("shortlists", found.scope_today)
        case "rename":
            services.change(found, read(RulesSerializer, {"name": posted.get("name", "")}))
        case "rules":
            rules = read(RulesSerializer, _typed_rules(posted))
            services.change(found, rules, newest="newest" in posted)
        case "again":
            field = {"topic": posted["topic"]} if posted.get("topic") else {}
            services.change(found, read(ChooseAgainSerializer, field), newest=True)
        case _:
            asked = read(PairChangeSerializer, posted.dict(), "csrfmiddlewaretoken")
            services.change_pair(found, **asked)
            return f"{address}#pair-{asked['a']}-{asked['b']}"
    return address


def _typed_rules(posted: QueryDict) -> dict[str, Any]:
    """A box that is not ticked sends nothing."""
    return {name: posted[name] for name in ("name", *RULES) if posted.get(name)} | {
        "every_member": "every_member" in posted,
        "each_person_once": "each_person_once" in posted,
        "may_leave_out": posted.getlist("may_leave_out"),
    }


def _reason(error: Exception) -> str:
    return explain(error) if isinstance(error, ValidationError) else str(error)


def _rules_form(shortlist: Shortlist, typed: dict[str, Any] | None = None) -> dict[str, Any]:
    return {
        "rules": {name: getattr(shortlist, name) for name in RULES} | (typed or {}),
        "members": sorted(shortlist.members, key=country_name),
        "objectives": [(each, each.label, findings.OBJECTIVES[each]) for each in Objective],
        "most_grants": MOST_GRANTS,
        "early_career_years": EARLY_CAREER_YEARS,
    }


def _verdict(request: HttpRequest, found: Shortlist) -> str:
    """The model's record for the list that the pairs were drawn from, where it ranked them."""
    if found.objective != Objective.PROBABLE:
        return ""
    ties = read_settings(PairFilters, found.filters).ties_in(found.scope)
    return Record(record_results(request, found.scope), TieFilter(ties)).verdict


def _context(request: HttpRequest, found: Shortlist) -> dict[str, Any]:
    entries = list(entries_of(found, "all"))
    for each in entries:
        each.moves = MOVES[each.mark]
        each.is_weak = findings.is_weak(found, each)
        if [request.POST.get(side) for side in "ab"] == [str(each.a_id), str(each.b_id)]:
            each.typed_note = request.POST.get("note")
    chosen = [each for each in entries if each.place]
    reached = Counter(code for each in chosen for code in {*each.a_countries, *each.b_countries})
    codes = sorted(found.members or reached, key=lambda c: (-reached[c], country_name(c)))
    newer = services.newer_run(found)
    return _rules_form(found) | {
        "shortlist": found,
        "visible": Visible(found),
        "scope": found.scope_today,
        "scope_parts": {ScopePart.GROUP},
        "may_change": found.corpus.allows(user_of(request), Role.ANALYST),
        "newer": newer,
        "newer_fields": services.successor_fields(found, newer),
        "answer": findings.answer(found, chosen),
        "objective": findings.OBJECTIVES[found.objective],
        "weak": sum(each.is_weak for each in chosen),
        "verdict": _verdict(request, found),
        "withheld": found.grants - len(chosen),
        "rules_in_words": findings.rules_in_words(found),
        "cost": findings.cost_of_rules(found),
        "chosen": chosen,
        "set_aside": [each for each in entries if not each.place],
        "early_career": sum(each.early_career for each in chosen),
        "reached": [(code, reached[code]) for code in codes if reached[code]],
        "left_out": [code for code in codes if not reached[code]],
        "download_url": link(f"api:{ENTRIES.name}", Scope(found.corpus), shortlist=found.pk),
        "longest_note": LONGEST_NOTE,
    }
