"""The chosen pairs as the columns of `Pair`, in the ids and words that readers know."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.reasons import NONE, shared_fields
from apps.recommendations.methods.rows import PAIRS_AT_ONCE, slices
from apps.recommendations.methods.scoring import up_to_date
from apps.runs.analyses import Columns
from apps.science.arrays import Arrays
from apps.science.people import career_ages, whereabouts
from apps.science.snapshot import UNKNOWN, Snapshot
from apps.topics.methods import Fields


def pair_columns(snapshot: Snapshot, cohort: Cohort, pairs: Arrays, fields: Fields) -> Columns:
    a, b = cohort.members(pairs["keys"])
    countries, institutions = map(_objects, whereabouts(cohort.past))
    people = {
        "": cohort.past.author_ids,
        "_countries": countries,
        "_institution": institutions,
        "_career_age": np.ma.masked_equal(career_ages(cohort.past, cohort.year), UNKNOWN),
    }
    field = shared_fields(Profiles(up_to_date(cohort, snapshot)), fields.of_paper, a, b)
    words = snapshot.text().keywords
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
        "keywords": [
            tuple([words[column] for column in row if column != NONE])
            for part in slices(len(a), PAIRS_AT_ONCE)
            for row in pairs["keywords"][part].tolist()
        ],
    }


def _objects(values: Sequence[Any]) -> NDArray[np.object_]:
    return np.fromiter(values, object, len(values))
