"""How well two people's work fits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import compact, pair_dots
from apps.science.arrays import Floats, Ints, Mask, Matrix, reciprocal, scale_rows

LATELY_YEARS = 3
WEIGHTS = (2, 2, 1)  # of keywords, words and references
PAPERS_FOR_HALF_TRUST = 3


@dataclass(frozen=True, eq=False)
class Fit:
    """Fit is a weighted mean of the cosines of keywords, single words and references.

    It is discounted by sqrt(n / (n + 3)) for each person with n recent papers, since two
    single papers are easily alike by accident.
    """

    profiles: Profiles

    def between(self, a: Ints, b: Ints) -> Floats:
        likeness = sum(weight * pair_dots(rows, rows, a, b) for weight, rows in self._kinds)
        return likeness * self._trust[a] * self._trust[b]

    def terms(self, members: slice) -> Matrix:
        """Rows whose dot products are the fits of these members, and empty for the inactive."""
        kinds = [weight**0.5 * rows[members] for weight, rows in self._kinds]
        return compact(
            scale_rows(sparse.hstack(kinds, "csr"), (self._trust * self.active)[members])
        )

    @cached_property
    def active(self) -> Mask:
        """Who has published lately enough to be offered a grant."""
        cohort = self.profiles.cohort
        return cohort.papers @ (cohort.year - cohort.past.years < LATELY_YEARS) > 0

    @cached_property
    def _kinds(self) -> list[tuple[float, Matrix]]:
        """A kind of evidence counts as far as the corpus has it.

        A person who lacks it loses it, so that two editorials with one title are no perfect fit.
        """
        kinds = [self.profiles.keywords, self.profiles.title_words, self.profiles.references]
        weights = np.multiply(WEIGHTS, [np.count_nonzero(np.diff(rows.indptr)) for rows in kinds])
        return list(zip((weights * reciprocal(weights.sum())).tolist(), kinds, strict=True))

    @cached_property
    def _trust(self) -> Floats:
        papers = self.profiles.activity
        return np.sqrt(papers / (papers + PAPERS_FOR_HALF_TRUST)).astype(np.float32)
