"""One year's teams, filled seat by seat.

After Guimerà, Uzzi, Spiro and Amaral (2005), where a seat goes to a newcomer, a past partner or
another incumbent. We add partners' partners, unequal productivity, and a place for each seat:
a country, an institution and a topic.
"""

import numpy as np
from numpy.random import Generator

from apps.science.arrays import Ints, Mask
from apps.simulations.methods.parameters import GrowthParameters
from apps.simulations.methods.partners import RecentWork
from apps.simulations.methods.population import Population
from apps.simulations.methods.urns import NOTHING, Urns, draw_weighted

NEWCOMER, PAST_PARTNER, PARTNERS_PARTNER, STRANGER = range(4)
PARTNER_TRIES = 5


class TeamAssembly:
    """A seat that its kind of person cannot fill goes to a stranger, or else to a newcomer."""

    def __init__(
        self,
        parameters: GrowthParameters,
        rng: Generator,
        year: int,
        people: Population,
        recent: RecentWork,
    ) -> None:
        self._parameters, self._rng, self._people, self._recent = parameters, rng, people, recent
        self._year, self._step = year, year - parameters.first_year
        self._topic_count = parameters.country_topics.shape[1]
        active = people.active(year)
        country, topic = people.country[active], people.topic[active]
        weights, fashion = people.productivity[active], parameters.topic_fashion[self._step]
        self._leads = Urns(active, country, weights * fashion[topic])
        self._in_country = Urns(active, country, weights)
        self._in_institution = Urns(active, people.institution[active], weights)
        self._in_country_topic = Urns(active, self._with_topic(country, topic), weights)
        self._in_institution_topic = Urns(
            active, self._with_topic(people.institution[active], topic), weights
        )
        self._new_topics = Urns.from_rows(parameters.country_topics * fashion)
        self._routes = Urns.from_rows(parameters.partner_countries[self._step])

    def assemble(self) -> Ints:
        """A row of people for each paper: the lead first, and NOTHING in the unused seats."""
        parameters, step = self._parameters, self._step
        count = int(parameters.papers[step])
        sizes = 1 + draw_weighted(self._rng, parameters.team_sizes[step], count)
        countries = draw_weighted(self._rng, parameters.lead_countries[step], count)
        international = self._rng.random(count) < parameters.international_share[step, countries]
        teams = np.full((count, parameters.team_sizes.shape[1]), NOTHING, np.int32)
        incumbents = self._people.size
        teams[:, 0] = self._choose_leads(countries)
        all_new = (teams[:, 0] >= incumbents) & self._chance(parameters.new_group_share, count)
        for seat in range(1, sizes.max(initial=1)):
            rows = np.flatnonzero(sizes > seat)
            share = 1.0 if seat == 1 else parameters.further_abroad_share
            abroad = international[rows] & self._chance(share, len(rows))
            teams[rows, seat] = self._fill_seat(teams[rows, :seat], abroad, all_new[rows])
        return teams

    def _choose_leads(self, countries: Ints) -> Ints:
        leads = self._leads.draw(self._rng, countries)
        new = (leads == NOTHING) | self._chance(self._parameters.newcomer_lead_share, len(leads))
        leads[new] = self._people.admit(
            self._year,
            self._people.draw_institutions(countries[new]),
            self._new_topics.draw(self._rng, countries[new]),
        )
        return leads

    def _fill_seat(self, seated: Ints, abroad: Mask, all_new: Mask) -> Ints:
        """Someone already seated, the host, brings in the next member."""
        parameters, people, count = self._parameters, self._people, len(seated)
        host_seats = np.where(abroad, 0, self._rng.integers(seated.shape[1], size=count))
        hosts = seated[np.arange(count), host_seats]
        shares = [
            parameters.newcomer_share,
            parameters.past_partner_share,
            parameters.partners_partner_share,
        ]
        kinds = np.searchsorted(np.cumsum(shares), self._rng.random(count))
        kinds[all_new] = NEWCOMER
        chosen = self._find_partners(seated, hosts, kinds, abroad)

        countries = people.country[hosts]
        destinations = self._routes.draw(self._rng, countries[abroad])
        countries[abroad] = np.where(destinations == NOTHING, countries[abroad], destinations)
        in_house = ~abroad & self._chance(parameters.same_institution_share, count)

        rows = np.flatnonzero((chosen == NOTHING) & (kinds != NEWCOMER))
        strangers = self._find_strangers(hosts[rows], countries[rows], in_house[rows])
        chosen[rows] = np.where(_is_seated(strangers, seated[rows]), NOTHING, strangers)

        rows = np.flatnonzero(chosen == NOTHING)
        elsewhere = people.draw_institutions(countries[rows])
        institutions = np.where(in_house[rows], people.institution[hosts[rows]], elsewhere)
        chosen[rows] = people.admit(self._year, institutions, people.topic[hosts[rows]])
        return chosen

    def _find_partners(self, seated: Ints, hosts: Ints, kinds: Ints, abroad: Mask) -> Ints:
        people = self._people
        chosen = np.full(len(hosts), NOTHING)
        rows = np.flatnonzero((kinds == PAST_PARTNER) | (kinds == PARTNERS_PARTNER))
        for _ in range(PARTNER_TRIES):
            found = self._recent.draw_partners(self._rng, hosts[rows])
            further = kinds[rows] == PARTNERS_PARTNER
            found[further] = self._recent.draw_partners(self._rng, found[further])
            suits = (
                (found != NOTHING)
                & (people.last_year[found] >= self._year)
                & ((people.country[found] != people.country[hosts[rows]]) == abroad[rows])
                & ~_is_seated(found, seated[rows])
            )
            chosen[rows[suits]] = found[suits]
            rows = rows[~suits]
        return chosen

    def _find_strangers(self, hosts: Ints, countries: Ints, in_house: Mask) -> Ints:
        institutions, topics = self._people.institution[hosts], self._people.topic[hosts]
        on_topic = self._chance(self._parameters.same_topic_share, len(hosts))
        searches = [
            (
                in_house & on_topic,
                self._in_institution_topic,
                self._with_topic(institutions, topics),
            ),
            (in_house & ~on_topic, self._in_institution, institutions),
            (~in_house & on_topic, self._in_country_topic, self._with_topic(countries, topics)),
            (~in_house & ~on_topic, self._in_country, countries),
        ]
        strangers = np.full(len(hosts), NOTHING)
        for rows, urns, groups in searches:
            strangers[rows] = urns.draw(self._rng, groups[rows])
        return strangers

    def _with_topic(self, places: Ints, topics: Ints) -> Ints:
        return places.astype(np.int64) * self._topic_count + topics

    def _chance(self, share: float, count: int) -> Mask:
        return self._rng.random(count) < share


def _is_seated(candidates: Ints, seated: Ints) -> Mask:
    return np.asarray((seated == candidates[:, None]).any(axis=1))
