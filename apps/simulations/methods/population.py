"""The people of a simulated world: where they are, what they study and how long they stay."""

import numpy as np
from numpy.random import Generator

from apps.science.arrays import Ints
from apps.simulations.methods.parameters import GrowthParameters
from apps.simulations.methods.urns import NOTHING, Urns

# In standard deviations. Without it the busiest of a million people writes a paper a day.
PRODUCTIVITY_CAP = 3.0


class Population:
    """Columns by person, of which the first `size` rows are in use."""

    def __init__(self, parameters: GrowthParameters, rng: Generator) -> None:
        self._parameters, self._rng = parameters, rng
        self._institutions = Urns(
            np.arange(len(parameters.institution_country)),
            parameters.institution_country,
            parameters.institution_sizes,
        )
        # Room for a newcomer in every seat: untouched pages of zeros cost no memory.
        capacity = int(parameters.papers.sum()) * parameters.team_sizes.shape[1]
        self.size = 0
        self.origin = np.zeros(capacity, np.int32)
        self.country = np.zeros(capacity, np.int32)
        self.institution = np.zeros(capacity, np.int32)
        self.topic = np.zeros(capacity, np.int32)
        self.last_year = np.zeros(capacity, np.int32)
        self.productivity = np.zeros(capacity)

    def active(self, year: int) -> Ints:
        return np.flatnonzero(self.last_year[: self.size] >= year)

    def draw_institutions(self, countries: Ints) -> Ints:
        return self._institutions.draw(self._rng, countries)

    def admit(self, year: int, institutions: Ints, topics: Ints) -> Ints:
        """Add newcomers and return their numbers."""
        parameters = self._parameters
        people = np.arange(self.size, self.size + len(institutions))
        self.size += len(people)
        talent = self._rng.standard_normal(len(people)).clip(max=PRODUCTIVITY_CAP)
        productivity = np.exp(parameters.productivity_spread * talent)
        career = self._rng.exponential(parameters.career_years * np.sqrt(productivity))
        self.origin[people] = self.country[people] = parameters.institution_country[institutions]
        self.institution[people] = institutions
        self.topic[people] = topics
        self.productivity[people] = productivity
        self.last_year[people] = year + career.astype(np.int32)
        return people

    def migrate(self, year: int) -> None:
        """A few people move, along the same routes that new ties abroad take."""
        parameters, active = self._parameters, self.active(year)
        movers = active[self._rng.random(len(active)) < parameters.move_rate]
        routes = Urns.from_rows(parameters.partner_countries[year - parameters.first_year])
        destinations = routes.draw(self._rng, self.country[movers])
        movers, destinations = (each[destinations != NOTHING] for each in (movers, destinations))
        self.country[movers] = destinations
        self.institution[movers] = self.draw_institutions(destinations)
