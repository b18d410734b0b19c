"""The countries and country groups that ship with the product."""

import csv
import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, slots=True)
class CountryEntry:
    code: str
    name: str
    latitude: float
    longitude: float


@dataclass(frozen=True, slots=True)
class GroupEntry:
    key: str
    name: str
    short_name: str  # as it reads in a sentence
    members: tuple[str, ...]
    as_of: date
    note: str


@cache
def countries() -> dict[str, CountryEntry]:
    """Every ISO 3166 alpha-2 code, and XK for Kosovo. Callers share the result."""
    with (DATA / "countries.csv").open(encoding="utf-8", newline="") as rows:
        return {
            row["code"]: CountryEntry(
                row["code"], row["name"], float(row["latitude"]), float(row["longitude"])
            )
            for row in csv.DictReader(rows)
        }


def shipped_groups() -> list[GroupEntry]:
    groups = tomllib.loads((DATA / "groups.toml").read_text(encoding="utf-8"))
    return [
        GroupEntry(
            key=key,
            name=group["name"],
            short_name=group["short_name"],
            members=tuple(group["members"].split()),
            as_of=group["as_of"],
            note=group.get("note", ""),
        )
        for key, group in groups.items()
    ]
