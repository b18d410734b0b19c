"""The institutions and countries around each member, and how closely they work together."""

from dataclasses import dataclass

import numpy as np

from apps.recommendations.methods.profiles import SHORT_PROFILE_LENGTH, Profiles
from apps.recommendations.methods.rows import (
    compact,
    scale_columns,
    shares,
    strongest_product,
    telling,
)
from apps.recommendations.methods.subjects import STORED, embed
from apps.science.arrays import Floats, Matrix, incidence, scale_rows
from apps.science.snapshot import LARGEST_TEAM

# Ties that a country is credited with beforehand, so that one paper makes no special relationship.
COUNTRY_TIES_ASSUMED = 2


@dataclass(frozen=True, eq=False)
class Places:
    """One row or value per member, unless said otherwise."""

    career: Matrix  # every institution written from, so that former colleagues meet
    hosts: Matrix  # the institutions on a member's papers, each over its own output
    partner_institutions: Matrix  # weighted so that meeting at a rare one counts for more
    partner_countries: Matrix
    homes: Matrix  # a member's countries, in equal shares
    country_affinity: Matrix  # country by country: their ties, over those of chance
    milieu: Floats  # close for people whose papers come from institutions that work together
    institution_output: Floats

    @classmethod
    def of(cls, profiles: Profiles) -> "Places":
        past, cohort, network = profiles.past, profiles.cohort, profiles.network
        seats = np.arange(len(past.authorship_papers))
        on_paper = incidence(past.authorship_papers, seats, (past.paper_count, len(seats)))
        held_by = incidence(past.authorship_authors, seats, (past.author_count, len(seats)))
        affiliations = past.authorship_institutions
        small = scale_rows((on_paper @ affiliations).sign(), past.team_sizes <= LARGEST_TEAM)
        hosts = strongest_product(profiles.fresh_papers, small, 2 * SHORT_PROFILE_LENGTH)
        output = affiliations.T @ profiles.freshness[past.authorship_papers]
        homes = shares(cohort.countries)
        between = homes.T @ scale_rows(network.partner_countries, profiles.ties.sum(axis=1))
        between += between.T
        totals = between.sum(axis=1)
        rarity = 1 / (totals + COUNTRY_TIES_ASSUMED)
        lift = scale_columns(scale_rows(compact(between), rarity * totals.sum()), rarity)
        return cls(
            career=telling(held_by[cohort.authors] @ affiliations, SHORT_PROFILE_LENGTH),
            hosts=scale_columns(hosts, 1 / (output + 1)),
            partner_institutions=telling(network.partner_institutions, SHORT_PROFILE_LENGTH),
            partner_countries=telling(network.partner_countries, SHORT_PROFILE_LENGTH),
            homes=homes,
            country_affinity=lift,
            milieu=embed([(1, hosts)]).astype(STORED),
            institution_output=shares(profiles.institutions) @ output,
        )
