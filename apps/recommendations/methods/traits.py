"""What each member is like on their own: one non-negative value per member and trait."""

import numpy as np

from apps.recommendations.methods.cohort import ACTIVE_YEARS
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import ROWS_AT_ONCE, scale_columns, shares, slices
from apps.science.arrays import Floats
from apps.science.snapshot import LARGEST_TEAM

RECENT_YEARS = 2


def output_of(p: Profiles) -> dict[str, Floats]:
    papers, past = p.cohort.papers, p.past
    ages, starts = p.ages[papers.indices], papers.indptr[:-1]
    opens = np.diff(past.authorship_papers, prepend=-1) > 0
    leads = (p.freshness * (past.team_sizes > 1))[past.authorship_papers] * opens
    led = np.bincount(past.authorship_authors, leads, past.author_count)[p.cohort.authors]
    venues = scale_columns(papers, p.ages < ACTIVE_YEARS) @ past.paper_venues
    return {
        "papers": papers.sum(axis=1),
        "activity": p.activity,
        "papers_this_year": papers @ (p.ages < 1),
        "recent_papers": papers @ (p.ages < RECENT_YEARS),
        "idle_years": np.minimum.reduceat(ages, starts),
        "career_years": np.maximum.reduceat(ages, starts),
        "first_authorship": led / (p.fresh_papers.sum(axis=1) + 0.5),
        "recent_citations": papers @ (past.citations.T @ p.freshness),
        "recent_venues": np.diff(venues.indptr).astype(float),
        "focus": p.subjects.focus,
    }


def habits_of(p: Profiles) -> dict[str, Floats]:
    papers, past, network = p.cohort.papers, p.past, p.network
    teams, typical = past.small_team_authors, shares(p.fresh_papers)
    established = np.zeros(past.author_count, np.float32)
    established[p.cohort.authors] = 1
    earlier = scale_columns(papers, p.ages >= RECENT_YEARS)
    known_before, closed = np.zeros((2, p.cohort.size))
    for rows in slices(p.cohort.size, ROWS_AT_ONCE):
        known = p.ties[rows].sign()
        known_before[rows] = known.multiply((earlier[rows] @ teams).sign()).sum(axis=1)
        closed[rows] = known.multiply(network.circle[rows].power(2)).sum(axis=1)
    coauthors = network.degrees[p.cohort.authors].astype(float)
    strength = network.strengths[p.cohort.authors]
    seats = papers @ ((past.team_sizes - 1) * (past.team_sizes <= LARGEST_TEAM))
    return {
        "coauthors": coauthors,
        "new_coauthors": coauthors - known_before,
        "tie_strength": strength,
        "variety": coauthors / (seats + 1),
        "closed_circle": closed,
        "team_size": typical @ np.log(np.maximum(past.team_sizes, 1)),
        "established_team_size": typical @ np.log1p(teams @ established),
        "established_partners": (p.ties @ established + 0.15) / (strength + 0.3),
        "international": typical @ (np.diff(past.paper_countries.indptr) > 1),
    }
