from dataclasses import asdict, dataclass

import numpy as np

from apps.corpus.models import Corpus
from apps.corpus.scope import Scope, ScopePart
from apps.recommendations import methods
from apps.recommendations.tables import PAIRS
from apps.regions.catalogue import shipped_groups
from apps.runs.analyses import Analysis, Plan, Result, Task, in_order
from apps.runs.jobs import register
from apps.runs.parameters import seed_setting
from apps.science.arrays import Arrays, places_of
from apps.science.errors import Refusal
from apps.science.people import whereabouts


@dataclass(frozen=True)
class RecommendationSettings:
    seed: int = seed_setting()


Asked = Task[RecommendationSettings]


@register
class Recommendations(Analysis[RecommendationSettings]):
    """The plan trains the model. One part checks its record, and the others score pairs."""

    name = "recommendations"
    title = "Recommendations"
    description = "First-time co-author pairs, from a model trained on the corpus's own past."
    parameters = RecommendationSettings
    tables = (PAIRS,)
    inputs = frozenset({ScopePart.UNTIL})
    filters = frozenset({ScopePart.GROUP})
    needs_complete_years = True
    effort = (0.4, 0.5, 0.1)
    part_message = "Scoring pairs and checking the model"

    def shortcomings(self, corpus: Corpus) -> list[str]:
        result = self.request(Scope(corpus)).latest_result()
        if refusals := super().shortcomings(corpus):
            return refusals
        if result is None:
            return ["Whether there is enough history to learn from shows once it has run."]
        return ["There are too few years to check the model."] * bool(
            result.summary["record"]["refusal"]
        )

    def prepare(self, task: Asked) -> Plan:
        year = _year(task)
        try:
            model = methods.train(task.snapshot, year, task.parameters.seed, task.progress)
        except Refusal as refusal:
            raise Refusal(
                f"{refusal} If the corpus's coverage really ends before {year}, choose an earlier "
                "last year, or have a manager set its last complete year."
            ) from None
        return Plan(1 + methods.block_count(task.snapshot, year), model)

    def compute_part(self, task: Asked, shared: Arrays, part: int, parts: int) -> Arrays:
        if part:
            return methods.score_block(task.snapshot, _year(task), shared, part - 1, parts - 1)
        groups = {group.key: group.members for group in shipped_groups()}
        seed = task.parameters.seed
        return methods.track_record(task.snapshot, _year(task), seed, groups, task.progress)

    def finish(self, task: Asked, shared: Arrays, parts: list[Arrays]) -> Result:
        record, *scored = parts
        pairs = methods.select(task.snapshot, _year(task), scored)
        past = task.snapshot.until(_year(task))
        countries, institutions = whereabouts(past)
        people = {"": past.author_ids, "_countries": countries, "_institution": institutions}
        columns = {
            f"{side}{name}": values
            for side, ids in (("a", pairs.a), ("b", pairs.b))
            for name, values in in_order(people, places_of(ids, past.author_ids)).items()
        }
        columns |= {
            "probability": pairs.probability,
            "cross_border": pairs.cross_border,
            "shared_coauthors": pairs.shared_coauthors,
            "go_between": np.where(pairs.go_between < 0, np.array(None), pairs.go_between),
            "same_institution": pairs.same_institution,
            "citations": pairs.citations,
            "keywords": pairs.keywords,
        }
        summary = {"year": _year(task), "record": asdict(methods.TrackRecord.from_arrays(record))}
        return Result({"pairs": columns}, summary)


def _year(task: Asked) -> int:
    if task.complete_through is None:
        raise Refusal("No paper in this corpus has a year, so there is no past to learn from.")
    return task.complete_through
