from dataclasses import dataclass
from typing import Any

from apps.corpus.scope import Scope
from apps.rankings.filters import at_stage, stage_setting
from apps.rankings.levels import PERSON, WHEREABOUTS, located
from apps.rankings.models import Bridge
from apps.rankings.stability.tables import range_columns
from apps.runs.models import Run
from apps.runs.parameters import country_setting, setting
from apps.runs.tables import Column, Format, ResultTable, Rows


@dataclass(frozen=True)
class BridgeFilters:
    country: str | None = country_setting("Only those whose latest address is in this country")
    stage: str | None = stage_setting()
    outsiders: bool | None = setting(
        None, "Outsiders too", "Also those whose latest address is outside the group, or unknown."
    )


class BridgeTable(ResultTable):
    def rows(self, run: Run, scope: Scope, filters: Any = None) -> Rows:
        filters = filters or BridgeFilters()
        where = Scope(scope.corpus) if filters.outsiders else scope
        return (
            super()
            .rows(run, scope, filters)
            .filter(
                located("countries__overlap", where, filters.country),
                at_stage(filters.stage, scope, run.summary["year"]),
            )
        )


BUILDERS = BridgeTable(
    name="builders",
    description="The authors of papers that join two or more members, by their part in those ties.",
    model=Bridge,
    columns=(
        *PERSON,
        *WHEREABOUTS,
        Column("joint_papers", "Joint papers", Format.COUNT, help="With two or more members."),
        Column("joined", "Countries joined", Format.COUNTRIES, help="The members on those papers."),
        Column("share", "Part of all ties", Format.NUMBER, help="Rare ties count for more."),
        Column("rank", "Rank", Format.LABEL, help="Among all authors of such papers."),
        *range_columns(),
    ),
    presorted="rank",
    search=("name", "institution"),
    filters=BridgeFilters,
)
