import sys
import time
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from apps.corpus.models import Corpus
from apps.corpus.services import find_corpus
from apps.harvest import services, waits
from apps.harvest.counting import MOST_WORKS, Count, count
from apps.harvest.forms import MOST_STEPS, AllowanceForm, SearchForm
from apps.harvest.models import Harvest
from apps.harvest.openalex import KEY_VARIABLE, connect, key_in_environment
from apps.harvest.search import DIRECTIONS, Search
from apps.regions.models import CountryGroup
from apps.runs.commands import RunCommand
from apps.science.errors import Refusal
from apps.ui.words import counted

SEARCH_OPTIONS = ("group", "since", "until", "topic", "papers", "follow", "depth")


class Command(RunCommand):
    help = (
        "Build or extend a corpus from OpenAlex, after showing the count.\n"
        f"The API key is read from {KEY_VARIABLE}. To resume after a stop, give the same "
        "command again, or only the corpus."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("corpus", metavar="CORPUS", help="its name or slug")
        add("--group", metavar="KEY", help="works with an author in this country group")
        add("--since", metavar="YEAR", help="the first year")
        add("--until", metavar="YEAR", help="the last year")
        add("--topic", help="words to search for, or the id of an OpenAlex topic")
        add("--papers", metavar="ID", nargs="+", help="DOIs or OpenAlex ids to start from")
        add("--follow", choices=DIRECTIONS, help="which links of the papers (default: both)")
        add("--depth", metavar="N", help=f"steps out from them, up to {MOST_STEPS} (default: 1)")
        add("--limit", metavar="N", help=f"refuse more works (default and most: {MOST_WORKS:,})")
        add("--count", action="store_true", help="show the count and stop")
        add("--yes", action="store_true", help="fetch without asking")
        add("--restart", action="store_true", help="drop what a stopped harvest has fetched")
        super().add_arguments(parser)

    def handle(self, *args: Any, corpus: str, **options: Any) -> None:
        existing = find_corpus(corpus)
        stopped = services.unfinished(existing) if existing else []
        if stopped and not any(options[name] for name in SEARCH_OPTIONS):
            search, form = stopped[0].search, _valid(AllowanceForm({"limit": options["limit"]}))
        else:
            form = asked = _search_form(options)
            search = asked.search(existing)
        if options["count"]:
            self.stdout.write(self._count(search).sentence)
            return
        limit, queue = form.cleaned_data["limit"], options["queue"]
        key = key_in_environment() if queue else ""  # the workers have another environment
        harvest = next((each for each in stopped if each.search == search), None)
        if harvest and not options["restart"]:
            self.say(f"Resuming after {counted(harvest.works, 'work')}: {search}")
            services.resume(harvest, key=key, limit=limit, on_workers=queue)
        else:
            limit = limit or MOST_WORKS
            found = self._confirmed(search, limit, ask=not options["yes"])
            with transaction.atomic():
                if harvest:
                    services.discard(harvest)
                target: Corpus | str = existing or corpus
                harvest = services.propose(target, search, found, limit=limit, key=key, by=None)
                services.begin(harvest, by=None, on_workers=queue)
        self._finish(harvest, options)

    def _count(self, search: Search) -> Count:
        def wait(seconds: float, reason: str) -> None:
            self.say(waits.notice(seconds, reason))
            time.sleep(seconds)

        with connect("", wait) as api:
            found = count(search, api)
        for name, title in found.starts.items():
            self.say(f"{name}: {title}")
        return found

    def _confirmed(self, search: Search, limit: int, *, ask: bool) -> Count:
        found = self._count(search)
        found.check(limit)
        self.say(found.sentence)
        if ask:
            self.stderr.write("Fetch them? [y/N] ", style_func=str, ending="")
            self.stderr.flush()
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise Refusal("Nothing was fetched. Answer y, or add --yes.")
        return found

    def _finish(self, harvest: Harvest, options: dict[str, Any]) -> None:
        assert harvest.run is not None
        try:
            fetched = self.see_through(harvest.run, options)
            harvest.refresh_from_db()
            assert harvest.import_run is not None
            imported = self.see_through(harvest.import_run, options)
        except Refusal as refusal:
            advice = "What was fetched is kept, and the same command resumes."
            raise Refusal(f"{refusal} {advice}") from None
        self.stdout.write(
            "Fetched {works:,} works, of which {rejected:,} were rejected. {slug} now has "
            "{publications:,} papers, {authors:,} people and {citations:,} citations between its "
            "papers.".format_map(imported.summary | fetched.summary | {"slug": fetched.corpus.slug})
        )


def _search_form(options: dict[str, Any]) -> SearchForm:
    values = {name: options[name] for name in (*SEARCH_OPTIONS, "limit")}
    if not values["papers"] and (values["follow"] or values["depth"]):
        raise Refusal("--follow and --depth need --papers.")
    if values["group"]:
        keys = {key.upper(): key for key in CountryGroup.objects.values_list("key", flat=True)}
        if values["group"].upper() not in keys:
            raise Refusal(f"--group: Choose from {', '.join(sorted(keys.values()))}.")
        values["group"] = keys[values["group"].upper()]
    form = SearchForm(values | {"papers": " ".join(values["papers"] or ())})
    _valid(form)
    return form


def _valid(form: AllowanceForm) -> AllowanceForm:
    for name, problems in form.errors.items():
        raise Refusal(f"--{name}: {problems[0]}" if name in form.fields else problems[0])
    return form
