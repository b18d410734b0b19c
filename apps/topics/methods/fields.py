"""The field of each paper, found from keywords and titles."""

from dataclasses import dataclass

import numpy as np

from apps.science.arrays import Ints, Matrix, incidence
from apps.science.snapshot import UNKNOWN, Snapshot
from apps.topics.methods.clusters import find_centres, nearest
from apps.topics.methods.counts import WordCounts, count_words
from apps.topics.methods.labels import name_groups
from apps.topics.methods.space import WordSpace

SAMPLE = 40_000
BLOCK = 20_000  # papers placed at a time, to bound memory
DIMENSIONS_PER_FIELD = 3


@dataclass(frozen=True, eq=False)
class Fields:
    labels: list[str]  # distinct, the largest field first
    of_paper: Ints  # a place among the labels, or UNKNOWN


def find_fields(snapshot: Snapshot) -> Fields:
    """Group the papers by their words, and name the groups. Equal snapshots give equal fields.

    A paper without a usable word follows most of its citation neighbours, or else most of its
    venue. Where no word recurs there are no fields.
    """
    counts, groups = _by_words(snapshot)
    papers = np.flatnonzero(groups != UNKNOWN)
    if not len(papers):
        return Fields([], groups)
    names = name_groups(snapshot, counts, _sample(papers), groups[_sample(papers)])
    labels, label_of_group = np.unique(names, return_inverse=True)
    groups[papers] = label_of_group[groups[papers]]
    groups = _with_wordless(snapshot, groups, len(labels))
    known = groups != UNKNOWN
    by_size = np.argsort(-np.bincount(groups[known]), kind="stable")
    groups[known] = np.argsort(by_size)[groups[known]]
    return Fields(labels[by_size].tolist(), groups)


def unnamed_fields(snapshot: Snapshot) -> Ints:
    """A number for each paper's field, in half the time. Two that would share a name stay two."""
    groups = _by_words(snapshot)[1]
    return _with_wordless(snapshot, groups, groups.max(initial=0) + 1)


def _by_words(snapshot: Snapshot) -> tuple[WordCounts, Ints]:
    groups: Ints = np.full(snapshot.paper_count, UNKNOWN, np.int32)
    counts = count_words(snapshot, _sample(np.arange(snapshot.paper_count)))
    if len(papers := np.flatnonzero(counts.usable)):
        groups[papers] = _group(counts.by_paper, papers)
    return counts, groups


def field_count(papers: int) -> int:
    """10 at a thousand papers and 40 at a million, but at most one for each 30 papers."""
    return max(1, min(round(10 * 4 ** (np.log10(papers / 1000) / 3)), papers // 30))


def _sample(rows: Ints) -> Ints:
    """A draw that depends only on places in the snapshot, which content decides."""
    if len(rows) <= SAMPLE:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, SAMPLE, replace=False))


def _group(counts: Matrix, papers: Ints) -> Ints:
    import scipy.linalg  # noqa: F401 - only libraries that are loaded can be limited
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    wanted, sampled = field_count(len(papers)), counts[_sample(papers)]
    with threadpool_limits(1):
        space = WordSpace.fit(sampled, DIMENSIONS_PER_FIELD * wanted)
        centres = find_centres(space.place(sampled), wanted)
        blocks = np.split(papers, range(BLOCK, len(papers), BLOCK))
        return np.concatenate([nearest(space.place(counts[block]), centres) for block in blocks])


def _with_wordless(snapshot: Snapshot, groups: Ints, count: int) -> Ints:
    known, wordless = np.flatnonzero(groups != UNKNOWN), np.flatnonzero(groups == UNKNOWN)
    members = incidence(known, groups[known], (len(groups), count))
    citations, venues = snapshot.citations, snapshot.paper_venues
    by_neighbours = _majority((citations[wordless] + citations[:, wordless].T) @ members)
    by_venue = _majority(venues[wordless] @ (venues.T @ members))
    filled = groups.copy()
    filled[wordless] = np.where(by_neighbours != UNKNOWN, by_neighbours, by_venue)
    return filled


def _majority(votes: Matrix) -> Ints:
    """For each row, the column with over half of its votes, or UNKNOWN."""
    cells = votes.tocoo()
    wins = 2 * cells.data > votes.sum(axis=1)[cells.row]
    winners = np.full(votes.shape[0], UNKNOWN)
    winners[cells.row[wins]] = cells.col[wins]
    return winners
