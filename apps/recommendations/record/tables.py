from apps.corpus.scope import Scope
from apps.recommendations.filters import TieFilter
from apps.recommendations.models import Breakdown, Calibration, Driver, Hits
from apps.runs.tables import Column, Format, ResultTable, Rows

METHOD = Column("method", "Method", help="default, published, adamic_adar or chance.")


def _of_list(rows: Rows, scope: Scope, filters: TieFilter) -> Rows:
    return rows.filter(members=scope.members, ties=filters.ties_in(scope))


HITS = ResultTable(
    name="hits",
    description="How many of each method's best pairs wrote together within three years.",
    model=Hits,
    columns=(
        METHOD,
        Column("top", "Top", Format.COUNT, help="The length of list asked for."),
        Column("listed", "Listed", Format.COUNT, help="Fewer where the method ran out of pairs."),
        Column("hits", "Hits", Format.NUMBER, help="Listed pairs that formed."),
        Column("promised", "Promised", Format.NUMBER, help="The sum of their chances."),
        Column("precision", "Precision", Format.NUMBER, help="Hits over listed."),
        Column("recall", "Recall", Format.NUMBER, help="Hits over formed."),
        Column("formed", "Formed", Format.COUNT, help="New pairs of this kind, listed or not."),
        Column("possible", "Possible", Format.COUNT, help="Pairs that could have been listed."),
    ),
    filters=TieFilter,
    narrow=_of_list,
)

CALIBRATION = ResultTable(
    name="calibration",
    description="Each method's best 10,000 pairs in bands of the chance that it gave them.",
    model=Calibration,
    columns=(
        METHOD,
        Column("predicted", "Chance given", Format.NUMBER, help="The band's mean."),
        Column("pairs", "Pairs", Format.COUNT),
        Column("formed", "Formed", Format.COUNT),
        Column("observed", "Share that formed", Format.NUMBER),
        Column("low", "Low", Format.NUMBER, help="Of the share's 95% interval."),
        Column("high", "High", Format.NUMBER, help="Of the share's 95% interval."),
    ),
    filters=TieFilter,
    narrow=_of_list,
)

BREAKDOWN = ResultTable(
    name="breakdown",
    description="The places that each kind of person in the group had in the default model's top "
    "1,000, and in the pairs that formed. A pair has two places.",
    model=Breakdown,
    columns=(
        Column("factor", "By", help="country_size, career_age or coauthors."),
        Column("stratum", "Kind of person"),
        Column("people", "People", Format.COUNT),
        Column("listed", "Places on the list", Format.COUNT),
        Column("formed", "Places in new pairs", Format.COUNT, help="Listed or not."),
        Column("hits", "Hits", Format.COUNT, help="Places on the list whose pair formed."),
        Column("promised", "Promised", Format.NUMBER, help="The hits that the model expected."),
    ),
    filters=TieFilter,
    narrow=_of_list,
)

DRIVERS = ResultTable(
    name="drivers",
    description="What moved the default model's log-odds for the whole corpus's top 1,000 pairs.",
    model=Driver,
    columns=(Column("evidence", "Evidence"), Column("share", "Share", Format.NUMBER)),
)
