from dataclasses import dataclass

from apps.corpus.scope import ScopePart
from apps.runs.analyses import Analysis, Result, Task
from apps.runs.jobs import register
from apps.runs.parameters import setting
from apps.science.arrays import Arrays, row_labels
from apps.science.snapshot import UNKNOWN
from apps.topics.graphs import Graphs
from apps.topics.methods import find_fields
from apps.topics.methods.keywords import top_keywords
from apps.topics.tables import FIELDS, PAPERS


@dataclass(frozen=True)
class TopicSettings:
    keywords: int = setting(
        10, "Top keywords", "How many to list for each field.", min_value=1, max_value=100
    )


register(Graphs)


@register
class Topics(Analysis[TopicSettings]):
    name = "topics"
    title = "Fields"
    description = "The field of every paper, found from keywords and titles."
    parameters = TopicSettings
    tables = (FIELDS, PAPERS)
    inputs = frozenset({ScopePart.UNTIL})
    filters = frozenset({ScopePart.GROUP, ScopePart.SINCE})

    def finish(self, task: Task[TopicSettings], shared: Arrays, parts: list[Arrays]) -> Result:
        snapshot = task.snapshot
        task.progress(0.1, "Grouping papers by their words")
        fields = find_fields(snapshot)
        labels = [None if f == UNKNOWN else fields.labels[f] for f in fields.of_paper.tolist()]
        keywords = top_keywords(snapshot, fields, task.parameters.keywords)
        papers = {
            "publication": snapshot.paper_ids,
            "field": labels,
            "year": [None if year == UNKNOWN else year for year in snapshot.years.tolist()],
            "countries": row_labels(snapshot.paper_countries, snapshot.country_codes),
        }
        return Result(
            {
                "fields": {"label": fields.labels, "keywords": keywords},
                "papers": papers,
            },
            {
                "fields": len(fields.labels),
                "papers": snapshot.paper_count,
                "papers_without_field": labels.count(None),
            },
        )
