"""The forms of the corrections pages, all posted to one address."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from apps.accounts.authentication import user_of
from apps.corpus.models import Author, Corpus, Institution, Role
from apps.corpus.scope import read_scope
from apps.imports.corrections import proposals
from apps.imports.corrections.applying import start_correction, start_undoing
from apps.imports.corrections.doubts import unknown_endings
from apps.imports.models import Correction
from apps.regions.catalogue import countries
from apps.runs.defaults import queue_defaults
from apps.science.errors import Refusal
from apps.ui.pages import problems_shown
from apps.ui.views import back


class Form:
    """What a posted form points at, looked up inside one corpus."""

    def __init__(self, corpus: Corpus, values: QueryDict) -> None:
        self.corpus, self.values = corpus, values

    def ids(self, name: str) -> list[int]:
        return [int(v) for v in self.values.getlist(name) if v.isdecimal() and len(v) <= 18]

    def one(self, name: str, rows: Any) -> Any:
        found = rows.filter(corpus=self.corpus, pk__in=self.ids(name)).first()
        if found is None:
            raise Refusal("Nothing was chosen, or it has changed since the page was opened.")
        return found

    def person(self, name: str = "person") -> Author:
        found: Author = self.one(name, Author.objects.shown())
        return found

    def institutions(self) -> Correction:
        others = Institution.objects.filter(corpus=self.corpus, pk__in=self.ids("others"))
        return proposals.join_institutions(self.one("kept", Institution.objects), others)

    def country(self) -> Correction:
        ending, code = (str(self.values.get(name)) for name in ("ending", "country"))
        if code not in countries() or ending not in dict(unknown_endings(self.corpus)):
            raise Refusal("Choose a country for an ending that has none.")
        return proposals.name_country(ending, code)


PROPOSALS: dict[str, Callable[[Form], Correction]] = {
    "merge": lambda form: proposals.merge(form.person(), form.person("other")),
    "apart": lambda form: proposals.keep_apart(form.person(), form.person("other")),
    "split": lambda form: proposals.split(form.person(), form.ids("papers")),
    "withhold": lambda form: proposals.withhold(form.person()),
    "institutions": Form.institutions,
    "country": Form.country,
    "withdraw": lambda form: proposals.withdraw(form.one("upload", form.corpus.uploads.in_force())),
}


@require_POST
@problems_shown
def correct(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    corpus = read_scope(request.GET, user).corpus
    corpus.require(user, Role.MANAGER)
    form, action = Form(corpus, request.POST), request.POST.get("action", "")
    try:
        if action in PROPOSALS:
            if corpus.runs.active().filter(kind="correction").exists():
                raise Refusal("Another correction is being applied. Try again when it is done.")
            start_correction(corpus, PROPOSALS[action](form), by=user)
        elif action == "undo":
            start_undoing(form.one("correction", Correction.objects.in_force()), by=user)
        elif action == "analyse":
            queue_defaults(corpus)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return back(request)
