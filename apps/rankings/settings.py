from dataclasses import dataclass

from apps.rankings.methods.network import Choices
from apps.runs.parameters import setting


@dataclass(frozen=True)
class RankingSettings:
    damping: float = setting(
        Choices.damping,
        "Damping",
        "How far PageRank and AuthorRank travel. Higher rewards being cited by the much cited.",
        min_value=0.05,
        max_value=0.95,
    )
    self_citations: bool = setting(
        False,
        "Count self-citations",
        "Citations between papers that share an author. The plain measures always count them.",
    )
    self_citation_weight: float = setting(
        Choices.self_citation_weight,
        "Weight of a self-citation otherwise",
        "In current influence alone, since they foretell citations by others. 0 leaves them out.",
        min_value=0,
        max_value=1,
    )
    shares: str = setting(
        "usual",
        "Author shares",
        "How a paper is divided. Usually by position for InventorRank, and otherwise equally.",
        choices={"usual": "Each method's own", "equal": "Equal", "position": "By position"},
    )
    inventorrank: str = setting(
        "balanced",
        "InventorRank",
        "As published, it can give one prolific author much of the score.",
        choices={"balanced": "Balanced", "published": "As published"},
    )
    without_sjr: str = setting(
        "median",
        "Papers without a journal rank",
        "For the SJR-weighted measures. A weight of 1 is above that of most journals.",
        choices={"median": "The corpus's median", "published": "1, as published"},
    )

    @property
    def choices(self) -> Choices:
        return Choices(
            damping=self.damping,
            self_citations=self.self_citations,
            self_citation_weight=self.self_citation_weight,
            by_position=self.shares == "position",
            inventors_by_position=self.shares != "equal",
            published_inventorrank=self.inventorrank == "published",
            median_for_unranked=self.without_sjr == "median",
        )
