"""The part of the co-author network that a map shows."""

from dataclasses import dataclass

import numpy as np

from apps.science.arrays import Ints, Mask, Matrix, without_diagonal
from apps.science.snapshot import Snapshot

# People are drawn only with a tie, so more are considered than there is room for.
CONSIDERED_PER_PLACE = 3


@dataclass(frozen=True)
class Network:
    authors: Ints  # rows of the snapshot, those with most papers first
    joint_papers: Matrix  # between those who have a tie


def core_network(snapshot: Snapshot, eligible: Mask, most: int) -> Network:
    """Up to `most` eligible people with the most papers, each tied to another of them.

    A tie needs a joint paper of at most 25 authors, and then counts all joint papers.
    Where nobody has a tie the network is empty.
    """
    by_output = np.argsort(-snapshot.papers_per_author, kind="stable")
    considered = by_output[eligible[by_output]][: CONSIDERED_PER_PLACE * most]
    in_teams = snapshot.small_team_authors[:, considered]
    tied = without_diagonal(in_teams.T.tocsr() @ in_teams).sign()
    chosen = np.flatnonzero(np.diff(tied.indptr))[:most]
    chosen = chosen[np.diff(tied[chosen][:, chosen].indptr) > 0]
    papers = snapshot.paper_authors[:, considered[chosen]]
    return Network(considered[chosen], (papers.T.tocsr() @ papers) * tied[chosen][:, chosen])
