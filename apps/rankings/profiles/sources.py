"""What a score comes from, in a sentence and a table."""

from typing import Any

from django.db.models import F, Sum

from apps.rankings import wording
from apps.rankings.measures import Measure
from apps.rankings.methods.network import Level
from apps.rankings.profiles import tables
from apps.rankings.profiles.standing import Standing
from apps.rankings.wording import Wording
from apps.runs.tables import Format
from apps.ui.grid import Grid, Shown
from apps.ui.listing import Row
from apps.ui.words import counted, percentage

ROWS = 5
BY_PEOPLE = {
    "pagerank": (tables.FOLLOWER_SOURCES, "followees", "people who cite them"),
    "authorrank": (tables.COAUTHOR_SOURCES, "coauthors", "their co-authors"),
}


def of_person(standing: Standing) -> dict[str, Any] | None:
    person, measure = standing.row, standing.measure
    if not (person and measure and standing.results.is_current):
        return None  # today's sources would not add up to an old score
    explain = _by_people if measure.key in BY_PEOPLE else _by_papers
    offered = {each.key: each.label for each in standing.measures}
    return explain(standing, person, measure) | {"measure": measure, "offered": offered}


def in_three_parts(total: float, attention: float, recency: float) -> str:
    walk = max(total - attention - recency, 0)
    return (
        f"Of the score, {percentage(attention, total)} is for being cited lately, "
        f"{percentage(recency, total)} for being recent, and {percentage(walk, total)} is passed "
        "on by the citing papers or spread evenly over all."
    )


def _by_papers(standing: Standing, person: Row, measure: Measure) -> dict[str, Any]:
    results, filters = standing.results, tables.SourceFilters(person["author_id"], measure.key)
    words = Wording.of(results, Level.PAPERS, None)
    sums = results.rows("paper_sources", filters).aggregate(
        total=Sum("part"),
        attention=Sum(F("attention") * F("share")),
        recency=Sum(F("recency") * F("share")),
    )
    shown = [
        Shown("title", text=words.name, note=words.note, link=words.profile),
        Shown("citations", link=words.papers),
    ]
    if measure.is_share:
        shown += [
            Shown("share", text=lambda paper: percentage(paper["share"], 1)),
            Shown("part", "Of their score", text=lambda p: percentage(p["part"], sums["total"])),
        ]
    elif tables.OF_PAPERS.get(measure.key, measure.key) != "citations":
        shown.append(Shown("part", measure.label, text=lambda p: _plain(p["part"], measure)))
    grid = Grid.of_results(results, "paper_sources", shown, filters, sort="-part", size=ROWS)
    sentence = f"This score rests on {counted(person['papers'], 'paper')}."
    if measure.is_share and person["papers"] > 1:
        first = percentage(grid.leading(1)[0]["part"], sums["total"])
        sentence = (
            f"The strongest of their {person['papers']:,} papers gives {first} of this score."
        )
    detail = in_three_parts(**sums) if measure.key == "influence" else ""
    if "inventorrank" in measure.key:
        detail = "These are parts of what comes through papers. The rest comes from co-authors."
    return {"sentence": sentence, "detail": detail, "grid": grid}


def _plain(value: float | None, measure: Measure) -> str | None:
    if value is None:
        return None
    return f"{value:,.0f}" if measure.format is Format.COUNT else wording.figure(value)


def _by_people(standing: Standing, person: Row, measure: Measure) -> dict[str, Any]:
    table, breadth, who = BY_PEOPLE[measure.key]
    results, words, total = standing.results, standing.words, person[measure.key]
    filters = tables.OfPerson(person["author_id"])
    shown = [
        Shown("name", note=words.note, link=words.profile),
        Shown(measure.key, text=lambda row: words.score(row, measure)),
        Shown(breadth),
        Shown("part", "Of their score", text=lambda row: wording.share(row["part"] / total)),
    ]
    grid = Grid.of_results(results, table.name, shown, filters, sort="-part", size=ROWS)
    passed = results.rows(table.name, filters).aggregate(total=Sum("part"))["total"] or 0
    sentence = f"Of their {measure.label}, {percentage(passed, total)} is passed on by {who}."
    return {"sentence": sentence, "detail": "The rest is what everyone starts with.", "grid": grid}
