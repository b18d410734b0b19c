"""Sets aside the candidates that no best set needs."""

from collections import Counter, defaultdict

from apps.shortlists.methods.problem import Candidate, Demands, Kind


class Sieve:
    """Offer it candidates, the best first. The optimum over those it keeps is that over all.

    In a set of n pairs, the other n - 1 hold at most 2n - 2 people. So a pair can always be swapped
    for a better one of its kind, with every rule still holding, if 2n - 1 better ones share no
    person with each other, or if they all share the same one of its two people.
    """

    def __init__(self, demands: Demands) -> None:
        self.kept: list[Candidate] = []
        self.full: set[Kind] = set()  # no later candidate of these kinds will be kept
        self._enough = 2 * demands.largest_needed - 1
        self._pairs_with: Counter[tuple[Kind, int]] = Counter()
        self._in_disjoint_pairs: defaultdict[Kind, set[int]] = defaultdict(set)

    def keeps(self, candidate: Candidate) -> bool:
        a, b, _, kind = candidate
        pairs_with = self._pairs_with
        if kind in self.full or max(pairs_with[kind, a], pairs_with[kind, b]) >= self._enough:
            return False
        self.kept.append(candidate)
        pairs_with[kind, a] += 1
        pairs_with[kind, b] += 1
        taken = self._in_disjoint_pairs[kind]
        if a not in taken and b not in taken:
            taken.update((a, b))
            if len(taken) >= 2 * self._enough:
                self.full.add(kind)
        return True
