"""The values of a ranking, with its usual settings: stored ones, or else computed on the spot."""

from functools import lru_cache
from typing import Any

import numpy as np

from apps.corpus.bulk import fetch_in_batches
from apps.corpus.models import Corpus
from apps.corpus.scope import Scope
from apps.corpus.selection import scoped_snapshot
from apps.follow.methods.errors import QueryError
from apps.follow.methods.network import Network
from apps.follow.methods.queries import Kind, Part
from apps.follow.networks import beside_snapshot
from apps.rankings.analysis import Rankings
from apps.rankings.measures import measures_of
from apps.rankings.methods.network import Level
from apps.rankings.methods.scores import UNRANKED, Scores
from apps.rankings.models import AuthorScore, PaperScore
from apps.runs.analyses import Task
from apps.runs.models import Run
from apps.science.arrays import Arrays, Floats, Ints, places_of

LEVELS = {Kind.PAPER: Level.PAPERS, Kind.PERSON: Level.AUTHORS}
MEASURES = {kind: {m.key: m for m in measures_of(level)} for kind, level in LEVELS.items()}
STORED: dict[Kind, tuple[Any, str]] = {
    Kind.PAPER: (PaperScore, "publication"),
    Kind.PERSON: (AuthorScore, "author"),
}
COUNTED = {Kind.PAPER: "citations", Kind.PERSON: "papers"}  # which a network has at hand
MOST_PAPERS_RANKED_IN_A_REQUEST = 25_000
MOST_LOOKED_UP = 5000  # beyond it, reading a whole column and keeping it is quicker
COLUMNS_KEPT = 6


class RankingsNeeded(QueryError):
    pass


def scores(
    scope: Scope, network: Network, of: Part, measure: str, rows: Ints, *, patient: bool
) -> Floats:
    """NaN for the unranked. Only a `patient` caller waits for a large network to be ranked."""
    if measure == COUNTED[of.kind]:
        return network.counts(of.kind)[rows].astype(float)
    wanted = Rankings().request(scope)
    if (run := wanted.existing()) and run.is_done:
        _require(measure, run.summary["measures"], of)
        if len(rows) <= MOST_LOOKED_UP:
            return _stored(run, of.kind, measure, network.ids(of.kind)[rows], is_all=False)
        return _stored_column(network, scope.corpus, run, of.kind, measure)[rows]
    if not patient and np.count_nonzero(network.papers) > MOST_PAPERS_RANKED_IN_A_REQUEST:
        raise RankingsNeeded(
            f"Ranking these by {measure} needs the rankings of this scope, which are not computed "
            "yet. Start them from the Influencers page, or POST to /api/v1/analyses/rankings/.",
            of.span,
        )
    available, values = _computed(network, scope, wanted.key, of.kind, measure)
    _require(measure, available, of)
    return values[rows]


def _require(measure: str, available: list[str], of: Part) -> None:
    if measure not in available:
        raise QueryError(MEASURES[of.kind][measure].why_missing, of.span)


def _stored(run: Run, kind: Kind, measure: str, ids: Ints, *, is_all: bool) -> Floats:
    model, subject = STORED[kind]
    ranked = model.objects.filter(run=run, **{f"{measure}_rank__isnull": False})
    if not is_all:
        # As a join: without statistics on this column, `any` would be planned as a whole scan.
        ranked = ranked.filter(**{f"{subject}__among": ids.tolist()})
    batches = [np.array(batch, float) for batch in fetch_in_batches(ranked, subject, measure)]
    known, values = np.concatenate([np.empty((0, 2)), *batches]).T
    return _spread(known, values, ids)


@lru_cache(COLUMNS_KEPT)
def _stored_column(network: Network, corpus: Corpus, run: Run, kind: Kind, measure: str) -> Floats:
    def read() -> Arrays:
        return {measure: _stored(run, kind, measure, network.ids(kind), is_all=True)}

    return beside_snapshot(corpus, f"run-{run.pk}-{kind}-{measure}", read)[measure]


@lru_cache(COLUMNS_KEPT)
def _computed(
    network: Network, scope: Scope, key: str, kind: Kind, measure: str
) -> tuple[list[str], Floats]:
    """The measures that there are, and this one as the run with this key would compute it."""
    analysis, corpus = Rankings(), scope.corpus
    snapshot = scoped_snapshot(corpus, corpus.version, scope.about, until=scope.until)
    derived = analysis.request(scope).derived
    complete = derived.get("complete_through")
    task = Task(snapshot, analysis.parameters(), [], complete, lambda *_: None, inputs=derived)
    found = Scores(analysis.network(task, analysis.prepare(task).shared))
    if measure not in found.available:
        return found.available, np.empty(0)
    ranked = found.ranks(LEVELS[kind], measure) != UNRANKED
    ids = task.credited.paper_ids if kind is Kind.PAPER else task.credited.author_ids
    values = found.of(LEVELS[kind], measure)[ranked]
    return found.available, _spread(ids[ranked], values, network.ids(kind))


def _spread(known: Any, values: Floats, ids: Ints) -> Floats:
    spread = np.full(len(ids), np.nan)
    spread[places_of(known, ids)] = values
    return spread
