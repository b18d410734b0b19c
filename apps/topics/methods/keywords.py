"""The keywords that mark each field."""

from heapq import heapify, heappop

import numpy as np

from apps.science.arrays import incidence
from apps.science.snapshot import UNKNOWN, Snapshot
from apps.topics.methods.fields import Fields
from apps.topics.methods.words import is_telling, key_of


def top_keywords(snapshot: Snapshot, fields: Fields, count: int) -> list[list[str]]:
    """By papers in the field, times the share of the keyword's papers that those are."""
    keywords, known = snapshot.text().keywords, np.flatnonzero(fields.of_paper != UNKNOWN)
    members = incidence(fields.of_paper[known], known, (len(fields.labels), snapshot.paper_count))
    uses = members @ snapshot.paper_keywords
    totals = uses.sum(axis=0)
    tops = []
    for field in range(len(fields.labels)):
        row = uses[[field]]
        scores = row.data.astype(float) ** 2 / totals[row.indices]
        ranked = list(zip((-scores).tolist(), (keywords[c] for c in row.indices), strict=True))
        heapify(ranked)
        spellings: dict[str, str] = {}
        while ranked and len(spellings) < count:
            _, keyword = heappop(ranked)
            if is_telling(keyword):
                spellings.setdefault(key_of(keyword), keyword)
        tops.append(list(spellings.values()))
    return tops
