"""Synthetic corpora as Web of Science files: the demo, and benchmarks of any size."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from apps.science.arrays import incidence
from apps.science.errors import Refusal
from apps.simulations.methods.growth import grow
from apps.simulations.synthetic import vocabulary
from apps.simulations.synthetic.mess import MILD, REALISTIC, Mess
from apps.simulations.synthetic.region import regional_parameters
from apps.simulations.synthetic.wos import Export

DEMO_PAPERS = 6_000
DEMO_SEED = 2001
DEMO_REFERENCES = 14

PAPERS = range(100, 5_000_001)
SEEDS = range(100_000)  # five digits of an accession number
REFERENCES = range(101)
MOST_REFERENCES_IN_ALL = 100_000_000


@dataclass(frozen=True)
class Written:
    """The files, and the true counts that a perfect import of them would find."""

    files: list[Path]
    papers: int
    records: int  # papers and their duplicates
    authorships: int
    people: int
    citations: int  # links inside the corpus
    papers_by_country: dict[str, int]  # papers with any address there, by ISO 3166 alpha-2 code


def write_demo(folder: Path) -> Written:
    """The demo corpus: nearly clean, with full names that no two people share."""
    return _write(folder, DEMO_PAPERS, DEMO_SEED, DEMO_REFERENCES, MILD)


def write_benchmark(folder: Path, papers: int, seed: int = 0, references: int = 10) -> Written:
    """A corpus as messy as a real export, with a mean of `references` references per paper."""
    for name, value, allowed in [
        ("papers", papers, PAPERS),
        ("seed", seed, SEEDS),
        ("references", references, REFERENCES),
    ]:
        if value not in allowed:
            raise Refusal(f"{name} must be from {allowed[0]:,} to {allowed[-1]:,}, not {value:,}.")
    if papers * references > MOST_REFERENCES_IN_ALL:
        raise Refusal(f"papers times references must be at most {MOST_REFERENCES_IN_ALL:,}.")
    return _write(folder, papers, seed, references, REALISTIC)


def _write(folder: Path, papers: int, seed: int, references: int, mess: Mess) -> Written:
    _make_empty_folder(folder)
    # A stream apart from the model's, so that a change of dressing leaves the network as it was.
    rng = np.random.default_rng(seed).spawn(1)[0]
    parameters = regional_parameters(papers, references, rng)
    world = grow(parameters, seed)
    export = Export(rng, world, parameters.institution_country, mess, seed, references)
    records_by_file = dict(export.write(folder))

    codes = list(vocabulary.countries())
    countries = parameters.institution_country[world.authorship_institution]
    present = incidence(world.authorship_paper, countries, (papers, len(codes)))
    counts = np.bincount(present.indices, minlength=len(codes))
    return Written(
        files=list(records_by_file),
        papers=papers,
        records=sum(records_by_file.values()),
        authorships=len(world.authorship_person),
        people=len(world.person_origin),
        citations=len(world.cited),
        papers_by_country={
            code: int(count) for code, count in zip(codes, counts, strict=True) if count
        },
    )


def _make_empty_folder(folder: Path) -> None:
    """Files left from another corpus would be imported along with this one."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        occupied = any(folder.iterdir())
    except OSError as error:
        raise Refusal(f"Cannot use {folder} as a folder: {error.strerror}.") from error
    if occupied:
        raise Refusal(f"{folder} is not empty. Name a new or empty folder.")
