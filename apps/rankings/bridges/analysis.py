from dataclasses import dataclass

import numpy as np

from apps.corpus.models import Corpus
from apps.corpus.scope import Scope, ScopePart, whole_and_each_group
from apps.rankings.bridges.tables import BUILDERS
from apps.rankings.columns import or_null
from apps.rankings.methods import stability
from apps.rankings.methods.bridging import Joint
from apps.rankings.methods.network import present_year
from apps.rankings.methods.scores import ranks
from apps.runs.analyses import Analysis, Result, Task, in_order
from apps.runs.jobs import register
from apps.runs.parameters import seed_setting
from apps.science.arrays import Arrays, row_labels
from apps.science.counting import author_shares, byline_shares
from apps.science.people import whereabouts
from apps.science.snapshot import UNKNOWN


@dataclass(frozen=True)
class BridgeSettings:
    seed: int = seed_setting()


@register
class Bridges(Analysis[BridgeSettings]):
    name = "bridges"
    title = "Bridge builders"
    description = "The people who connect a group's countries, or any countries without a group."
    parameters = BridgeSettings
    tables = (BUILDERS,)
    inputs = frozenset(ScopePart)
    needs_complete_years = True

    def default_scopes(self, corpus: Corpus) -> list[Scope]:
        return whole_and_each_group(corpus)

    def finish(self, task: Task[BridgeSettings], shared: Arrays, parts: list[Arrays]) -> Result:
        snapshot = task.credited
        codes = snapshot.country_codes
        members = np.flatnonzero(np.isin(codes, task.members or codes))
        on_papers = snapshot.paper_countries[:, members]
        papers = np.flatnonzero(np.diff(on_papers.indptr) > 1)
        year = present_year(snapshot, task.complete_through)
        summary = {"joint_papers": len(papers), "year": year}
        if not len(papers):
            return Result({}, summary)
        shares = author_shares(snapshot, byline_shares(snapshot, by_position=False))[papers]
        people = np.unique(shares.indices)
        joint = Joint(on_papers[papers], shares[:, people])
        share = joint.bridging(np.ones(len(papers)))
        actual, drawn = ranks(share), []
        for replicate in range(stability.REPLICATES):
            task.progress(0.8 * replicate / stability.REPLICATES, "Resampling papers")
            rows = stability.draw(len(papers), task.parameters.seed, replicate)
            drawn.append(ranks(joint.bridging(np.bincount(rows, minlength=len(papers)) * 1.0)))
        best, worst = stability.interval(actual, drawn)
        then, years = (
            min(snapshot.years.max(), year + 1) - stability.YEARS_BACK,
            snapshot.years[papers],
        )
        earlier = joint.bridging(((years != UNKNOWN) & (years <= then)) * 1.0)
        countries, institutions = whereabouts(snapshot)
        everyone = {
            "author": snapshot.author_ids,
            "countries": countries,
            "institution": institutions,
        }
        written = joint.shares.T.tocsr()
        columns = {
            **in_order(everyone, people),
            "joint_papers": np.diff(written.indptr),
            "joined": row_labels(written @ on_papers[papers], codes[members]),
            "share": share,
            "rank": actual,
            "best": best,
            "worst": worst,
            "earlier": or_null(ranks(np.where(earlier > 0, earlier, np.nan))),
        }
        return Result({"builders": in_order(columns, np.argsort(actual, kind="stable"))}, summary)
