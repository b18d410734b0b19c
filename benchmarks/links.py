"""Backtests the collaboration model at several cut-offs, and makes the prior that it ships with.

Each corpus is judged with a prior learnt from the other corpora alone.
"""

import argparse
from pathlib import Path

import numpy as np

from apps.recommendations.methods import learners
from apps.recommendations.methods.candidates import Search
from apps.recommendations.methods.cohort import HORIZON, Cohort
from apps.recommendations.methods.lessons import Lesson
from apps.recommendations.methods.linear import Linear
from apps.recommendations.methods.model import probabilities
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import first_of_each
from apps.recommendations.methods.training import lessons_before
from apps.science.snapshot import Snapshot
from benchmarks.backtests import Corpora, imported

PRIOR_YEARS = 8
LIST_LENGTH = 1000
PER_PERSON = 10
FIGURES = ("hits", "cross-border", "recall at 10", "promised")


def lessons_for_prior(snapshot: Snapshot, year: int) -> list[Lesson]:
    past, random = snapshot.until(year), np.random.default_rng(0)
    cohorts = (Cohort.at(past, year - back) for back in range(1, PRIOR_YEARS + 1))
    return [Lesson.of(cohort, past, year, random) for cohort in cohorts if cohort.size > 1]


def figures(snapshot: Snapshot, year: int, prior: Linear) -> list[float]:
    """FIGURES for the lists made at the end of `year`."""
    model = learners.fit(lessons_before(snapshot, year, 0, lambda done, message: None), prior, 0)
    cohort = Cohort.at(snapshot, year)
    profiles = Profiles(cohort)
    keys = Search(profiles).find(*map(np.arange, cohort.countries.shape))
    chances = probabilities(profiles, model, keys)
    order = np.argsort(-chances, kind="stable")
    formed = cohort.formed(snapshot, year + HORIZON)
    hit, (a, b) = np.isin(keys[order], formed), cohort.members(keys[order])
    shown = first_of_each(np.column_stack([a, b]).ravel(), PER_PERSON)
    return [
        hit[:LIST_LENGTH].sum(),
        hit[cohort.cross_border(a, b)][:LIST_LENGTH].sum(),
        np.repeat(hit, 2)[shown].sum() / (2 * len(formed)),
        chances[order[:LIST_LENGTH]].sum(),
    ]


def backtest(corpora: Corpora, cut_offs: int) -> None:
    lessons = {name: lessons_for_prior(*corpus) for name, corpus in corpora.items()}
    priors = {
        name: learners.fit_prior([x for other in lessons if other != name for x in lessons[other]])
        for name in corpora
    }
    for back in range(cut_offs):
        rows = []
        for name, (snapshot, year) in corpora.items():
            rows.append(figures(snapshot, year - back, priors[name]))
            _show(f"{name} at {year - back}", rows[-1])
        _show("mean", np.mean(rows, axis=0).tolist())


def write_prior(corpora: Corpora) -> None:
    lessons = [lesson for corpus in corpora.values() for lesson in lessons_for_prior(*corpus)]
    learners.PRIOR_FILE.write_text(learners.fit_prior(lessons).to_json())


def _show(label: str, values: list[float]) -> None:
    cells = (f"{name} {value:.3g}" for name, value in zip(FIGURES, values, strict=True))
    print(f"{label:32}", *cells, sep="  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="exports named NAME-CUTOFF.jsonl.gz")
    parser.add_argument("--cut-offs", type=int, default=4, help="how many years, going back")
    parser.add_argument("--write-prior", action="store_true", help="instead of the backtest")
    options = parser.parse_args()
    if len(options.files) < 2:
        parser.error("name at least two corpora")
    with imported(options.files) as corpora:
        if options.write_prior:
            write_prior(corpora)
        else:
            backtest(corpora, options.cut_offs)


if __name__ == "__main__":
    main()
