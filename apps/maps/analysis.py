from dataclasses import dataclass

import numpy as np
from scipy import sparse

from apps.corpus.models import Corpus
from apps.corpus.scope import Scope, ScopePart, whole_and_each_group
from apps.maps.methods.coauthors import core_network
from apps.maps.methods.flows import country_flows
from apps.maps.tables import COUNTRIES, FLOWS, PEOPLE, TIES
from apps.runs.analyses import Analysis, Columns, Result, Task, in_order
from apps.runs.jobs import register
from apps.runs.parameters import seed_setting, setting
from apps.science.arrays import Arrays
from apps.science.people import whereabouts
from apps.ui.words import country_name


@dataclass(frozen=True)
class MapSettings:
    people: int = setting(
        300, "People on the map", "Those with most papers come first.", min_value=10, max_value=1000
    )
    seed: int = seed_setting()


@register
class Maps(Analysis[MapSettings]):
    name = "maps"
    title = "Maps"
    description = "A group's co-authorship network, laid out, and the flows between its countries."
    parameters = MapSettings
    tables = (PEOPLE, TIES, COUNTRIES, FLOWS)
    inputs = frozenset(ScopePart)

    def default_scopes(self, corpus: Corpus) -> list[Scope]:
        return whole_and_each_group(corpus)

    def shortcomings(self, corpus: Corpus) -> list[str]:
        no_places = "The country map, and any country group, needs authors' addresses."
        return [no_places] * (not corpus.papers_with_country) + super().shortcomings(corpus)

    def finish(self, task: Task[MapSettings], shared: Arrays, parts: list[Arrays]) -> Result:
        snapshot = task.snapshot
        eligible = np.ones(snapshot.author_count, bool)
        if task.members:
            eligible = snapshot.in_countries(snapshot.author_countries, task.members)
        task.progress(0.2, "Laying out the network")
        people, ties = _network(task, eligible)
        countries, flows = _countries(task)
        tables = {"people": people, "ties": ties, "countries": countries, "flows": flows}
        return Result(tables, {"people": int(eligible.sum())})


def _network(task: Task[MapSettings], eligible: np.ndarray) -> tuple[Columns, Columns]:
    from apps.maps.methods.layout import communities, positions  # slow to import

    snapshot, seed = task.snapshot, task.parameters.seed
    network = core_network(snapshot, eligible, task.parameters.people)
    community = communities(network.joint_papers, seed)
    sizes = snapshot.papers_per_author[network.authors]
    x, y = positions(network.joint_papers, community, sizes, seed).round(3).T
    countries, institutions = whereabouts(snapshot)
    everyone = {
        "author": snapshot.author_ids,
        "countries": countries,
        "institution": institutions,
        "papers": snapshot.papers_per_author,
    }
    people = dict(in_order(everyone, network.authors))
    people |= {"ties": np.diff(network.joint_papers.indptr), "community": community, "x": x, "y": y}
    joint = sparse.triu(network.joint_papers)
    homes = [set(codes) for codes in people["countries"]]
    ties = {
        "a": people["author"][joint.row],
        "b": people["author"][joint.col],
        "papers": joint.data.astype(int),
        "cross_border": [
            bool(homes[a] and homes[b]) and homes[a].isdisjoint(homes[b])
            for a, b in zip(joint.row, joint.col, strict=True)
        ],
    }
    return people, in_order(ties, np.lexsort((joint.col, joint.row, -joint.data)))


def _countries(task: Task[MapSettings]) -> tuple[Columns, Columns]:
    codes = task.snapshot.country_codes
    names = np.array([country_name(code) for code in codes], str)
    members = np.isin(codes, task.members or codes)
    found = country_flows(task.snapshot, members)
    by_size = np.argsort(-found.papers, kind="stable")[: np.count_nonzero(found.papers)]
    countries = {"country": codes, "name": names, "member": members, "papers": found.papers}
    flows = {
        "a": codes[found.a],
        "a_name": names[found.a],
        "b": codes[found.b],
        "b_name": names[found.b],
        "between_members": members[found.b],
        "papers": found.joint_papers,
    }
    return in_order(countries, by_size), flows
