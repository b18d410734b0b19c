"""Kinds of people, to show whom a list favours."""

import numpy as np

from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import column_counts, scale_columns
from apps.science.arrays import Mask
from apps.science.people import EARLY_CAREER_YEARS, career_ages
from apps.science.snapshot import UNKNOWN

SMALL_COUNTRY, LARGE_COUNTRY = 0.01, 0.05  # shares of the people who have a country
SENIOR_YEARS = 10
FEW_COAUTHORS, MANY_COAUTHORS = 5, 20
SMALLEST = f"Small (under {SMALL_COUNTRY:.0%} of researchers)"
NEWEST = f"Under {EARLY_CAREER_YEARS} years"
BEST_CONNECTED = f"{MANY_COAUTHORS} or more"


def strata(profiles: Profiles) -> dict[tuple[str, str], Mask]:
    """By factor and label, which members are of that kind. Each factor divides the cohort."""
    cohort = profiles.cohort
    sizes = column_counts(cohort.countries) / max(cohort.located.sum(), 1)
    share = np.zeros(cohort.size)
    if cohort.located.any():  # a person in two countries has the contacts of the larger
        share = scale_columns(cohort.countries, sizes).max(axis=1).toarray().ravel()
    age = career_ages(cohort.past, cohort.year)[cohort.authors]
    coauthors = np.diff(profiles.coauthors.indptr)
    early, small, large = EARLY_CAREER_YEARS, f"{SMALL_COUNTRY:.0%}", f"{LARGE_COUNTRY:.0%}"
    factors = {
        "country_size": {
            SMALLEST: cohort.located & (share < SMALL_COUNTRY),
            f"Medium ({small} to {large})": (share >= SMALL_COUNTRY) & (share < LARGE_COUNTRY),
            f"Large ({large} or more)": share >= LARGE_COUNTRY,
            "Unknown": ~cohort.located,
        },
        "career_age": {
            NEWEST: (age != UNKNOWN) & (age < early),
            f"{early} to {SENIOR_YEARS - 1} years": (age >= early) & (age < SENIOR_YEARS),
            f"{SENIOR_YEARS} years or more": age >= SENIOR_YEARS,
            "Unknown (there from the start)": age == UNKNOWN,
        },
        "coauthors": {
            f"Under {FEW_COAUTHORS}": coauthors < FEW_COAUTHORS,
            f"{FEW_COAUTHORS} to {MANY_COAUTHORS - 1}": (coauthors >= FEW_COAUTHORS)
            & (coauthors < MANY_COAUTHORS),
            BEST_CONNECTED: coauthors >= MANY_COAUTHORS,
        },
    }
    return {(name, label): who for name, kinds in factors.items() for label, who in kinds.items()}
