"""What the regional growth model needs to know. Each value can be estimated from a corpus."""

from dataclasses import dataclass

from apps.science.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class GrowthParameters:
    """Countries, institutions and topics are numbered from 0. Weights need not sum to 1."""

    first_year: int
    papers: Ints  # by year
    team_sizes: Floats  # year x size: weights, from teams of one upwards
    references: Floats  # by year: mean references per paper to papers of this world

    lead_countries: Floats  # year x country: weights of where a paper is led from
    international_share: Floats  # year x country: of the teams of two or more led from there
    partner_countries: Floats  # year x country x country: weights of where a new tie abroad goes
    country_topics: Floats  # country x topic: weights of what a new group there studies
    topic_fashion: Floats  # year x topic: multiplies the chance of leading a paper
    institution_country: Ints  # every country needs an institution
    institution_sizes: Floats

    newcomer_lead_share: float = 0.14
    new_group_share: float = 0.6  # of the teams led by a newcomer: everyone in them is new
    # Who takes each further seat. The rest go to strangers.
    newcomer_share: float = 0.17
    past_partner_share: float = 0.56
    partners_partner_share: float = 0.17
    memory_years: int = 6  # how long a joint paper makes two people partners

    further_abroad_share: float = 0.06  # later seats of an international team that go abroad too
    same_institution_share: float = 0.7  # of newcomers and strangers within a country
    same_topic_share: float = 0.9  # of strangers

    productivity_spread: float = 1.0  # standard deviation of log productivity
    career_years: float = 6.0  # mean at median productivity; the productive stay longer
    move_rate: float = 0.004  # yearly chance of moving to another country

    aging_scale: float = 4.0  # Weibull b, in years
    aging_shape: float = 2.0  # Weibull a
    own_topic_citation_share: float = 0.9
    self_citation_share: float = 0.12
    appeal_spread: float = 1.0  # standard deviation of a paper's log appeal, given its authors
