"""Count what came true of each method's lists. Every function gives the rows of one table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import betaincinv  # scipy.stats would slow the start of every command

from apps.recommendations.methods.record.baselines import Ranking
from apps.recommendations.methods.record.lists import DEEPEST, Lists, PairList
from apps.science.arrays import Ints, Mask

Row = dict[str, Any]

DEFAULT, PUBLISHED, ADAMIC_ADAR, CHANCE = "default", "published", "adamic_adar", "chance"
DEPTHS = (50, 100, 200, 300, 500, 700, 1000, 2000, 3000, 5000, DEEPEST)
LIST_LENGTH = 1000
BIN_EDGES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.7)


@dataclass(frozen=True, eq=False)
class Judge:
    lists: Lists
    rankings: Mapping[str, Ranking]
    formed: Ints  # the keys of all the pairs that formed, ranked or not

    def hits(self) -> Iterator[Row]:
        """Each method's hits at each depth. Those of chance are an expectation."""
        for each, possible in self._possible.items():
            formed = len(self._happened[each])
            for method, top, listed, hits, promised in self._counts(each):
                yield _row(each, method=method, top=top, listed=listed, hits=hits) | {
                    "promised": promised,
                    "precision": hits / listed if listed else None,
                    "recall": hits / formed if formed else None,
                    "formed": formed,
                    "possible": possible,
                }

    def calibration(self, earlier_rates: Mapping[PairList, float]) -> Iterator[Row]:
        """Each list's pairs in bins of the chance that they were given, and how many formed."""
        for each, possible in self._possible.items():
            for method, ranking in self.rankings.items():
                if ranking.chances is not None:
                    head = self._heads[method][each]
                    chances, hit = ranking.chances[head], self._hit[method][head]
                    bins = np.digitize(chances, BIN_EDGES)
                    for inside in (bins == number for number in np.unique(bins)):
                        counts = chances[inside].mean(), inside.sum(), hit[inside].sum()
                        yield _row(each, method=method, **_bin(*counts))
            if possible and each in earlier_rates:
                counts = earlier_rates[each], possible, len(self._happened[each])
                yield _row(each, method=CHANCE, **_bin(*counts))

    def breakdown(self, strata: Mapping[tuple[str, str], Mask]) -> Iterator[Row]:
        """The places that each kind of person in the group had on the default model's list.

        A pair has two places. Beside them stand the places in the pairs that really formed.
        """
        cohort, ranking = self.lists.cohort, self.rankings[DEFAULT]
        assert ranking.chances is not None

        def places(keys: Ints, weights: Any = 1) -> Any:
            weights = np.broadcast_to(weights, keys.shape).astype(float)
            return sum(np.bincount(side, weights, cohort.size) for side in cohort.members(keys))

        for each in self.lists:
            head = self._heads[DEFAULT][each][:LIST_LENGTH]
            keys = ranking.keys[head]
            by_person = {
                "people": np.ones(cohort.size),
                "listed": places(keys),
                "hits": places(keys, self._hit[DEFAULT][head]),
                "formed": places(self.formed[self._happened[each]]),
            }
            promised, inside = places(keys, ranking.chances[head]), self.lists.inside[each.members]
            for (factor, label), who in strata.items():
                if (among := who & inside).any():
                    counts = {name: int(values[among].sum()) for name, values in by_person.items()}
                    expected = float(promised[among].sum())
                    yield _row(each, factor=factor, stratum=label, promised=expected, **counts)

    def _counts(self, each: PairList) -> Iterator[tuple[str, int, int, float, float | None]]:
        for method, ranking in self.rankings.items():
            for top in DEPTHS:
                head = self._heads[method][each][:top]
                promised = None if ranking.chances is None else float(ranking.chances[head].sum())
                yield method, top, len(head), int(self._hit[method][head].sum()), promised
        possible = self._possible[each]
        for top in DEPTHS:
            listed = min(top, possible)
            yield CHANCE, top, listed, listed * len(self._happened[each]) / max(possible, 1), None

    @cached_property
    def _heads(self) -> dict[str, dict[PairList, Ints]]:
        return {name: self.lists.admitted(r.keys, DEEPEST) for name, r in self.rankings.items()}

    @cached_property
    def _hit(self) -> dict[str, Mask]:
        return {name: np.isin(r.keys, self.formed) for name, r in self.rankings.items()}

    @cached_property
    def _happened(self) -> dict[PairList, Ints]:
        return self.lists.admitted(self.formed)

    @cached_property
    def _possible(self) -> dict[PairList, int]:
        return self.lists.possible()


def _row(each: PairList, **values: Any) -> Row:
    return {"members": each.members, "ties": each.ties, **values}


def _bin(predicted: Any, pairs: Any, formed: Any) -> Row:
    """With Clopper and Pearson's 95% interval."""
    return {
        "predicted": float(predicted),
        "pairs": int(pairs),
        "formed": int(formed),
        "observed": float(formed / pairs),
        "low": float(betaincinv(formed, pairs - formed + 1, 0.025)) if formed else 0.0,
        "high": float(betaincinv(formed + 1, pairs - formed, 0.975)) if formed < pairs else 1.0,
    }
