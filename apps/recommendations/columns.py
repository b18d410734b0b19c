"""The chosen pairs as the columns of `Pair`, in the ids and words that readers know."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.reasons import NONE, shared_fields, shared_words
from apps.recommendations.methods.rows import PAIRS_AT_ONCE, slices
from apps.recommendations.methods.scoring import up_to_date
from apps.recommendations.methods.title_words import by_paper
from apps.runs.analyses import Columns
from apps.science.arrays import Arrays, Ints
from apps.science.people import career_ages, whereabouts
from apps.science.snapshot import UNKNOWN, Snapshot
from apps.topics.methods import Fields


def pair_columns(
    snapshot: Snapshot, cohort: Cohort, pairs: Arrays, fields: Fields, titles: Arrays
) -> Columns:
    a, b = cohort.members(pairs["keys"])
    countries, institutions = map(_objects, whereabouts(cohort.past))
    people = {
        "": cohort.past.author_ids,
        "_countries": countries,
        "_institution": institutions,
        "_career_age": np.ma.masked_equal(career_ages(cohort.past, cohort.year), UNKNOWN),
    }
    today = Profiles(up_to_date(cohort, snapshot))
    field = shared_fields(today, fields.of_paper, a, b)
    in_titles, unsaid = np.full_like(pairs["keywords"], NONE), pairs["keywords"][:, 0] == NONE
    in_titles[unsaid] = shared_words(today, by_paper(titles), a[unsaid], b[unsaid])
    return {
        f"{side}{name}": values[cohort.authors[members]]
        for side, members in (("a", a), ("b", b))
        for name, values in people.items()
    } | {
        "probability": pairs["probability"],
        "fit": pairs["fit"],
        "untapped": np.ma.masked_equal(pairs["untapped"], 0),
        "topic": _objects([*fields.labels, ""])[field],  # NONE is the last place
        "cross_border": cohort.cross_border(a, b),
        "shared_coauthors": pairs["shared_coauthors"],
        "go_between": np.ma.masked_equal(pairs["go_between"], NONE),
        "same_institution": pairs["same_institution"],
        "citations": pairs["citations"].sum(axis=1),
        "citations_from_a": pairs["citations"][:, 0],
        "keywords": _spelled(pairs["keywords"], snapshot.text().keywords),
        "title_words": _spelled(in_titles, titles["words"].tolist()),
    }


def _spelled(places: Ints, words: list[str]) -> list[tuple[str, ...]]:
    return [
        tuple([words[place] for place in row if place != NONE])
        for part in slices(len(places), PAIRS_AT_ONCE)
        for row in places[part].tolist()
    ]


def _objects(values: Sequence[Any]) -> NDArray[np.object_]:
    return np.fromiter(values, object, len(values))
