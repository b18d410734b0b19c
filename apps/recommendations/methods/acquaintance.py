"""Pairs who are not really strangers, in ways that the model cannot see."""

import numpy as np
from scipy import sparse

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.namesakes import Marks
from apps.recommendations.methods.rows import by_parts, compact, pair_dots
from apps.science.arrays import Ints, Mask, Matrix, incidence
from apps.science.snapshot import Snapshot


def are_strangers(cohort: Cohort, a: Ints, b: Ints) -> Mask:
    """Which pairs of members are surely two people without a joint paper.

    One person is sometimes left as two, "Halima Toure" and "H. Toure". The two would look like
    ideal partners, and so would either with the other's closest colleague.
    """
    marks = Marks.of(cohort.past.text().author_names)
    alike, distinctive = marks.alike(cohort.authors), marks.distinctive
    written, could_be = (sparse.hstack([each, distinctive], "csr") for each in _names(cohort.past))
    on_papers, could_be = cohort.past.paper_authors @ written, could_be[cohort.authors]
    names_met = by_parts(lambda rows: compact(cohort.papers[rows] @ on_papers), cohort.size)
    doubts = pair_dots(alike, alike, a, b)
    doubts += pair_dots(names_met, could_be, a, b) + pair_dots(names_met, could_be, b, a)
    return doubts == 0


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
