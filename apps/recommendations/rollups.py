"""The listed pairs added up by institution and by country. Opening a row gives the same pairs."""

from typing import Any

from django.db.models import Aggregate, Case, Count, F, Q, Sum, TextField, When
from django.db.models.expressions import RawSQL
from django.db.models.functions import Greatest, Least

from apps.corpus.scope import Scope
from apps.recommendations.filters import PairFilters, narrow_pairs
from apps.runs.tables import Rows

# A person in two countries counts for both. The first case only spares most rows a subquery.
_COUNTRY_PAIRS = """substr(unnest(CASE
    WHEN cardinality(a_countries) = 1 AND cardinality(b_countries) = 1
    THEN ARRAY[least(a_countries[1], b_countries[1]) || greatest(a_countries[1], b_countries[1])]
    ELSE ARRAY(
        SELECT DISTINCT least(x, y) || greatest(x, y) AS codes
        FROM unnest(a_countries) x, unnest(b_countries) y
        WHERE {condition} ORDER BY codes
    ) END), {start}, 2)"""


class Commonest(Aggregate):
    template = "mode() WITHIN GROUP (ORDER BY nullif(%(expressions)s, ''))"
    output_field = TextField()


def by_institution(rows: Rows, scope: Scope, filters: PairFilters) -> Rows:
    pairs = narrow_pairs(rows, scope, filters)
    pairs = pairs.filter(a_institution__isnull=False, b_institution__isnull=False)

    def of(first: str, second: str, name: str) -> Case:
        in_order = Q(a_institution__lte=F("b_institution"))
        return Case(
            When(in_order, then=f"{first}_institution__{name}"),
            default=f"{second}_institution__{name}",
        )

    return _totals(
        pairs.values(
            first_id=Least("a_institution", "b_institution"),
            second_id=Greatest("a_institution", "b_institution"),
            first_name=of("a", "b", "name"),
            second_name=of("b", "a", "name"),
            first_country=of("a", "b", "country"),
            second_country=of("b", "a", "country"),
        )
    )


def by_country(rows: Rows, scope: Scope, filters: PairFilters) -> Rows:
    ties = filters.ties_in(scope)
    conditions: list[tuple[str, list[Any]]] = [("x = y" if ties == "domestic" else "true", [])]
    if scope.group:
        joined = "AND" if ties == "cross_border" else "OR"
        conditions.append((f"(x = ANY(%s) {joined} y = ANY(%s))", [scope.members] * 2))
    if chosen := [code for code in (filters.country, filters.partner) if code]:
        exactly = " AND ARRAY[x, y]::text[] <@ %s::text[]" * (len(chosen) - 1)
        conditions.append((f"ARRAY[x, y]::text[] @> %s::text[]{exactly}", [chosen] * len(chosen)))
    condition = " AND ".join(sql for sql, _ in conditions)
    parameters = [value for _, values in conditions for value in values]
    first, second = (
        RawSQL(_COUNTRY_PAIRS.format(condition=condition, start=start), parameters, TextField())
        for start in (1, 3)
    )
    pairs = narrow_pairs(rows, scope, filters)
    return _totals(pairs.values(first_country=first, second_country=second))


def _totals(groups: Rows) -> Rows:
    return groups.annotate(
        pairs=Count("row"),
        expected=Sum("probability"),
        untapped_pairs=Count("untapped"),
        untapped_sum=Sum("untapped", default=0),
        leading_topic=Commonest("topic"),
    )
