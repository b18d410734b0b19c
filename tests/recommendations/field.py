"""An invented field of research, what plain counting says of it, and ways to analyse it."""

import io
import random
from collections import defaultdict
from itertools import combinations

import numpy as np

from apps.runs.analyses import Task
from tests.snapshots import Paper, id_of, snapshot_of

YEAR = 2017
GROUP = {"IN", "NP", "BT"}
ENDINGS = ("sphere", "graph", "meter", "cline", "phile", "morph", "scope")
LABS = [[f"P{lab}x{seat}" for seat in range(8)] for lab in range(30)]
LABS[0][0], LABS[1][0] = "Li#1", "Li#2"
WORDS = [f"{start}{end}" for start in ("hydro", "litho", "cryo", "bio", "aero") for end in ENDINGS]
CROWD = [lab[1] for lab in LABS]
HOMES = ["IN", "IN", "NP", "DE", "LK", "IN DE"]
COUNTRIES = {name: HOMES[n % 6] for n, lab in enumerate(LABS[:-1]) for name in lab}
COUNTRIES |= dict.fromkeys(LABS[4][2:5], "NP DE")  # who share only an outsider with the next lab
COUNTRIES |= {"Hermit": "BT", "Recluse": "MV"}
INSTITUTIONS = {name: f"Institute{n // 2}" for n, lab in enumerate(LABS) for name in lab}


def invent_field():
    """Labs on a ring, whose people write with each other and with the next lab."""
    chance = random.Random(1)
    papers = [Paper(2016, [name], COUNTRIES) for name in ["Hermit", "Recluse"] * 2]
    papers.append(Paper(2012, CROWD, COUNTRIES, INSTITUTIONS))
    for year in range(2008, 2021):
        for _ in range(70):
            lab = chance.randrange(len(LABS))
            team = chance.sample(LABS[lab], 2) + chance.sample(LABS[lab - 1], chance.randrange(2))
            words = [WORDS[lab + step] for step in chance.sample(range(5), 2)]
            title = f"{WORDS[lab // 10]}ic {WORDS[year % 7]}s"
            cites = chance.sample(range(len(papers)), 2)
            papers.append(
                Paper(year, team, COUNTRIES, INSTITUTIONS, words, f"J{lab // 5}", title, cites)
            )
    return papers


PAPERS = invent_field()


def quietly(fraction, message):
    assert 0 <= fraction <= 1


def together(papers):
    return {pair for paper in papers for pair in combinations(sorted(paper.authors), 2)}


def countries(name):
    return set(COUNTRIES.get(name, "").split())


def crosses(a, b):
    return bool(countries(a) and countries(b) and not countries(a) & countries(b))


PAST = [paper for paper in PAPERS if paper.year <= YEAR]
WRITTEN = defaultdict(list)
for _paper in PAST:
    for _name in _paper.authors:
        WRITTEN[_name].append(_paper)
COHORT = sorted(n for n, own in WRITTEN.items() if len(own) > 1 and own[-1].year > YEAR - 5)
POSSIBLE = set(combinations(COHORT, 2)) - together(PAST) - {("Li#1", "Li#2")}
FORMED = POSSIBLE & together(paper for paper in PAPERS if paper.year > YEAR)


def coauthors(name):
    return {other for p in WRITTEN[name] if len(p.authors) <= 25 for other in p.authors} - {name}


def saved(arrays):
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    file.seek(0)
    return dict(np.load(file))


def analyse(analysis, papers, year, members=(), processes=1, **settings):
    """The result of every step, with what passes between them saved as in a run."""
    snapshot = papers if not isinstance(papers, list) else snapshot_of(papers)
    task = Task(snapshot, analysis.parameters(**settings), list(members), year, quietly, processes)
    plan = analysis.prepare(task)
    shared = saved(plan.shared)
    parts = [saved(analysis.compute_part(task, shared, n, plan.parts)) for n in range(plan.parts)]
    return analysis.finish(task, shared, parts)


def rows_of(columns):
    lists = [c.tolist() if isinstance(c, np.ndarray) else c for c in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]


def named(pairs):
    names = {id_of(name): name for paper in PAPERS for name in paper.authors}
    return [tuple(sorted((names[pair["a"]], names[pair["b"]]))) for pair in pairs]
