"""How often each paper uses each word."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from apps.science.arrays import Ints, Mask, Matrix
from apps.science.snapshot import Snapshot
from apps.topics.methods.words import GENERIC_STEMS, place_keys, stems, tokens

FEWEST_PAPERS_PER_WORD = 2
MOST_WORDS = 30_000


@dataclass(frozen=True)
class WordCounts:
    stems: list[str]
    by_paper: Matrix  # once for the title, and once for each keyword

    @property
    def usable(self) -> Mask:
        """The papers with a word that is not generic."""
        telling = np.array([stem not in GENERIC_STEMS for stem in self.stems], np.float32)
        return self.by_paper @ telling > 0


def count_words(snapshot: Snapshot, sample: Ints) -> WordCounts:
    """Of the words that recur in the sample, in an order set by content.

    Titles and keywords share their columns, so that a paper without keywords can stand beside one
    that has them.
    """
    text = snapshot.text()
    found, in_titles, in_keywords = _by_stem(text.titles, text.keywords)
    sampled = in_titles[sample] + snapshot.paper_keywords[sample] @ in_keywords
    papers_with = np.bincount(sampled.indices, minlength=len(found))
    recurring = np.flatnonzero(papers_with >= FEWEST_PAPERS_PER_WORD).tolist()
    subjects = [column for column in recurring if found[column] not in place_keys()]
    kept = sorted(subjects, key=lambda column: (-papers_with[column], found[column]))[:MOST_WORDS]
    counts = in_titles[:, kept] + snapshot.paper_keywords @ in_keywords[:, kept]
    counts.sort_indices()
    return WordCounts([found[column] for column in kept], counts)


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count().__next__)


def _split(
    texts: Collection[str], split: Callable[[str], Sequence[str]], columns: defaultdict[str, int]
) -> Matrix:
    """Text by part. A new part takes the next column."""
    places, ends = array("i"), array("i", [0])
    for parts in map(split, texts):
        places.extend(map(columns.__getitem__, parts))
        ends.append(len(places))
    cells = (np.ones(len(places), np.float32), np.asarray(places), np.asarray(ends))
    return sparse.csr_array(cells, shape=(len(texts), len(columns)))


def _by_stem(titles: list[str], keywords: list[str]) -> tuple[list[str], Matrix, Matrix]:
    """The stems, and title by stem and keyword by stem. Each distinct token is read only once."""
    token_columns, stem_columns = _numbering(), _numbering()
    by_token = _split(titles + keywords, tokens, token_columns)
    by_stem = by_token @ _split(token_columns, stems, stem_columns)
    by_stem.data[:] = 1
    return list(stem_columns), by_stem[: len(titles)], by_stem[len(titles) :]
