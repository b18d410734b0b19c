"""Ids that last: a cluster keeps its id, a merged-away id redirects, and none is reused."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import connection

from apps.corpus.bulk import number_array, reserve_ids
from apps.corpus.models import Cluster


@dataclass(frozen=True)
class Succession:
    ids: list[int]  # one per cluster
    successors: dict[int, int | None]  # of each id that no cluster kept


def pass_on_ids(
    model: type[Cluster], earlier: Sequence[Sequence[int | None]], involved: Collection[int]
) -> Succession:
    """Give each cluster an id. `earlier` holds the id that each of its members had, if any.

    An id follows most of its members, and of several that meet, the oldest stays.
    `involved` ids that no member had are retired.
    """
    holders: dict[int, Counter[int]] = defaultdict(Counter)
    for cluster, ids in enumerate(earlier):
        for old in ids:
            if old is not None:
                holders[old][cluster] += 1
    heir = {old: clusters.most_common(1)[0][0] for old, clusters in holders.items()}
    kept = {cluster: old for old, cluster in sorted(heir.items(), reverse=True)}
    fresh = iter(reserve_ids(model, len(earlier) - len(kept)))
    ids = [kept.get(cluster) or next(fresh) for cluster in range(len(earlier))]
    gone = {*involved, *heir} - set(kept.values())
    return Succession(ids, {old: ids[heir[old]] if old in heir else None for old in gone})


def retire(model: type[Cluster], successors: dict[int, int | None]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {model._meta.db_table} SET retired = true, merged_into_id = nullif(heir, 0)"
            " FROM unnest(%s::bigint[], %s::bigint[]) gone (old, heir) WHERE id = gone.old",
            [number_array(successors), number_array(heir or 0 for heir in successors.values())],
        )
