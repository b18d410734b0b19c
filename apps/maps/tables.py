from dataclasses import dataclass

from apps.maps.models import Flow, MappedCountry, MappedPerson, Tie
from apps.runs.parameters import setting
from apps.runs.tables import Column, Format, ResultTable

JOINT_PAPERS = Column("papers", "Joint papers", Format.COUNT)
PARTNERS = {"members": "Between members", "outsiders": "With outsiders"}

PEOPLE = ResultTable(
    name="people",
    description="The nodes of the co-authorship map, those with most papers first.",
    model=MappedPerson,
    columns=(
        Column("author_id", "Person", Format.LABEL),
        Column("source_id", "Id in the imported data", source="author__source_id"),
        Column("name", "Researcher", source="author__name"),
        Column("country", "Country", Format.COUNTRIES, "countries"),
        Column("institution", "Institution", source="institution__name"),
        Column("papers", "Papers", Format.COUNT),
        Column("ties", "Ties on the map", Format.COUNT),
        Column("community", "Community", Format.LABEL, help="Numbered from the largest."),
        Column("x", "x", Format.NUMBER),
        Column("y", "y", Format.NUMBER),
    ),
    search=("name", "institution"),
)

TIES = ResultTable(
    name="ties",
    description="The links of the co-authorship map, strongest first.",
    model=Tie,
    columns=(
        Column("a_id", "Person", Format.LABEL),
        Column("a_name", "Researcher", source="a__name"),
        Column("b_id", "Co-author", Format.LABEL),
        Column("b_name", "Co-author", source="b__name"),
        JOINT_PAPERS,
        Column("cross_border", "Across a border", Format.FLAG),
    ),
    search=("a_name", "b_name"),
)

COUNTRIES = ResultTable(
    name="countries",
    description="Papers by country. For an outsider, only those written with a member.",
    model=MappedCountry,
    columns=(
        Column("country", "Code"),
        Column("name", "Country"),
        Column("member", "Member", Format.FLAG),
        Column("papers", "Papers", Format.COUNT),
    ),
    search=("name",),
)


@dataclass(frozen=True)
class FlowFilters:
    partners: str = setting("members", "Which pairs of countries", choices=PARTNERS)


FLOWS = ResultTable(
    name="flows",
    description="Joint papers by pair of countries. The first country is always a member.",
    model=Flow,
    columns=(
        Column("a", "Code"),
        Column("a_name", "Country"),
        Column("b", "Code"),
        Column("b_name", "Partner"),
        JOINT_PAPERS,
    ),
    search=("a_name", "b_name"),
    filters=FlowFilters,
    narrow=lambda rows, scope, filters: rows.filter(between_members=filters.partners == "members"),
)
