"""Growth parameters for an invented South and Southeast Asia of any size."""

import numpy as np
from numpy.random import Generator
from scipy import stats

from apps.science.arrays import Floats, Ints
from apps.simulations.methods.citations import aging_weights
from apps.simulations.methods.parameters import GrowthParameters
from apps.simulations.synthetic import vocabulary

FIRST_YEAR, LAST_YEAR = 2001, 2024
YEARS = LAST_YEAR - FIRST_YEAR + 1
YEARLY_GROWTH = 1.10
LARGEST_TEAM = 14
PAPERS_PER_TOPIC = 2_000
MOST_INSTITUTIONS = 12_000  # the word lists can name a few more
INSIDE_REFERENCE_SHARE = 0.3

# Where a member's new ties abroad go, in the first and the last year. The rest go to partners.
OWN_BLOC_SHARE = (0.03, 0.22)
OTHER_BLOC_SHARE = (0.02, 0.09)


def regional_parameters(papers: int, references: float, rng: Generator) -> GrowthParameters:
    """`references` counts a paper's whole list, of which the model draws the inside part."""
    countries = list(vocabulary.countries().values())
    weights = _trend(*np.transpose([country.weight for country in countries]))
    blocs = np.array([country.bloc for country in countries])
    abroad = np.array([country.abroad for country in countries])
    papers_by_year = _apportion(papers, YEARLY_GROWTH ** np.arange(YEARS))
    mean_coauthors = _trend(2.2, 3.9)
    fields = vocabulary.fields()
    topic_fields = fields * max(1, papers // (PAPERS_PER_TOPIC * len(fields)))
    institution_country, institution_sizes = _institutions(papers, weights[-1], blocs)
    return GrowthParameters(
        first_year=FIRST_YEAR,
        papers=papers_by_year,
        team_sizes=stats.nbinom.pmf(np.arange(LARGEST_TEAM), 12, 12 / (12 + mean_coauthors)),
        references=_inside_references(references, papers_by_year),
        lead_countries=weights * (blocs != ""),
        international_share=_trend(0.65 * abroad, abroad),
        partner_countries=_partner_countries(weights, blocs),
        country_topics=_specialisms(rng, topic_fields),
        topic_fashion=_trend(1, [field.fashion for field in topic_fields]),
        institution_country=institution_country,
        institution_sizes=institution_sizes,
    )


def _trend(first: Floats | float, last: Floats | list[float] | float) -> Floats:
    """A row for each year, on a straight line between two values or two rows of values."""
    return np.linspace(first, last, YEARS).reshape(YEARS, -1)


def _apportion(total: int, weights: Floats) -> Ints:
    bounds = np.round(total * np.cumsum(weights) / weights.sum()).astype(int)
    return np.diff(bounds, prepend=0)


def _inside_references(references: float, papers_by_year: Ints) -> Floats:
    """Early papers mostly cite work from before the corpus, so later ones make up the share."""
    aging = aging_weights(YEARS, GrowthParameters.aging_scale, GrowthParameters.aging_shape)
    reachable = np.append(0, np.cumsum(aging)[:-1])
    overall = np.average(reachable, weights=papers_by_year)
    return references * INSIDE_REFERENCE_SHARE * reachable / overall


def _partner_countries(weights: Floats, blocs: np.ndarray) -> Floats:
    member = blocs != ""
    same_bloc = blocs[:, None] == blocs
    own, other = _trend(*OWN_BLOC_SHARE), _trend(*OTHER_BLOC_SHARE)
    # Small members attract more ties than their output alone would bring.
    pull = np.where(member, weights**0.7, weights)
    routes = np.zeros((YEARS, len(blocs), len(blocs)))
    for source in range(len(blocs)):
        neighbours = same_bloc[source] & (np.arange(len(blocs)) != source)
        shares = [(own, neighbours), (other, member & ~neighbours), (1 - own - other, ~member)]
        for share, targets in shares if member[source] else [(np.ones_like(own), member)]:
            reach = pull * targets
            reach[:, source] = 0
            routes[:, source] += share * reach / reach.sum(axis=1, keepdims=True)
    return routes


def _specialisms(rng: Generator, topic_fields: list[vocabulary.Field]) -> Floats:
    sizes = np.array(
        [
            [field.weight * (code not in field.absent_from) for field in topic_fields]
            for code in vocabulary.countries()
        ]
    )
    return sizes * rng.gamma(5.0, size=sizes.shape)


def _institutions(papers: int, weights: Floats, blocs: np.ndarray) -> tuple[Ints, Floats]:
    """Each institution's country and size. Within a country, sizes fall with rank."""
    total = min(round(0.3 * papers**0.7), MOST_INSTITUTIONS - len(weights))
    counts = 1 + _apportion(total, weights * np.where(blocs == "", 0.35, 1))
    ranks = np.concatenate([np.arange(1.0, count + 1) for count in counts])
    return np.repeat(np.arange(len(counts)), counts), ranks**-0.8
