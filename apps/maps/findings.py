"""The sentences that open the maps."""

from apps.corpus.scope import Scope
from apps.ui.listing import Row
from apps.ui.words import counted, country_in_sentence


def strongest_flow(scope: Scope, flows: list[Row], partners: str = "members") -> str:
    between = f"two countries {scope.where}" if scope.group else "two countries"
    if partners != "members":
        between = f"a country {scope.where} and an outsider"
    if not flows:
        return f"No paper in {scope.whole} joins {between}."
    a, b = (country_in_sentence(flows[0][side]) for side in "ab")
    equals = sum(flow["papers"] == flows[0]["papers"] for flow in flows)
    papers = counted(flows[0]["papers"], "joint paper")
    if equals > 1:
        return f"The strongest ties between {between}, such as {a} with {b}, have {papers} each."
    return f"The strongest tie between {between} joins {a} and {b}, with {papers}."


def network_shape(scope: Scope, people: list[Row], ties: list[Row]) -> str:
    if not ties:
        return f"No two researchers {scope.where} have written together here."
    crossing = sum(tie["cross_border"] for tie in ties)
    groups = counted(len({person["community"] for person in people}), "community", "communities")
    borders = f"{f'{crossing:,}' if crossing else 'none'} of their {counted(len(ties), 'tie')}"
    borders += " crosses a border" if crossing <= 1 else " cross a border"
    return (
        f"{len(people):,} of the most published researchers {scope.where} "
        f"form {groups}, and {borders}."
    )
