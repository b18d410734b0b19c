from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db.models import IntegerField, Value

from apps.corpus.scope import Scope
from apps.rankings import models
from apps.rankings.levels import LEVELS
from apps.rankings.methods.network import Level
from apps.rankings.methods.stability import COVERAGE, YEARS_BACK
from apps.runs.models import Run
from apps.runs.tables import Column, Format, ResultTable, Rows

MODELS: dict[Level, Any] = {
    Level.AUTHORS: models.AuthorRange,
    Level.PAPERS: models.PaperRange,
    Level.INSTITUTIONS: models.InstitutionRange,
    Level.COUNTRIES: models.CountryRange,
}


def range_columns(path: str = "") -> tuple[Column, ...]:
    resampled = f"In {COVERAGE:.0%} of resamples of the papers, the rank is between the two."
    return (
        Column("best_rank", "At best", Format.LABEL, f"{path}best", resampled),
        Column("worst_rank", "At worst", Format.LABEL, f"{path}worst", resampled),
        Column("earlier_rank", f"{YEARS_BACK} years earlier", Format.LABEL, f"{path}earlier"),
    )


class Ranges(ResultTable):
    def rows(self, run: Run, scope: Scope, filters: Any = None) -> Rows:
        years = Value(run.summary["years"], ArrayField(IntegerField()))
        return super().rows(run, scope, filters).annotate(years=years)


RANGES = {
    level: Ranges(
        name=level.value,
        description=f"The interval and the history of the rank of all {subjects.plural}.",
        model=MODELS[level],
        columns=(
            *subjects.columns,
            Column("rank", "Rank in corpus", Format.LABEL),
            *range_columns(),
            Column("years", "Years", Format.LABELS),
            Column("ranks", "Rank in each", Format.LABELS, "history", "0 where there was none."),
        ),
        search=(subjects.name,),
    )
    for level, subjects in LEVELS.items()
}
