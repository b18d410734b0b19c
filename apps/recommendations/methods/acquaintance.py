"""Pairs who have written together, or may have, in ways that the model cannot see."""

import numpy as np

from apps.recommendations.methods.rows import compact, pair_dots
from apps.science.arrays import Ints, Mask, Matrix, incidence
from apps.science.snapshot import Snapshot


def may_have_met(snapshot: Snapshot, a: Ints, b: Ints) -> Mask:
    """Which pairs of the snapshot's authors share a paper with each other or with a namesake.

    One person is sometimes left as two, "Halima Toure" and "H. Toure", and their closest
    colleague would then look like the ideal new partner of either.
    """
    papers = compact(snapshot.paper_authors.T)
    written, could_be = _names(snapshot)
    names_met = compact(papers @ (snapshot.paper_authors @ written))
    return (pair_dots(names_met, could_be, a, b) > 0) | (pair_dots(names_met, could_be, b, a) > 0)


def _names(snapshot: Snapshot) -> tuple[Matrix, Matrix]:
    """Two matrices of author by label, whose rows overlap for names that could be one person's."""
    people = np.arange(snapshot.author_count)
    keys = np.array([snapshot.author_name_keys, snapshot.author_first_name_keys])
    surname = np.unique(keys[0], return_inverse=True)[1]
    full = np.unique(keys, axis=1, return_inverse=True)[1].ravel()
    # Labels: this full name; this surname and initial, however written; with the initial alone.
    anyhow, bare = len(people) + surname, 2 * len(people) + surname
    spelled_out = keys[1] != 0

    def labelled(*labels: Ints) -> Matrix:
        shape = (len(people), 3 * len(people))
        return compact(incidence(np.tile(people, len(labels)), np.concatenate(labels), shape))

    own = np.where(spelled_out, full, bare)
    return labelled(own, anyhow), labelled(own, np.where(spelled_out, bare, anyhow))
