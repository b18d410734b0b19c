"""Grows a regional research system year by year: people, teams, papers and citations."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from apps.science.arrays import Floats, Ints
from apps.simulations.methods.citations import Literature
from apps.simulations.methods.parameters import GrowthParameters
from apps.simulations.methods.partners import RecentWork
from apps.simulations.methods.population import Population
from apps.simulations.methods.teams import TeamAssembly
from apps.simulations.methods.urns import NOTHING

LEAD_FIRST_SHARE = 0.35  # otherwise the lead signs last
REFERENCE_DISPERSION = 4.0  # gamma shape: smaller makes reference lists more unequal


@dataclass(frozen=True, eq=False)
class World:
    """Papers are in order of year, authorships by paper and byline, citations by citing paper."""

    paper_year: Ints
    paper_topic: Ints
    paper_lead: Ints
    paper_appeal: Floats
    authorship_paper: Ints
    authorship_person: Ints
    authorship_institution: Ints  # where the person was in that year
    citing: Ints
    cited: Ints
    person_origin: Ints  # the country of their first paper
    person_topic: Ints
    person_last_year: Ints  # they retire after it; it may lie beyond the last simulated year


def grow(parameters: GrowthParameters, seed: int) -> World:
    """The same parameters and seed give the same world. Everyone in it has written a paper."""
    rng = np.random.default_rng(seed)
    people = Population(parameters, rng)
    literature = Literature(parameters.aging_scale, parameters.aging_shape)
    teams_by_year: list[Ints] = []
    yearly_columns = []
    first_paper = 0
    for step, mean_references in enumerate(parameters.references):
        year = parameters.first_year + step
        people.migrate(year)
        recent = RecentWork(teams_by_year, parameters.memory_years, people.size)
        teams = TeamAssembly(parameters, rng, year, people, recent).assemble()
        topics = people.topic[teams[:, 0]]
        appeal = _appeal(rng, teams, people, parameters.appeal_spread)
        citing, cited = _cite(parameters, rng, mean_references, teams, topics, literature, recent)
        literature.publish_year(topics, cited, appeal)
        teams_by_year.append(teams)
        papers, authors = _bylines(rng, teams)
        yearly_columns.append(
            {
                "paper_year": np.full(len(teams), year),
                "paper_topic": topics,
                "paper_lead": teams[:, 0],
                "paper_appeal": appeal,
                "authorship_paper": first_paper + papers,
                "authorship_person": authors,
                "authorship_institution": people.institution[authors],
                "citing": first_paper + citing,
                "cited": cited,
            }
        )
        first_paper += len(teams)
    return World(
        **{
            name: np.concatenate([columns[name] for columns in yearly_columns])
            for name in yearly_columns[0]
        },
        person_origin=people.origin[: people.size].copy(),
        person_topic=people.topic[: people.size].copy(),
        person_last_year=people.last_year[: people.size].copy(),
    )


def _appeal(rng: Generator, teams: Ints, people: Population, spread: float) -> Floats:
    """Luck times the team's strength, so that influence persists from one paper to the next."""
    strongest = np.where(teams == NOTHING, 0, people.productivity[teams]).max(axis=1)
    return np.sqrt(strongest) * rng.lognormal(0, spread, len(teams))


def _cite(
    parameters: GrowthParameters,
    rng: Generator,
    mean_references: float,
    teams: Ints,
    topics: Ints,
    literature: Literature,
    recent: RecentWork,
) -> tuple[Ints, Ints]:
    """Distinct pairs of a row of `teams` and the earlier paper that it cites."""
    means = rng.gamma(REFERENCE_DISPERSION, mean_references / REFERENCE_DISPERSION, len(teams))
    citing = np.repeat(np.arange(len(teams)), rng.poisson(means))
    at_home = rng.random(len(citing)) < parameters.own_topic_citation_share
    other_topics = rng.choice(topics, len(citing))
    cited = literature.by_topic().draw(rng, np.where(at_home, topics[citing], other_topics))

    rows = np.flatnonzero(rng.random(len(citing)) < parameters.self_citation_share)
    sizes = (teams != NOTHING).sum(axis=1)
    own = recent.draw_papers(rng, teams[citing[rows], rng.integers(sizes[citing[rows]])])
    cited[rows] = np.where(own == NOTHING, cited[rows], own)

    width = cited.max(initial=0) + 1
    return np.divmod(np.unique((citing * width + cited)[cited != NOTHING]), width)


def _bylines(rng: Generator, teams: Ints) -> tuple[Ints, Ints]:
    """Rows of `teams` and their people in signing order: the lead at one end, others shuffled."""
    places = rng.random(teams.shape)
    places[:, 0] = np.where(places[:, 0] < LEAD_FIRST_SHARE, -1, 1)
    signed = np.take_along_axis(teams, places.argsort(axis=1), axis=1)
    papers, seats = np.nonzero(signed != NOTHING)
    return papers, signed[papers, seats]
