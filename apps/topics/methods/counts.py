"""How often each paper uses each word."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from scipy import sparse

from apps.science.arrays import Ints, Mask, Matrix, incidence
from apps.science.snapshot import Snapshot
from apps.topics.methods.words import GENERIC_STEMS, place_keys, stems_of

BLOCK = 20_000  # rows at a time, to bound memory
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
    columns: defaultdict[str, int] = defaultdict(count().__next__)
    in_titles, in_keywords = _by_stem(text.titles, columns), _by_stem(text.keywords, columns)
    in_titles.resize(len(text.titles), in_keywords.shape[1])
    sampled = in_titles[sample] + snapshot.paper_keywords[sample] @ in_keywords
    papers_with = np.bincount(sampled.indices, minlength=len(columns)).tolist()
    ranked = sorted(
        (-papers, stem)
        for stem, papers in zip(columns, papers_with, strict=True)
        if papers >= FEWEST_PAPERS_PER_WORD and stem not in place_keys()
    )
    stems = [stem for _, stem in ranked[:MOST_WORDS]]
    kept = np.array([columns[stem] for stem in stems], np.int32)
    counts = in_titles[:, kept] + snapshot.paper_keywords @ in_keywords[:, kept]
    counts.sort_indices()
    return WordCounts(stems, counts)


def blocks(length: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK) for start in range(0, length, BLOCK))


def _by_stem(texts: list[str], columns: defaultdict[str, int]) -> Matrix:
    """Text by stem. A new stem takes the next column."""
    parts = []
    for block in blocks(len(texts) or 1):
        found = [stems_of(text) for text in texts[block]]
        rows = np.repeat(np.arange(len(found)), [len(each) for each in found])
        places = [*map(columns.__getitem__, chain.from_iterable(found))]
        parts.append(incidence(rows, places, (len(found), len(columns))))
    for part in parts:
        part.resize(part.shape[0], len(columns))
    return sparse.vstack(parts, format="csr")
