"""Pairs who are not really strangers, in ways that the model cannot see."""

import numpy as np
from scipy import sparse

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.namesakes import Marks
from apps.recommendations.methods.rows import column_counts, compact, pair_dots, slices
from apps.science.arrays import Ints, Mask, Matrix, incidence
from apps.science.snapshot import Snapshot

MEMBERS_AT_ONCE = 20_000


def are_strangers(cohort: Cohort, a: Ints, b: Ints) -> Mask:
    """Which pairs of members are surely two people without a joint paper.

    One person is sometimes left as two, "Halima Toure" and "H. Toure". The two would look like
    ideal partners, and so would either with the other's closest colleague.
    """
    alike, written, could_be = _likenesses(cohort)
    doubtful = pair_dots(alike, alike, a, b) > 0
    on_papers = cohort.past.paper_authors @ written
    for some in slices(cohort.size, MEMBERS_AT_ONCE):
        names_met = compact(cohort.papers[some] @ on_papers)
        for one, other in ((a, b), (b, a)):
            pairs = np.flatnonzero((one >= some.start) & (one < some.stop))
            doubtful[pairs] |= (
                pair_dots(names_met, could_be, one[pairs] - some.start, other[pairs]) > 0
            )
    return ~doubtful


def _likenesses(cohort: Cohort) -> tuple[Matrix, Matrix, Matrix]:
    """The marks that members may share, those of every author, and those that a member could be."""
    marks = Marks.of(cohort.past.text().author_names)
    distinctive = marks.distinctive
    written, could_be = _names(cohort.past)
    could_be = sparse.hstack([could_be[cohort.authors], distinctive[cohort.authors]], "csr")
    wanted = np.flatnonzero(column_counts(could_be))
    written = sparse.hstack([written, distinctive], "csr")[:, wanted]
    return marks.alike(cohort.authors), written, compact(could_be[:, wanted])


def _names(snapshot: Snapshot) -> tuple[Matrix, Matrix]:
    """Two matrices of author by label, whose rows overlap for names that could be one person's."""
    people = np.arange(snapshot.author_count)
    surname = np.unique(snapshot.author_name_keys, return_inverse=True)[1]
    first_name = np.unique(snapshot.author_first_name_keys, return_inverse=True)[1]
    full = np.unique(surname * len(people) + first_name, return_inverse=True)[1]
    # Labels: this full name; this surname and initial, however written; with the initial alone.
    anyhow, bare = len(people) + surname, 2 * len(people) + surname
    spelled_out = snapshot.author_first_name_keys != 0

    def marked(*labels: Ints) -> Matrix:
        shape = (len(people), 3 * len(people))
        return compact(incidence(np.tile(people, len(labels)), np.concatenate(labels), shape))

    own = np.where(spelled_out, full, bare)
    return marked(own, anyhow), marked(own, np.where(spelled_out, bare, anyhow))
