"""One subject's rank by every measure, and over time."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest

from apps.corpus.scope import Scope
from apps.rankings import wording
from apps.rankings.analysis import Rankings
from apps.rankings.charts import history_chart
from apps.rankings.levels import LEVELS
from apps.rankings.measures import JOURNALS, Measure, measures_of
from apps.rankings.methods.network import Level
from apps.rankings.stability.analysis import RankStability, stability_runs
from apps.rankings.stability.tables import MODELS
from apps.rankings.tables import RANKINGS
from apps.rankings.views import PAGES, SINGLE
from apps.rankings.wording import Wording
from apps.ui.links import link
from apps.ui.listing import Row, first_rows
from apps.ui.pages import Results

CHARTED = ("influence", "pagerank", "authorrank", "citations")


@dataclass(frozen=True)
class Standing:
    results: Results
    level: Level
    row: Row | None  # None without a result, or without a paper that earns credit in it
    measures: list[Measure]
    measure: Measure | None  # the one that the reader came by

    @classmethod
    def of(cls, request: HttpRequest, scope: Scope, level: Level, pk: int) -> "Standing":
        results = Results(request, scope, Rankings(), request.GET)
        if not results.run:
            return cls(results, level, None, [], None)
        table, asked = RANKINGS[level], request.GET.get("measure")
        everywhere = replace(scope, group=None, since=None)
        rows = table.rows(results.run, everywhere, table.filters(**{SINGLE[level]: pk}))
        measures = [
            measure
            for measure in measures_of(level, results.summary["measures"])
            if measure.family != JOURNALS or measure.key == asked
        ]
        if not measures:
            return cls(results, level, None, [], None)
        chosen = next((measure for measure in measures if measure.key == asked), measures[0])
        return cls(results, level, next(iter(first_rows(table, rows, 1)), None), measures, chosen)

    @property
    def words(self) -> Wording:
        return Wording.of(self.results, self.level, self.measure)


def ranks_in_full(standing: Standing) -> dict[str, Any]:
    results, level, row, chosen = standing.results, standing.level, standing.row, standing.measure
    if not (results.run and row and chosen):
        return {"results": results}
    runs, subjects = stability_runs(results.run), LEVELS[level]
    stored = MODELS[level].objects.filter(**{subjects.subject: row[subjects.key]})
    by_run = {each.run_id: each for each in stored.filter(run__in=runs.values())}
    ranks, lines = [], []
    for measure in standing.measures:
        found = by_run.get(runs[measure.key].pk) if measure.key in runs else None
        ranked = {"rank": row[measure.rank]} | {
            f"{name}_rank": getattr(found, name, None) for name in ("best", "worst", "earlier")
        }
        ranks.append(
            {
                "measure": measure,
                "score": standing.words.score(row, measure),
                "rank": wording.rank(ranked),
                "interval": wording.interval(ranked),
                "earlier": found and measure.has_history and wording.earlier(ranked),
                "ranking": link(
                    PAGES[level], results.scope, **results.changed_settings, measure=measure.key
                ),
            }
        )
        if found and any(found.history[:-1]) and measure.key in (*CHARTED, chosen.key):
            years = runs[measure.key].summary["years"]
            lines.append((measure.label, {"years": years, "ranks": found.history}))
    settings = results.changed_settings | {"measure": chosen.key}
    return {
        "results": results,
        "population": f"{results.summary[level]:,} {subjects.plural}",
        "chosen": next(each for each in ranks if each["measure"] is chosen),
        "ranks": ranks,
        "lines": lines,
        "history": lines and history_chart("Ranks over time", lines, results.summary["year"]),
        "stability": results.is_current
        and chosen.key not in runs
        and Results(results.request, results.scope, RankStability(), settings),
    }
