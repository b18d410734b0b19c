from dataclasses import dataclass, replace

import numpy as np

from apps.corpus.models import Corpus
from apps.corpus.scope import Scope, ScopePart
from apps.recommendations import published_report
from apps.recommendations.columns import pair_columns
from apps.recommendations.methods import published
from apps.recommendations.methods.cohort import Cohort
from apps.recommendations.methods.model import probabilities
from apps.recommendations.methods.rows import column_counts
from apps.recommendations.methods.scoring import Block, block_count, reasons_for
from apps.recommendations.methods.selection import select
from apps.recommendations.methods.title_words import title_words
from apps.recommendations.methods.training import train
from apps.recommendations.record.analysis import RecommendationRecord, last_complete_year
from apps.recommendations.tables import COUNTRIES, INSTITUTIONS, LEARNERS, PAIRS, UNTAPPED
from apps.runs.analyses import Analysis, Plan, Result, Task, as_arrays, from_arrays
from apps.runs.jobs import register
from apps.runs.parameters import seed_setting, setting
from apps.science.arrays import Arrays
from apps.science.errors import Refusal
from apps.topics.analysis import Topics
from apps.topics.methods import Fields, find_fields

MODELS = {"default": "Scholarweb's", "published": "The published SMOTE stack"}


@dataclass(frozen=True)
class RecommendationSettings:
    model: str = setting(
        "default",
        "Model",
        "The published one learns from the group's own network, and gives scores, not chances.",
        choices=MODELS,
    )
    seed: int = seed_setting()

    @property
    def is_published(self) -> bool:
        return self.model == "published"


Asked = Task[RecommendationSettings]


@register
class Recommendations(Analysis[RecommendationSettings]):
    """The plan trains the model. The last part finds the fields, and the others score pairs."""

    name = "recommendations"
    title = "Recommendations"
    description = "First-time co-author pairs, from a model trained on the corpus's own past."
    version = 2
    parameters = RecommendationSettings
    tables = (PAIRS, UNTAPPED, INSTITUTIONS, COUNTRIES, LEARNERS)
    inputs = frozenset({ScopePart.UNTIL})
    filters = frozenset({ScopePart.GROUP})
    companions = (RecommendationRecord.name, Topics.name)
    needs_complete_years = True
    effort = (0.35, 0.5, 0.15)
    part_message = "Scoring pairs"

    def inputs_for(self, scope: Scope, parameters: RecommendationSettings) -> frozenset[ScopePart]:
        return self.inputs | self.filters if parameters.is_published else self.inputs

    def shortcomings(self, corpus: Corpus) -> list[str]:
        if refusals := super().shortcomings(corpus):
            return refusals
        unknown = self.request(Scope(corpus)).latest_result() is None
        return ["Whether there is enough history to learn from shows once it has run."] * unknown

    def prepare(self, task: Asked) -> Plan:
        year, seed = last_complete_year(task), task.parameters.seed
        if task.parameters.is_published:
            task.progress(0.1, "Training the published model")
            model = published.train(task.snapshot, year, task.members, seed)
        else:
            try:
                model = train(task.snapshot, year, seed, task.progress)
            except Refusal as refusal:
                raise Refusal(
                    f"{refusal} If the corpus's coverage really ends before {year}, choose an "
                    "earlier last year, or have a manager set its last complete year."
                ) from None
        return Plan(block_count(_cohort(task, model), task.processes) + 1, model)

    def compute_part(self, task: Asked, shared: Arrays, part: int, parts: int) -> Arrays:
        if part == parts - 1:
            return _words_and_report(task)
        cohort = _cohort(task, shared)
        listed = _scored(Block(task.snapshot, cohort, part, parts - 1), shared, task.parameters)
        return listed | reasons_for(task.snapshot, cohort, listed["keys"])

    def finish(self, task: Asked, shared: Arrays, parts: list[Arrays]) -> Result:
        *blocks, other = parts
        cohort = _cohort(task, shared)
        fields = Fields(other["labels"].tolist(), other["of_paper"])
        pairs = pair_columns(task.snapshot, cohort, select(cohort, blocks), fields, other)
        used = set(pairs["topic"])
        people = column_counts(cohort.countries).tolist()
        summary = {
            "year": cohort.year,
            "people_by_country": dict(zip(cohort.past.country_codes.tolist(), people, strict=True)),
            "topics": [label for label in fields.labels if label in used],
        }
        if not task.parameters.is_published:
            return Result({"pairs": pairs}, summary | {"examples": int(shared["examples"])})
        report = from_arrays(other)
        tables = {"pairs": pairs, "learners": published_report.learner_rows(report)}
        return Result(tables, summary | {"report": report})


def _cohort(task: Asked, model: Arrays) -> Cohort:
    cohort = Cohort.at(task.snapshot, last_complete_year(task))
    if task.parameters.is_published:
        return replace(cohort, authors=cohort.authors[published.in_network(cohort, model)])
    return cohort


def _scored(block: Block, model: Arrays, settings: RecommendationSettings) -> Arrays:
    if settings.is_published:
        scores = published.scores(block.cohort, model, block.candidates)
    else:
        scores = probabilities(block.profiles, model, block.candidates)
    return block.listed(scores, are_probabilities=not settings.is_published)


def _words_and_report(task: Asked) -> Arrays:
    """The fields only label pairs, so they are those of the whole snapshot, as on other pages."""
    fields = find_fields(task.snapshot)
    arrays = {"labels": np.array(fields.labels, str), "of_paper": fields.of_paper}
    arrays |= title_words(task.snapshot)
    if task.parameters.is_published:
        year, seed = last_complete_year(task), task.parameters.seed
        return arrays | as_arrays(published.report(task.snapshot, year, task.members, seed))
    return arrays
