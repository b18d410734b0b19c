"""What the rankings and their stability share: the same network, from the same inputs."""

from dataclasses import replace
from typing import TypeVar

from apps.corpus.scope import Scope, ScopePart
from apps.rankings.journals import journal_ranks, rank_files
from apps.rankings.methods.network import Network
from apps.rankings.settings import RankingSettings
from apps.runs.analyses import Analysis, Plan, Task
from apps.runs.services import RunRequest
from apps.science.arrays import Arrays
from apps.science.errors import Refusal

P = TypeVar("P", bound=RankingSettings)

RANK_FILES = "journal_rank_files"


class OnRankedNetwork(Analysis[P]):
    inputs = frozenset({ScopePart.UNTIL})
    filters = frozenset({ScopePart.GROUP, ScopePart.SINCE})
    needs_complete_years = True

    def request(self, scope: Scope, parameters: P | None = None) -> RunRequest:
        """A SCImago file leaves the corpus's version alone, yet makes a result stale."""
        request, files = super().request(scope, parameters), rank_files(scope.corpus)
        return replace(request, derived=request.derived | {RANK_FILES: files}) if files else request

    def prepare(self, task: Task[P]) -> Plan:
        snapshot = task.credited
        if not snapshot.paper_count:
            raise Refusal("Every paper here is retracted, so there is nothing to rank.")
        return Plan(shared=journal_ranks(snapshot, task.inputs.get(RANK_FILES, [])))

    def network(self, task: Task[P], shared: Arrays) -> Network:
        snapshot, choices = task.credited, task.parameters.choices
        return Network.of(snapshot, choices, task.complete_through, shared["sjr"])
