"""Latent semantic analysis, which finds work alike even where it shares no word.

After Deerwester et al. (JASIS 41, 1990), with keywords, venues and citations beside the words.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from apps.recommendations.methods.rows import (
    column_counts,
    compact,
    rarities,
    scale_columns,
    shares,
    slices,
    unit_length,
)
from apps.science.arrays import Floats, Ints, Matrix, reciprocal
from apps.science.snapshot import Snapshot

DIMENSIONS = 48
BROAD_DIMENSIONS = 16
ROWS_FITTED = 20_000
STORED = np.float16  # ample for a cosine, in half the memory
STEM = r"([^\W\d_]{3,6})[^\W\d_]*"  # the first six letters of a word of three or more


@dataclass(frozen=True, eq=False)
class Subjects:
    """One row or value per member."""

    directions: Floats  # of unit length, or zero where nothing is known
    focus: Floats  # near 1 when all of a member's papers are on one subject

    @classmethod
    def of(cls, past: Snapshot, words: Matrix, member_papers: Matrix) -> "Subjects":
        links = past.citations + past.citations.T + sparse.eye_array(past.paper_count, dtype="f")
        papers = embed(
            [
                (1, words),
                (0.6, past.paper_keywords),
                (0.5, compact(links)),
                (0.35, past.paper_venues),
            ]
        )
        means = shares(member_papers) @ papers
        return cls(unit_rows(means).astype(STORED), np.linalg.norm(means, axis=1))


def paper_words(past: Snapshot) -> Matrix:
    """Paper by stem, from titles and keywords."""
    from sklearn.feature_extraction.text import HashingVectorizer

    text = past.text()
    reader = HashingVectorizer(token_pattern=STEM, binary=True, norm=None, dtype=np.float32)
    # The reader refuses an empty list.
    titles, keywords = (
        sparse.csr_array(reader.transform([*texts, ""]))[:-1]
        for texts in (text.titles, text.keywords)
    )
    words = titles + past.paper_keywords @ keywords
    return compact(words[:, np.flatnonzero(column_counts(words) > 1)])


def embed(kinds: list[tuple[float, Matrix]]) -> Floats:
    """Rows of unit length from weighted kinds of term, broadest dimensions first."""
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    count, rarity = kinds[0][1].shape[0], [rarities(terms) for _, terms in kinds]

    def described(rows: slice) -> Matrix:
        parts = [
            weight * unit_length(scale_columns(terms[rows].sqrt(), rare))
            for (weight, terms), rare in zip(kinds, rarity, strict=True)
        ]
        return sparse.hstack(parts, format="csr")

    sample = described(slice(0, count, 1 + count // ROWS_FITTED))
    used = np.flatnonzero(column_counts(sample) > 1)
    places = np.zeros((count, DIMENSIONS), np.float32)
    if len(used) < 2:
        return places
    with threadpool_limits(1):
        _, sizes, axes = randomized_svd(sample[:, used], DIMENSIONS + 1, n_iter=3, random_state=0)
    # The first axis says only how ordinary a row is, and those past the rank are rounding noise.
    axes = np.ascontiguousarray((axes * (sizes > 1e-3 * sizes[0])[:, None])[1:].T)
    for rows in slices(count, ROWS_FITTED):
        places[rows, : axes.shape[1]] = unit_rows(described(rows)[:, used] @ axes)
    return places


def unit_rows(points: Floats) -> Floats:
    points = points.astype(np.float32, copy=False)
    return points * reciprocal(np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)


def dense_dots(left: Floats, right: Floats, a: Ints, b: Ints) -> Floats:
    """The dot products of rows a of `left` and rows b of `right`."""
    return np.multiply(left[a], right[b], dtype=np.float32).sum(axis=1)
