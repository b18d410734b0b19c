"""What can be ranked, and by what."""

from collections.abc import Iterable
from dataclasses import dataclass

from apps.rankings.methods.network import Level
from apps.rankings.methods.scores import FEWEST_FOR_A_MEAN
from apps.runs.tables import Format

EVERY_LEVEL = frozenset(Level)
BODIES_OF_WORK = EVERY_LEVEL - {Level.PAPERS}
INFLUENCE, CONNECTEDNESS, PLAIN, JOURNALS = (
    "Influence",
    "Connectedness, without citations",
    "Plain measures",
    "Weighted by journal rank",
)


@dataclass(frozen=True)
class Measure:
    key: str  # its column, and its name in links and in the API
    label: str
    family: str
    quality: str  # of those who lead by it: "the ... researchers"
    meaning: str
    format: Format = Format.NUMBER
    levels: frozenset[Level] = EVERY_LEVEL

    @property
    def rank(self) -> str:
        return f"{self.key}_rank"

    @property
    def is_share(self) -> bool:
        """Such scores sum to 1, so alone they are tiny and say little."""
        return self.family != PLAIN

    @property
    def has_history(self) -> bool:
        return self.key != "times_cited"  # an export gives the counts of one day

    @property
    def why_missing(self) -> str:
        needs = "citations between the papers that are ranked"
        if self.family == JOURNALS:
            needs = "a SCImago file, uploaded to this corpus, that lists some of its journals"
            needs += ", and citations" * (self.key == "sjr_pagerank")
        elif self.key == "times_cited":
            needs = "the export's counts, which are hidden when a last year is chosen"
        return f"There is no ranking by {self.in_sentence} here. It needs {needs}."

    @property
    def in_sentence(self) -> str:
        return self.label if "Rank" in self.label else self.label[0].lower() + self.label[1:]


_ALL = (
    Measure(
        "influence",
        "Current influence",
        INFLUENCE,
        "most influential",
        "High for work that is much cited lately, cited by such work, or new. A paper's score is "
        "divided among its authors.",
    ),
    Measure(
        "pagerank",
        "PageRank",
        INFLUENCE,
        "most influential",
        "High for those cited by many who are themselves cited. It favours older work.",
    ),
    Measure(
        "authorrank",
        "AuthorRank",
        CONNECTEDNESS,
        "best-connected",
        "High for those who often write with the well connected. It uses no citations.",
        levels=frozenset({Level.AUTHORS}),
    ),
    Measure(
        "inventorrank",
        "InventorRank",
        CONNECTEDNESS,
        "best-connected",
        "High for people who lead many papers with the well connected, and for papers whose "
        "authors spread their score over few others. It uses no citations.",
    ),
    Measure(
        "papers",
        "Papers",
        PLAIN,
        "most productive",
        "Each paper counts in full for everyone on it.",
        Format.COUNT,
        BODIES_OF_WORK,
    ),
    Measure(
        "citations",
        "Citations",
        PLAIN,
        "most cited",
        "From papers in this corpus, self-citations included.",
        Format.COUNT,
    ),
    Measure(
        "times_cited",
        "Worldwide citations",
        PLAIN,
        "most cited",
        "The database's own counts for these papers, on the export date.",
        Format.COUNT,
    ),
    Measure(
        "h_index",
        "h-index",
        PLAIN,
        "most consistently cited",
        "The most h papers with h citations each from this corpus, so lower than a database's.",
        Format.COUNT,
        BODIES_OF_WORK,
    ),
    Measure(
        "impact",
        "Normalised impact",
        PLAIN,
        "highest-impact",
        "Citations over the mean for the same year and field in this corpus, not the world. A "
        f"mean is ranked only if it rests on {FEWEST_FOR_A_MEAN} papers or more.",
    ),
    Measure(
        "top_papers",
        "Top-10% papers",
        PLAIN,
        "leading",
        "Papers in the most cited tenth of their year and field in this corpus. Ties are split.",
        levels=BODIES_OF_WORK,
    ),
    Measure(
        "sjr_pagerank",
        "SJR-weighted PageRank",
        JOURNALS,
        "most influential",
        "Each paper's PageRank times its journal's SCImago rank, divided among its authors.",
    ),
    Measure(
        "sjr_inventorrank",
        "SJR-weighted InventorRank",
        JOURNALS,
        "best-connected",
        "InventorRank, with each paper weighted by its journal's SCImago rank.",
    ),
)
MEASURES = {measure.key: measure for measure in _ALL}


def measures_of(level: Level, keys: Iterable[str] = MEASURES) -> list[Measure]:
    return [MEASURES[key] for key in keys if level in MEASURES[key].levels]
