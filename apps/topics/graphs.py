"""The five graphs of a micro scholar network, as an analysis whose tables are edge lists."""

from dataclasses import dataclass

import numpy as np

from apps.corpus.models import Corpus
from apps.corpus.scope import Scope, ScopePart
from apps.runs.analyses import Analysis, Columns, Result, Task
from apps.runs.parameters import setting
from apps.runs.tables import Column, Format, ResultTable
from apps.science.arrays import Arrays, Matrix
from apps.science.errors import Refusal
from apps.science.networks import coauthor_graph, follow_graph
from apps.science.snapshot import Snapshot
from apps.topics.models import PaperLink, PersonPaper, PersonTie

MOST_PAPERS = 20_000
MOST_TIES = 3_000_000


def _person(side: str, label: str) -> tuple[Column, ...]:
    return (
        Column(f"{side}_id", label, Format.LABEL),
        Column(f"{side}_source_id", "Id in the imported data", source=f"{side}__source_id"),
        Column(f"{side}_name", label, source=f"{side}__name"),
    )


def _paper(side: str, label: str) -> tuple[Column, ...]:
    return (
        Column(f"{side}_id", label, Format.LABEL),
        Column(f"{side}_source_id", "Id in the imported data", source=f"{side}__source_id"),
    )


PAIR = (*_person("a", "Researcher"), *_person("b", "Other researcher"))
CITES = Column("citations", "Citations", Format.COUNT, help="From a's papers to b's.")
JOINT = Column("joint_papers", "Joint papers", Format.COUNT)

CITATIONS = ResultTable(
    name="citations",
    description="Paper cites paper.",
    model=PaperLink,
    columns=(*_paper("citing", "Citing paper"), *_paper("cited", "Cited paper")),
)
FOLLOWS = ResultTable(
    name="follows",
    description="Author follows author: a cites b. Where they are one, it is self-citation.",
    model=PersonTie,
    columns=(*PAIR, CITES),
    search=("a_name", "b_name"),
    narrow=lambda rows, scope, filters: rows.filter(citations__gt=0),
)
COAUTHORS = ResultTable(
    name="coauthors",
    description="Each pair of co-authors, once.",
    model=PersonTie,
    columns=(*PAIR, JOINT),
    search=("a_name", "b_name"),
    narrow=lambda rows, scope, filters: rows.filter(joint_papers__gt=0, a_is_first=True),
)
AUTHORSHIPS = ResultTable(
    name="authorships",
    description="Authors with their papers.",
    model=PersonPaper,
    columns=(*_person("author", "Researcher"), *_paper("paper", "Paper")),
    search=("author_name",),
)
TIES = ResultTable(
    name="ties",
    description="Authors with both kinds of tie: a row where a cites b or has written with b.",
    model=PersonTie,
    columns=(*PAIR, CITES, JOINT),
    search=("a_name", "b_name"),
)


@dataclass(frozen=True)
class GraphSettings:
    edges: bool = setting(
        True,
        "List the edges",
        f"For up to {MOST_PAPERS:,} papers. Otherwise the graphs are only measured.",
    )


class Graphs(Analysis[GraphSettings]):
    name = "graphs"
    title = "The five graphs"
    description = "A topic's micro scholar network: the sizes and edge lists of its five graphs."
    parameters = GraphSettings
    tables = (CITATIONS, FOLLOWS, COAUTHORS, AUTHORSHIPS, TIES)
    inputs = frozenset({ScopePart.UNTIL})
    companions = ("rankings", "maps", "topics")  # what else the overview of a topic shows

    def default_scopes(self, corpus: Corpus) -> list[Scope]:
        return []

    def shortcomings(self, corpus: Corpus) -> list[str]:
        return []

    def finish(self, task: Task[GraphSettings], shared: Arrays, parts: list[Arrays]) -> Result:
        snapshot, listed = task.snapshot.credited, task.parameters.edges
        if listed:
            _refuse_over(MOST_PAPERS, snapshot.paper_count, "papers")
        follows = follow_graph(snapshot, snapshot.citations)
        joint = coauthor_graph(snapshot, by_team_size=False)
        either = follows + joint
        sizes = {
            "papers": snapshot.paper_count,
            "people": snapshot.author_count,
            "citations": snapshot.citations.count_nonzero(),
            "follows": follows.count_nonzero(),
            "coauthors": joint.count_nonzero() // 2,
            "authorships": snapshot.paper_authors.count_nonzero(),
            "ties": either.count_nonzero(),
        }
        if listed:
            _refuse_over(MOST_TIES, sizes["ties"], "ties between people")
        tables = _edge_lists(snapshot, follows, joint, either) if listed else {}
        return Result(tables, {name: int(size) for name, size in sizes.items()})


def _refuse_over(most: int, size: int, what: str) -> None:
    if size > most:
        raise Refusal(
            f"Edges are listed for up to {most:,} {what}, and this network has {size:,}. "
            "Narrow the topic, or set edges to false for the sizes alone."
        )


def _edge_lists(
    snapshot: Snapshot, follows: Matrix, joint: Matrix, either: Matrix
) -> dict[str, Columns]:
    papers, people = snapshot.paper_ids, snapshot.author_ids
    citing, cited = snapshot.citations.sorted_indices().nonzero()
    paper, author = snapshot.paper_authors.sorted_indices().nonzero()
    tables: dict[str, Columns] = {
        "citations": {"citing": papers[citing], "cited": papers[cited]},
        "authorships": {"author": people[author], "paper": papers[paper]},
    }
    a, b = either.sorted_indices().nonzero()
    if len(a):
        tables["ties"] = {
            "a": people[a],
            "b": people[b],
            "a_is_first": a < b,
            "citations": follows.sorted_indices()[a, b].astype(np.int64),
            "joint_papers": joint.sorted_indices()[a, b].astype(np.int64),
        }
    return tables
