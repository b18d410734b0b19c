"""Papers as directions, close together where their words tend to occur together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from apps.science.arrays import Floats, Ints, Mask, Matrix, reciprocal, scale_rows
from apps.science.snapshot import Snapshot
from apps.topics.methods.words import GENERIC_STEMS, stem_matrix, stems_of

BLOCK = 20_000  # rows at a time, to bound memory
FEWEST_PAPERS_PER_WORD = 2
MOST_WORDS = 30_000


def blocks(count: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK) for start in range(0, count, BLOCK))


def count_words(snapshot: Snapshot, sample: Ints) -> tuple[Matrix, Mask]:
    """Paper by word, for the words that recur in the sample; and which papers have a telling one.

    Titles and keywords share their columns, so that a paper without keywords can stand beside one
    that has them.
    """
    text, listed = snapshot.text(), snapshot.paper_keywords[sample]
    papers_with: Counter[str] = Counter()
    for row, columns in zip(sample, np.split(listed.indices, listed.indptr[1:-1]), strict=False):
        parts = [text.titles[row], *(text.keywords[column] for column in columns)]
        papers_with.update({stem for part in parts for stem in stems_of(part)})
    ranked = sorted((-n, stem) for stem, n in papers_with.items() if n >= FEWEST_PAPERS_PER_WORD)
    columns_of = {stem: column for column, (_, stem) in enumerate(ranked[:MOST_WORDS])}

    def in_words(texts: list[str]) -> Matrix:
        parts = [stem_matrix(texts[block], columns_of) for block in blocks(len(texts) or 1)]
        return sparse.vstack(parts, format="csr")

    counts = in_words(text.titles) + snapshot.paper_keywords @ in_words(text.keywords)
    counts.sort_indices()
    telling = np.array([stem not in GENERIC_STEMS for stem in columns_of], np.float32)
    return counts, counts @ telling > 0


@dataclass(frozen=True)
class WordSpace:
    """Latent semantic analysis, with each word scaled down by its total weight.

    Without that scaling, the leading directions follow single frequent words and not subjects.
    """

    rarity: Floats  # inverse document frequency
    directions: Floats  # word by dimension
    centre: Floats

    @classmethod
    def fit(cls, counts: Matrix, dimensions: int) -> "WordSpace":
        from sklearn.utils.extmath import randomized_svd

        rarity = np.log((counts.shape[0] + 1) / np.maximum(counts.sign().sum(axis=0), 1))
        weights = _tf_idf(counts, rarity)
        totals = weights.sum(axis=0)
        damping = (totals + totals.mean()) ** -0.5
        scaled = weights @ sparse.diags_array(damping)
        *_, axes = randomized_svd(scaled, min(dimensions, *scaled.shape), n_iter=4, random_state=0)
        directions = np.ascontiguousarray((axes * damping).T)
        return cls(rarity, directions, unit(weights @ directions).mean(axis=0))

    def place(self, counts: Matrix) -> Floats:
        """A unit vector for each paper, seen from the average paper."""
        return unit(unit(_tf_idf(counts, self.rarity) @ self.directions) - self.centre)


def unit(vectors: Floats) -> Floats:
    return vectors * reciprocal(np.linalg.norm(vectors, axis=1)).astype(vectors.dtype)[:, None]


def _tf_idf(counts: Matrix, rarity: Floats) -> Matrix:
    weights = counts.copy()
    weights.data = (1 + np.log(counts.data)) * rarity[counts.indices]
    return scale_rows(weights, reciprocal(weights.power(2).sum(axis=1) ** 0.5)).astype(np.float32)
