"""The word lists in `words/`, typed. Each file explains its own keys."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Country(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    weight: tuple[float, float]
    names: list[str]
    cities: list[str]
    name: str = ""
    city_state: bool = False
    bloc: str = ""
    abroad: float = 0.0


class NamePool(Struct, frozen=True, forbid_unknown_fields=True):
    given: str
    family: str
    endings: str = ""
    few_families: bool = False


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    category: str
    department: str
    weight: float
    fashion: float
    journal_subjects: list[str]
    outcomes: list[str]
    drivers: list[str]
    methods: list[str]
    settings: list[str]
    absent_from: frozenset[str] = frozenset()


class Phrases(Struct, frozen=True, forbid_unknown_fields=True):
    titles: list[str]
    coined_titles: list[str]
    syllables: str
    abstract: list[list[str]]
    emblems: str
    landforms: str
    institution_kinds: list[str]
    imprints: str
    journal_forms: list[str]
    abbreviations: dict[str, str]


@cache
def countries() -> dict[str, Country]:
    """By ISO 3166 alpha-2 code, in the order in which the model numbers them."""
    return msgspec.toml.decode(_read("countries"), type=dict[str, Country])


@cache
def name_pools() -> dict[str, NamePool]:
    return msgspec.toml.decode(_read("names"), type=dict[str, NamePool])


@cache
def fields() -> list[Field]:
    """The model's topic t belongs to field t modulo their number."""
    return msgspec.toml.decode(_read("fields"), type=dict[str, list[Field]])["fields"]


@cache
def phrases() -> Phrases:
    return msgspec.toml.decode(_read("phrases"), type=Phrases)


def abbreviate(name: str) -> str:
    short = phrases().abbreviations
    return " ".join(filter(None, (short.get(word, word) for word in name.split())))


def _read(name: str) -> bytes:
    return (files(__package__) / "words" / f"{name}.toml").read_bytes()
