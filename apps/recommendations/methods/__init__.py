"""A learned recommender of first-time co-author pairs. Arrays in, arrays out; no Django.

A run is `train`, then `score_block` for each of `block_count` blocks, then `select`.
`track_record` needs none of their results and can run beside them.
"""

from apps.recommendations.methods.cohort import HORIZON
from apps.recommendations.methods.record import Figures, TrackRecord, track_record
from apps.recommendations.methods.scoring import block_count, score_block
from apps.recommendations.methods.selection import Pairs, select
from apps.recommendations.methods.training import train

__all__ = [
    "HORIZON",
    "Figures",
    "Pairs",
    "TrackRecord",
    "block_count",
    "score_block",
    "select",
    "track_record",
    "train",
]
