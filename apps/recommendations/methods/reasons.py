"""Plain facts about a pair, counted from the papers and not taken from the model."""

import numpy as np

from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import (
    PAIRS_AT_ONCE,
    compact,
    pair_dots,
    rarities,
    row_of_cells,
    scale_columns,
    shares,
    slices,
)
from apps.science.arrays import Ints, Mask, Matrix, incidence, scale_rows
from apps.science.snapshot import UNKNOWN
from apps.topics.methods.words import is_telling

NONE = -1
WORDS_SHOWN = 3
VAGUE_KEYWORD_WEIGHT = 0.01


def shared_coauthors(profiles: Profiles, a: Ints, b: Ints) -> Ints:
    return pair_dots(profiles.coauthors, profiles.coauthors, a, b).astype(np.int32)


def go_betweens(profiles: Profiles, a: Ints, b: Ints) -> Ints:
    """The id of the shared co-author with the strongest recent ties to both, or NONE."""
    best = _strongest_shared(profiles.ties, a, b, 1)[:, 0]
    return np.where(best == NONE, NONE, profiles.past.author_ids[best])


def same_institution(profiles: Profiles, a: Ints, b: Ints) -> Mask:
    """Whether the latest known institutions of the two overlap."""
    return pair_dots(profiles.institutions, profiles.institutions, a, b) > 0


def citations_each_way(profiles: Profiles, a: Ints, b: Ints) -> Ints:
    """Two columns: citations from a's papers to b's, and from b's to a's."""
    papers = profiles.cohort.papers
    cited = compact(papers @ scale_rows(profiles.past.citations, ~profiles.past.retracted))
    counts = [pair_dots(cited, papers, a, b), pair_dots(cited, papers, b, a)]
    return np.column_stack(counts).astype(np.int32)


def shared_keywords(profiles: Profiles, a: Ints, b: Ints) -> Ints:
    """Keywords that both have used, led by those that they use much and others little."""
    used = compact(profiles.fresh_papers @ profiles.past.paper_keywords)
    rarity, words = rarities(used), profiles.past.text().keywords
    # "Area" and "Guinea" are true of both and tell a reader nothing, so they come last.
    vague = [column for column in np.flatnonzero(rarity).tolist() if not is_telling(words[column])]
    rarity[vague] *= VAGUE_KEYWORD_WEIGHT
    return _strongest_shared(scale_columns(used.sqrt(), rarity), a, b, WORDS_SHOWN)


def shared_words(profiles: Profiles, paper_words: Matrix, a: Ints, b: Ints) -> Ints:
    """The same for any other words of papers."""
    used = compact(profiles.fresh_papers @ paper_words)
    return _strongest_shared(scale_columns(used.sqrt(), rarities(used)), a, b, WORDS_SHOWN)


def shared_fields(profiles: Profiles, field_of_paper: Ints, a: Ints, b: Ints) -> Ints:
    """The field that holds most of the recent work of both, or NONE if they share none."""
    papers = np.flatnonzero(field_of_paper != UNKNOWN)
    shape = (len(field_of_paper), int(field_of_paper.max(initial=0)) + 1)
    work = shares(profiles.fresh_papers @ incidence(papers, field_of_paper[papers], shape))
    return _strongest_shared(work, a, b, 1)[:, 0]


def _strongest_shared(matrix: Matrix, a: Ints, b: Ints, count: int) -> Ints:
    """Per pair, the columns where the product of the two rows is largest, padded with NONE."""
    best = np.full((len(a), count), NONE, np.int32)
    for part in slices(len(a), PAIRS_AT_ONCE):
        shared = matrix[a[part]].multiply(matrix[b[part]])
        rows = row_of_cells(shared)
        columns = shared.indices[np.lexsort((shared.indices, -shared.data, rows))]
        places = np.arange(len(rows)) - shared.indptr[rows]
        shown = places < count
        best[part.start + rows[shown], places[shown]] = columns[shown]
    return best
