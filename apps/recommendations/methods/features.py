"""The numbers that describe a pair to the model. None depends on who is named first."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import compact, pair_dots, shares
from apps.science.arrays import Floats, Ints, Matrix, reciprocal

RECENT_YEARS = 2


def _of_both(*traits: str) -> list[str]:
    return [f"{end}_{trait}" for trait in traits for end in ("lower", "higher")]


FAMILIES = {
    "Shared co-authors": [
        "shared_coauthors",
        "adamic_adar",
        "two_step_walk",
        "fresh_go_betweens",
        "two_step_chance",
        "coauthor_overlap",
    ],
    "Wider circles": ["circle", "three_step_walk"],
    "Similar work": ["keywords", "title_words", "venues"],
    "Citations": ["references", "cited_together", "citations", *_of_both("recent_citations")],
    "Institutions": [
        "same_institution",
        "same_small_institution",
        "career_institutions",
        "partner_institutions",
        "partners_at_institution",
    ],
    "Countries": [
        "same_country",
        "same_small_country",
        "partner_countries",
        "partners_in_country",
        "cross_border",
    ],
    "Recent activity": _of_both("papers", "activity", "idle_years", "career_years"),
    "Habits of collaboration": _of_both("coauthors", "new_coauthors", "tie_strength", "team_size"),
}


@dataclass(frozen=True, eq=False)
class Features:
    """Named, non-negative features of pairs. Data that the corpus lacks gives zeros."""

    profiles: Profiles

    def table(self, keys: Ints) -> Floats:
        """A row per pair and a column per feature: `closeness`, then `circumstances`."""
        columns = self.closeness(keys) | self.circumstances(keys)
        return np.column_stack(list(columns.values())).astype(np.float32)

    @property
    def names(self) -> list[str]:
        nothing = np.empty(0, np.int64)
        return [*self.closeness(nothing), *self.circumstances(nothing)]

    @property
    def closeness_count(self) -> int:
        return len(self.closeness(np.empty(0, np.int64)))

    def closeness(self, keys: Ints) -> dict[str, Floats]:
        """What the two have in common: more of it should never make a pair less likely."""
        a, b = self.profiles.cohort.members(keys)
        columns = {name: pair_dots(*sides, a, b) for name, sides in self._mutual.items()}
        for name, sides in self._directed.items():
            columns[name] = pair_dots(*sides, a, b) + pair_dots(*sides, b, a)
        strength, degree = self.traits["tie_strength"], self.traits["coauthors"]
        columns["two_step_chance"] = columns["two_step_walk"] * (
            reciprocal(strength[a]) + reciprocal(strength[b])
        )
        shared = columns["shared_coauthors"]
        columns["coauthor_overlap"] = shared * reciprocal(degree[a] + degree[b] - shared)
        return columns

    def circumstances(self, keys: Ints) -> dict[str, Floats]:
        """Who the two are, which may count for or against them."""
        cohort = self.profiles.cohort
        a, b = cohort.members(keys)
        columns: dict[str, Floats] = {"cross_border": cohort.cross_border(a, b).astype(np.float32)}
        for name, values in self.traits.items():
            columns[f"lower_{name}"] = np.minimum(values[a], values[b])
            columns[f"higher_{name}"] = np.maximum(values[a], values[b])
        return columns

    @cached_property
    def traits(self) -> dict[str, Floats]:
        """One value per member."""
        p = self.profiles
        papers, teams = p.cohort.papers, p.past.small_team_authors
        ages, starts = p.ages[papers.indices], papers.indptr[:-1]
        small_papers = compact(teams[:, p.cohort.authors].T)
        earlier = small_papers.multiply(p.ages >= RECENT_YEARS).tocsr() @ teams
        earlier_coauthors = p.coauthors.multiply(earlier.sign()).sum(axis=1)
        coauthors = p.coauthors.sum(axis=1)
        return {
            "papers": papers.sum(axis=1),
            "activity": p.activity,
            "idle_years": np.minimum.reduceat(ages, starts),
            "career_years": np.maximum.reduceat(ages, starts),
            "coauthors": coauthors,
            "new_coauthors": coauthors - earlier_coauthors,
            "tie_strength": p.ties.sum(axis=1),
            "team_size": shares(p.fresh_papers) @ np.log(np.maximum(p.past.team_sizes, 1)),
            "recent_citations": papers @ (p.past.citations.T @ p.freshness),
        }

    @cached_property
    def _mutual(self) -> dict[str, tuple[Matrix, Matrix]]:
        p = self.profiles
        return {
            "shared_coauthors": (p.coauthors, p.coauthors),
            "adamic_adar": (p.adamic_adar, p.coauthors),
            "two_step_walk": (p.introductions, p.ties),
            "fresh_go_betweens": (p.ties, p.ties),
            "circle": (p.circle, p.circle),
            "keywords": (p.keywords, p.keywords),
            "title_words": (p.title_words, p.title_words),
            "venues": (p.venues, p.venues),
            "references": (p.references, p.references),
            "cited_together": (p.citers, p.citers),
            "same_institution": (p.institutions, p.institutions),
            "same_small_institution": (p.institution_shares, p.institutions),
            "career_institutions": (p.career_institutions, p.career_institutions),
            "same_country": (p.cohort.countries, p.cohort.countries),
            "same_small_country": (p.country_shares, p.cohort.countries),
            "partner_institutions": (p.telling_partner_institutions,) * 2,
            "partner_countries": (p.telling_partner_countries,) * 2,
        }

    @cached_property
    def _directed(self) -> dict[str, tuple[Matrix, Matrix]]:
        """Features that run from one person to the other, added over both directions."""
        p = self.profiles
        return {
            "three_step_walk": (p.onward_introductions, p.ties),
            "citations": (p.cited_papers, p.cohort.papers),
            "partners_at_institution": (p.partner_institutions, p.institution_shares),
            "partners_in_country": (p.partner_countries, p.cohort.countries),
        }
