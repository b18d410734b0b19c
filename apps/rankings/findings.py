"""The sentences that open a ranking."""

from apps.rankings import wording
from apps.rankings.levels import LEVELS
from apps.rankings.measures import CONNECTEDNESS, Measure
from apps.rankings.methods.network import Level
from apps.rankings.methods.stability import COVERAGE, YEARS_BACK
from apps.rankings.wording import Wording
from apps.ui.listing import Row
from apps.ui.words import country_in_sentence, country_name, listed

NAMED = 3
UNSURE = 8  # a leader who could fall to this many times their rank
# With fewer than this, a leader is named with a caution.
THIN = {"counted_citations": 10, "citations": 10, "times_cited": 10, "papers": 3}


def _evidence(measure: Measure) -> str:
    if measure.key in THIN:
        return measure.key
    if measure.family == CONNECTEDNESS or measure.key == "sjr_inventorrank":
        return "papers"
    return "counted_citations" if measure.is_share else "citations"


def worth_naming(rows: list[Row], measure: Measure) -> list[Row]:
    """Without a citation, or a co-author, a walk gives only the score that everyone starts with."""
    links = {"pagerank": ("followers", "counted_citations"), "authorrank": ("coauthors",)}
    return [
        row
        for row in rows
        if row["rank"]
        and row[measure.key]
        and all(row.get(count) != 0 for count in links.get(measure.key, ()))
    ]


def clear_leaders(rows: list[Row], most: int = NAMED) -> list[Row]:
    """The first few, less any who are level with one left out."""
    return [row for row in rows[:most] if all(row["rank"] < rest["rank"] for rest in rows[most:])]


def who_leads(words: Wording, rows: list[Row], measure: Measure, where: str) -> str:
    """`rows` are the first four or more by this measure, and `where` follows "researchers"."""
    subjects = LEVELS[words.level]
    if not rows:
        return f"No {subjects.singular} is ranked {where}."
    ranked = worth_naming(rows, measure)
    if not ranked:
        return f"No {subjects.singular} {where} has enough here to rank by {measure.in_sentence}."
    leaders = clear_leaders(ranked, 1 if words.level is Level.PAPERS else NAMED)
    if not leaders:
        return (
            f"No {subjects.singular} {where} stands out: several share first place by "
            f"{measure.in_sentence}."
        )
    names = listed(_in_sentence(words, row) for row in leaders)
    verb, noun = ("is", subjects.singular) if len(leaders) == 1 else ("are", subjects.plural)
    count = _evidence(measure)
    evidence = [row[count] for row in leaders if row.get(count) is not None]
    caution = ", but on very little evidence" * any(each < THIN[count] for each in evidence)
    if measure.key == "influence" and evidence and not any(evidence):
        caution = ", but only for recent work that nobody else here has cited"
    if not caution and (leaders[0]["worst_rank"] or 0) > UNSURE * (leaders[0]["rank"] + 3):
        caution = ", but the order is far from sure"
    is_about_teams = words.level is Level.PAPERS and "inventorrank" in measure.key
    quality = "highest-scoring" if is_about_teams else measure.quality
    return f"{names[0].upper()}{names[1:]} {verb} the {quality} {noun} {where}{caution}."


def how_sure(words: Wording, rows: list[Row]) -> str:
    """Of the first row's rank, and of the clearest rise among the rows."""
    if not rows or rows[0]["best_rank"] is None:
        return ""
    first = rows[0]
    name = "It" if words.level is Level.PAPERS else _in_sentence(words, first)
    span = (
        "keeps that rank" if first["best_rank"] == first["worst_rank"] else wording.interval(first)
    )
    sure = (
        f"{name[0].upper()}{name[1:]} is number {first['rank']:,} in {words.scope.whole}, "
        f"and {span} in {COVERAGE:.0%} of resamples."
    )
    risen = [row for row in rows if (row["earlier_rank"] or 0) > row["worst_rank"]]
    if not risen:
        return sure
    most = max(risen, key=lambda row: row["earlier_rank"] / row["rank"])
    return (
        f"{sure} Among the leaders, {_in_sentence(words, most)} has risen most in {YEARS_BACK} "
        f"years: from {most['earlier_rank']:,} to {most['rank']:,}."
    )


def _in_sentence(words: Wording, row: Row) -> str:
    if words.level is Level.COUNTRIES:
        return country_in_sentence(row["country"])
    if words.level is Level.INSTITUTIONS and row["country"]:  # many share a name
        return f"{words.name(row)} ({country_name(row['country'])})"
    return f"“{words.name(row)}”" if words.level is Level.PAPERS else words.name(row)
