"""The words of titles as they are written, for pairs whose papers share no keyword."""

import numpy as np
from scipy import sparse

from apps.science.arrays import Arrays, Matrix
from apps.science.snapshot import Snapshot
from apps.topics.methods.words import is_telling

WORD = r"[^\W\d_]{4,30}"


def title_words(snapshot: Snapshot) -> Arrays:
    """The `words` that recur and name a subject, and the places of each paper's among them."""
    from sklearn.feature_extraction.text import CountVectorizer

    reader = CountVectorizer(token_pattern=WORD, binary=True, dtype=np.int8)
    # The last title is there because the reader refuses to find no word at all.
    uses = reader.fit_transform([*snapshot.text().titles, "none"])[:-1]
    words = reader.get_feature_names_out()
    recurring = np.flatnonzero(np.bincount(uses.indices, minlength=len(words)) > 1)
    kept = [column for column in recurring.tolist() if is_telling(words[column])]
    uses = uses[:, kept]
    return {"words": words[kept].astype(str), "places": uses.indices, "bounds": uses.indptr}


def by_paper(found: Arrays) -> Matrix:
    ones, bounds = np.ones(len(found["places"]), np.float32), found["bounds"]
    return sparse.csr_array((ones, found["places"], bounds), (len(bounds) - 1, len(found["words"])))
