"""Papers as directions, close together where their words tend to occur together."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from apps.science.arrays import Floats, Matrix, reciprocal, scale_rows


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
