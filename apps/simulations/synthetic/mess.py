"""How far a synthetic export falls short of clean data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mess:
    """Each number is a share of the records, addresses or references concerned."""

    namesakes: bool  # different people may have the same full name
    modern_from: int  # earlier records are old: they do not tie authors to addresses
    initials_when_old: float  # records with initials in place of given names
    initials_when_modern: float
    address_variants: float
    duplicates: float  # records that the next file repeats
    missing_dois_when_old: float
    missing_dois_when_modern: float
    references_without_doi: float  # although the cited work has one


MILD = Mess(
    namesakes=False,
    modern_from=0,
    initials_when_old=0,
    initials_when_modern=0,
    address_variants=0,
    duplicates=0.005,
    missing_dois_when_old=0,
    missing_dois_when_modern=0.04,
    references_without_doi=0.05,
)

REALISTIC = Mess(
    namesakes=True,
    modern_from=2008,
    initials_when_old=0.85,
    initials_when_modern=0.12,
    address_variants=0.8,
    duplicates=0.02,
    missing_dois_when_old=0.4,
    missing_dois_when_modern=0.07,
    references_without_doi=0.15,
)
