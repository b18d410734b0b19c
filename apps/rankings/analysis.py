import numpy as np

from apps.corpus.models import Corpus
from apps.rankings.base import OnRankedNetwork
from apps.rankings.bridges.analysis import Bridges  # noqa: F401 - registers it
from apps.rankings.columns import agreements, ranking
from apps.rankings.methods.network import Level
from apps.rankings.methods.scores import Scores
from apps.rankings.profiles.tables import SOURCES
from apps.rankings.settings import RankingSettings
from apps.rankings.stability.analysis import RankStability
from apps.rankings.tables import AGREEMENT, RANKINGS
from apps.runs.analyses import Result, Task
from apps.runs.jobs import register
from apps.science.arrays import Arrays


@register
class Rankings(OnRankedNetwork[RankingSettings]):
    name = "rankings"
    title = "Rankings"
    description = "People, papers, institutions and countries by influence and by plain measures."
    version = 2
    parameters = RankingSettings
    tables = (*RANKINGS.values(), AGREEMENT, *SOURCES)
    companions = (RankStability.name,)

    def shortcomings(self, corpus: Corpus) -> list[str]:
        no_links = "Influence needs references, and citations between the corpus's own papers."
        return [no_links] * (not corpus.citation_count) + super().shortcomings(corpus)

    def finish(self, task: Task[RankingSettings], shared: Arrays, parts: list[Arrays]) -> Result:
        snapshot, scores = task.credited, Scores(self.network(task, shared))
        task.progress(0.1, "Following citations and bylines")
        scores.compute_slow_ones(task.processes)
        task.progress(0.6, "Ranking")
        rankings = {level: ranking(snapshot, scores, level, shared["sjr"]) for level in Level}
        summary = {
            "measures": scores.available,
            "year": scores.network.now,
            "authors": snapshot.author_count,
            "papers": snapshot.paper_count,
            "institutions": len(snapshot.institution_ids),
            "countries": len(snapshot.country_codes),
            "authors_without_country": rankings[Level.AUTHORS]["countries"].count([]),
            "follow_links": int(scores.followed[2].sum()),
            "papers_with_sjr": int(np.isfinite(shared["sjr"]).sum()),
            "papers_with_sjr_by_issn": int(shared["by_issn"].sum()),
        }
        tables = {str(level): columns for level, columns in rankings.items()}
        return Result(tables | {"agreement": agreements(rankings, scores.available)}, summary)
