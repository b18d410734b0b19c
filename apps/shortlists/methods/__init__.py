"""Choosing the best set of pairs under rules, exactly. See docs/shortlists.md."""

from apps.shortlists.methods.conflicts import Conflict, find_conflict
from apps.shortlists.methods.problem import Candidate, Demands, Kind
from apps.shortlists.methods.sieve import Sieve
from apps.shortlists.methods.solver import Solver

__all__ = ["Candidate", "Conflict", "Demands", "Kind", "Sieve", "Solver", "find_conflict"]
