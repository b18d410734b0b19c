from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from apps.science.arrays import incidence
from apps.simulations.methods.growth import grow
from apps.simulations.synthetic.region import regional_parameters

PARAMETERS = regional_parameters(2_000, 10, np.random.default_rng(0))


@pytest.fixture(scope="module", params=range(3))
def world(request):
    return grow(PARAMETERS, request.param)


def grown_with(**changes):
    return grow(replace(PARAMETERS, **changes), seed=0)


def bylines(world):
    shape = len(world.paper_year), len(world.person_origin)
    return incidence(world.authorship_paper, world.authorship_person, shape)


def countries_of_authorships(world):
    return PARAMETERS.institution_country[world.authorship_institution]


def count_distinct(owners, values):
    return np.bincount(np.unique(np.stack([owners, values]), axis=1)[0])


def test_each_year_has_the_papers_asked_for(world):
    assert np.bincount(world.paper_year - 2001).tolist() == PARAMETERS.papers.tolist()


def test_papers_cite_only_earlier_years_and_each_paper_once(world):
    assert (world.paper_year[world.cited] < world.paper_year[world.citing]).all()
    assert len(set(zip(world.citing, world.cited, strict=True))) == len(world.cited) > 5_000


def test_no_retired_author_writes(world):
    years = world.paper_year[world.authorship_paper]
    assert (years <= world.person_last_year[world.authorship_person]).all()
    assert np.mean(world.person_last_year < 2024) > 0.3


def test_everyone_writes_and_nobody_signs_twice(world):
    signed = bylines(world)
    assert signed.nnz == len(world.authorship_person)
    assert signed.sum(axis=0).min() == 1
    assert signed[np.arange(2_000), world.paper_lead].all()


def test_productivity_is_heavy_tailed(world):
    papers = np.sort(np.bincount(world.authorship_person))
    assert np.median(papers) <= 2
    assert papers[-len(papers) // 10 :].sum() > 0.35 * papers.sum()


def test_citations_stay_mostly_within_a_topic(world):
    same_topic = world.paper_topic[world.citing] == world.paper_topic[world.cited]
    assert 0.75 < same_topic.mean() < 0.95


def test_self_citation_follows_its_parameter():
    def share(world):
        signed = bylines(world)
        return np.mean(signed[world.citing].multiply(signed[world.cited]).sum(axis=1) > 0)

    assert share(grown_with(self_citation_share=1)) > share(grown_with(self_citation_share=0)) + 0.3


def test_slower_aging_gives_older_references():
    def mean_age(world):
        return np.mean(world.paper_year[world.citing] - world.paper_year[world.cited])

    assert mean_age(grown_with(aging_scale=8)) > mean_age(grown_with(aging_scale=2)) + 1


def test_past_partners_make_repeat_ties():
    def repeat_share(world):
        signed = bylines(world)
        return np.mean(sparse.triu(signed.T @ signed, k=1).data > 1)

    strangers = grown_with(past_partner_share=0, partners_partner_share=0)
    assert repeat_share(grown_with()) > repeat_share(strangers) + 0.03


@pytest.mark.parametrize("share", [0, 0.4, 1])
def test_the_international_share_is_the_one_asked_for(share):
    world = grown_with(international_share=np.full_like(PARAMETERS.international_share, share))
    countries = count_distinct(world.authorship_paper, countries_of_authorships(world))
    teams = np.bincount(world.authorship_paper) > 1
    assert np.mean(countries[teams] > 1) == pytest.approx(share, abs=0.04 if share == 0.4 else 0)


def test_only_migration_gives_a_person_two_countries():
    def movers(world):
        return np.sum(count_distinct(world.authorship_person, countries_of_authorships(world)) > 1)

    assert movers(grown_with(move_rate=0)) == 0
    assert movers(grown_with()) > 0


def test_a_year_without_papers_is_passed_over():
    papers = PARAMETERS.papers.copy()
    papers[[0, 10]] = 0
    assert set(grown_with(papers=papers).paper_year) == set(range(2002, 2025)) - {2011}
