"""The numbers that describe a pair to the model. None depends on who is named first."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.recommendations.methods.places import Places
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import column_counts, pair_dots, shares
from apps.recommendations.methods.subjects import BROAD_DIMENSIONS, STORED, dense_dots, unit_rows
from apps.recommendations.methods.traits import habits_of, output_of
from apps.science.arrays import Floats, Ints, Matrix, incidence, reciprocal

Columns = dict[str, Floats]


def is_closeness(name: str) -> bool:
    """Whether more of a feature should never make a pair less likely."""
    return not name.startswith(("lower_", "higher_", "cross_border"))


@dataclass(frozen=True, eq=False)
class Features:
    """Named, non-negative features of pairs. Data that the corpus lacks gives zeros."""

    profiles: Profiles

    @property
    def names(self) -> list[str]:
        return list(self.columns(np.empty(0, np.int64)))

    def table(self, keys: Ints) -> Floats:
        """A row per pair and a column per name."""
        return np.stack(list(self.columns(keys).values()), axis=1, dtype=np.float32)

    def columns(self, keys: Ints) -> Columns:
        return {
            n: column for family in self.families(keys).values() for n, column in family.items()
        }

    def families(self, keys: Ints) -> dict[str, Columns]:
        """The features under the labels that analysts see."""
        a, b = self.profiles.cohort.members(keys)
        return {
            "Shared co-authors": self._go_betweens(a, b),
            "Wider circles": self._circles(a, b),
            "Similar work": self._work(a, b),
            "Citations": self._citations(a, b),
            "Institutions": self._institutions(a, b),
            "Countries": self._countries(a, b),
            "Each person's output": _of_both(self._output, a, b),
            "Habits of collaboration": _of_both(self._habits, a, b),
        }

    def _go_betweens(self, a: Ints, b: Ints) -> Columns:
        p, degree, strength = self.profiles, self._habits["coauthors"], self._habits["tie_strength"]
        both = p.ties[a].multiply(p.ties[b])
        shared, walk = np.diff(both.indptr).astype(np.float32), both @ self._attention
        return {
            "shared_coauthors": shared,
            "adamic_adar": both.sign() @ p.discretion,
            "coauthor_overlap": shared * reciprocal(degree[a] + degree[b] - shared),
            "two_step_walk": walk,
            "two_step_chance": walk * (reciprocal(strength[a]) + reciprocal(strength[b])),
        }

    def _circles(self, a: Ints, b: Ints) -> Columns:
        ties, strength = self.profiles.ties, self._habits["tie_strength"]
        around_a, around_b = (self.profiles.network.circle[side] for side in (a, b))
        outward, back = (
            strength[start] * (circle.power(2).multiply(ties[end]) @ self._attention)
            for start, circle, end in ((a, around_a, b), (b, around_b, a))
        )
        return {
            "circle": around_a.multiply(around_b).sum(axis=1),
            "three_step_walk": outward + back,
        }

    def _work(self, a: Ints, b: Ints) -> Columns:
        p, own = self.profiles, self.profiles.subjects.directions
        broad = [unit_rows(own[side, :BROAD_DIMENSIONS]) for side in (a, b)]
        partners = self._partner_subjects
        return {
            "keywords": _alike(p.keywords, a, b),
            "title_words": _alike(p.title_words, a, b),
            "venues": _alike(p.venues, a, b),
            "volumes": _alike(p.volumes, a, b),
            "subject": _steep(dense_dots(own, own, a, b)),
            "broad_subject": _steep((broad[0] * broad[1]).sum(axis=1)),
            "partners_on_subject": _steep(dense_dots(partners, own, a, b))
            + _steep(dense_dots(partners, own, b, a)),
        }

    def _citations(self, a: Ints, b: Ints) -> Columns:
        p = self.profiles
        cites_a, cites_b = p.cited_authors[a], p.cited_authors[b]
        directions = ((cites_a, b), (cites_b, a))
        return {
            "references": _alike(p.references, a, b),
            "cited_together": _alike(p.citers, a, b),
            "cited_authors": cites_a.multiply(cites_b).sum(axis=1),
            "citations": sum(_cells(cited, p.cohort.authors[to]) for cited, to in directions),
            "cites_coauthors": sum(
                cited.multiply(p.ties[to]).sum(axis=1) / (self._habits["tie_strength"][to] + 0.1)
                for cited, to in directions
            ),
        }

    def _institutions(self, a: Ints, b: Ints) -> Columns:
        p, places = self.profiles, self._places
        return {
            "same_institution": _alike(p.institutions, a, b),
            "same_small_institution": pair_dots(p.institution_shares, p.institutions, a, b),
            "career_institutions": _alike(places.career, a, b),
            "partner_institutions": _alike(places.partner_institutions, a, b),
            "partners_at_institution": _either_way(
                p.network.partner_institutions, p.institution_shares, a, b
            ),
            "papers_with_institution": _either_way(places.hosts, places.career, a, b),
            "milieu": _steep(dense_dots(places.milieu, places.milieu, a, b)),
        } | _of_both({"institution_output": places.institution_output}, a, b)

    def _countries(self, a: Ints, b: Ints) -> Columns:
        p, places, countries = self.profiles, self._places, self.profiles.cohort.countries
        both = countries[a].multiply(countries[b])
        affinity = (places.homes[a] @ places.country_affinity).multiply(places.homes[b])
        return {
            "same_country": both.sum(axis=1),
            "same_small_country": both @ self._country_rarity,
            "country_affinity": affinity.sum(axis=1),
            "partner_countries": _alike(places.partner_countries, a, b),
            "partners_in_country": _either_way(p.network.partner_countries, countries, a, b),
            "cross_border": p.cohort.cross_border(a, b).astype(np.float32),
        } | _of_both({"located": self._located}, a, b)

    @cached_property
    def _attention(self) -> Floats:
        """For each author, the share of their ties that one unit of strength makes."""
        return reciprocal(self.profiles.network.strengths).astype(np.float32)

    @cached_property
    def _located(self) -> Floats:
        return self.profiles.cohort.located.astype(np.float32)

    @cached_property
    def _country_rarity(self) -> Floats:
        return reciprocal(column_counts(self.profiles.cohort.countries))

    @cached_property
    def _partner_subjects(self) -> Floats:
        p = self.profiles
        return (shares(p.ties[:, p.cohort.authors]) @ p.subjects.directions).astype(STORED)

    @cached_property
    def _places(self) -> Places:
        return Places.of(self.profiles)

    @cached_property
    def _output(self) -> Columns:
        return output_of(self.profiles)

    @cached_property
    def _habits(self) -> Columns:
        return habits_of(self.profiles)


def _alike(rows: Matrix, a: Ints, b: Ints) -> Floats:
    return pair_dots(rows, rows, a, b)


def _either_way(left: Matrix, right: Matrix, a: Ints, b: Ints) -> Floats:
    return pair_dots(left, right, a, b) + pair_dots(left, right, b, a)


def _cells(rows: Matrix, columns: Ints) -> Floats:
    """One cell from each row."""
    return rows.multiply(incidence(np.arange(len(columns)), columns, rows.shape)).sum(axis=1)


def _steep(cosines: Floats) -> Floats:
    return np.maximum(cosines, 0) ** 2


def _of_both(traits: Columns, a: Ints, b: Ints) -> Columns:
    columns: Columns = {}
    for name, values in traits.items():
        ends = values[a], values[b]
        columns |= {f"lower_{name}": np.minimum(*ends), f"higher_{name}": np.maximum(*ends)}
    return columns
