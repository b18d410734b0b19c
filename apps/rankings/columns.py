"""From scores to the columns that are stored."""

from itertools import combinations
from typing import Any

import numpy as np

from apps.rankings.levels import LEVELS
from apps.rankings.measures import measures_of
from apps.rankings.methods import agreement
from apps.rankings.methods.network import Level
from apps.rankings.methods.scores import UNRANKED, Scores
from apps.runs.analyses import Columns, in_order
from apps.runs.tables import Format
from apps.science.arrays import Floats, Ints, row_labels
from apps.science.people import former_countries, whereabouts
from apps.science.snapshot import UNKNOWN, Snapshot

# Most people have one or two papers, and every measure ties most of those.
FEWEST_PAPERS_TO_COMPARE = 3


def subjects(snapshot: Snapshot, level: Level) -> dict[str, Any]:
    ids = {
        Level.AUTHORS: snapshot.author_ids,
        Level.PAPERS: snapshot.paper_ids,
        Level.INSTITUTIONS: snapshot.institution_ids,
        Level.COUNTRIES: snapshot.country_codes,
    }
    return {LEVELS[level].subject: ids[level]}


def or_null(ranks: Ints) -> Ints:
    return np.ma.masked_equal(ranks, UNRANKED)


def ranking(snapshot: Snapshot, scores: Scores, level: Level, sjr: Floats) -> Columns:
    """Every measure and rank of a level, in the order of its default measure."""
    columns, available = subjects(snapshot, level), scores.available
    for measure in measures_of(level):
        # The contract's columns are filled even where they cannot tell anyone apart.
        if measure.key in {*available, "pagerank", "citations"}:
            values = scores.of(level, measure.key)
            columns[measure.key] = _known(values, int if measure.format is Format.COUNT else float)
            columns[measure.rank] = or_null(scores.ranks(level, measure.key))
    columns["counted_citations"] = scores.of(level, "counted_citations").astype(int)
    if level is Level.PAPERS:
        influence = scores.influence
        columns |= {"attention": influence.attention, "recency": influence.recency}
        columns |= {"top_share": _known(scores.top_shares), "sjr": _known(sjr)}
    else:
        columns["last_year"] = _last_years(scores, level)
    if level is Level.AUTHORS:
        columns |= _about_people(snapshot, scores)
    usual = measures_of(level, available)[0]
    return in_order(columns, np.ma.argsort(columns[usual.rank], kind="stable"))


def agreements(rankings: dict[Level, Columns], available: list[str]) -> Columns:
    rows = []
    for level, columns in rankings.items():
        ranks = {
            m.key: np.ma.filled(columns[m.rank], UNRANKED) for m in measures_of(level, available)
        }
        tops = {key: agreement.in_top(each) for key, each in ranks.items()}
        if level in (Level.AUTHORS, Level.INSTITUTIONS):
            among = np.ma.filled(columns["papers"] >= FEWEST_PAPERS_TO_COMPARE)
            ranks = {key: each[among] for key, each in ranks.items()}
        rows += [
            (
                str(level),
                a,
                b,
                agreement.spearman(ranks[a], ranks[b]),
                agreement.shared_top(tops[a], tops[b]),
            )
            for a, b in combinations(ranks, 2)
        ]
    names = ("level", "a", "b", "spearman", "shared_top")
    return {name: [row[place] for row in rows] for place, name in enumerate(names)}


def _known(values: Floats, kind: type = float) -> Any:
    unknown = np.isnan(values)
    return np.ma.array(np.where(unknown, 0, values).astype(kind), mask=unknown)


def _last_years(scores: Scores, level: Level) -> Ints:
    credited = scores.network.credited[level]
    years = np.repeat(scores.network.years, np.diff(credited.indptr))
    latest = np.full(credited.shape[1], UNKNOWN, years.dtype)
    np.maximum.at(latest, credited.indices, years)
    return np.ma.masked_equal(latest, UNKNOWN)


def _about_people(snapshot: Snapshot, scores: Scores) -> Columns:
    countries, institutions = whereabouts(snapshot)
    _, followers, followees = scores.followed
    return {
        "countries": countries,
        "former_countries": row_labels(former_countries(snapshot), snapshot.country_codes),
        "institution": institutions,
        "followers": followers,
        "followees": followees,
        "coauthors": np.diff(scores.coauthors.indptr),
        "team_papers": np.rint(scores.coauthors.sum(axis=1)).astype(int),
    }
