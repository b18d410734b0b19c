"""Combine the scored blocks into the list that is stored, so that any group can filter it."""

from dataclasses import dataclass

import numpy as np

from apps.recommendations.methods import reasons
from apps.recommendations.methods.acquaintance import may_have_met
from apps.recommendations.methods.candidates import PER_COUNTRY_PAIR
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import first_of_each, row_of_cells
from apps.science.arrays import Arrays, Floats, Ints, Mask, places_of
from apps.science.snapshot import Snapshot

TOP_OVERALL = 1000
TOP_CROSS_BORDER = 5000  # deeper, since every group's list is drawn from these
TOP_PER_AUTHOR = 10


@dataclass(frozen=True, eq=False)
class Pairs:
    """One entry per recommended pair, the most probable first."""

    a: Ints  # author ids
    b: Ints
    probability: Floats  # of a first joint paper within three years
    cross_border: Mask
    shared_coauthors: Ints  # on papers of at most 25 authors
    go_between: Ints  # an author id, or -1 where no co-author is shared
    same_institution: Mask
    citations: Ints  # from either to the other
    keywords: list[tuple[str, ...]]  # up to three, the most telling first

    def __len__(self) -> int:
        return len(self.a)


def select(snapshot: Snapshot, year: int, scored: list[Arrays]) -> Pairs:
    """The best pairs overall, across borders, of each person and of each pair of countries.

    Pairs who may have a joint paper anywhere in the snapshot, after `year` too, are left out.
    """
    cohort = Cohort.at(snapshot, year)
    keys, first = np.unique(np.concatenate([part["keys"] for part in scored]), return_index=True)
    probability = np.concatenate([part["probability"] for part in scored])[first]
    order = np.argsort(-probability, kind="stable")
    rows = places_of(cohort.ids, snapshot.author_ids)
    order = order[~may_have_met(snapshot, *(rows[side] for side in cohort.members(keys[order])))]
    a, b = cohort.members(keys[order])
    cross_border = cohort.cross_border(a, b)
    crossing = np.flatnonzero(cross_border)

    favoured = first_of_each(np.column_stack([a, b]).ravel(), TOP_PER_AUTHOR)
    kept = favoured[::2] | favoured[1::2]
    kept[:TOP_OVERALL] = True
    kept[crossing[:TOP_CROSS_BORDER]] = True
    kept[crossing[_best_of_country_pairs(cohort, a[crossing], b[crossing])]] = True

    a, b, profiles = a[kept], b[kept], Profiles(cohort)
    return Pairs(
        a=cohort.ids[a],
        b=cohort.ids[b],
        probability=probability[order[kept]],
        cross_border=cross_border[kept],
        shared_coauthors=reasons.shared_coauthors(profiles, a, b),
        go_between=reasons.go_betweens(profiles, a, b),
        same_institution=reasons.same_institution(profiles, a, b),
        citations=reasons.citations_between(profiles, a, b),
        keywords=reasons.shared_keywords(profiles, a, b),
    )


def _best_of_country_pairs(cohort: Cohort, a: Ints, b: Ints) -> Ints:
    """Places in a ranked list. A person in two countries counts for both."""
    of_a = cohort.countries[a]
    places = row_of_cells(of_a)
    of_b = cohort.countries[b[places]]
    combinations = row_of_cells(of_b)
    ours, theirs = of_a.indices[combinations], of_b.indices
    country_pairs = np.minimum(ours, theirs) * of_a.shape[1] + np.maximum(ours, theirs)
    return places[combinations[first_of_each(country_pairs, PER_COUNTRY_PAIR)]]
