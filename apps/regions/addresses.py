"""The country of a postal address.

Only the end of an address is read. A search inside it would find India in Indiana, Oman in
Romania and Georgia in the name of an institute in Atlanta.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache

from anyascii import anyascii

from apps.regions.catalogue import DATA, countries

_NOT_NAME = re.compile(r"^the\b|\b[a-z]{1,2}-(?=\d)|[^a-z]")
_US_LABEL = re.compile(r"\bU\.?S\.?A$", re.IGNORECASE)
_STATE_AND_ZIP = re.compile(r"(?:.* )?([A-Z]{2}) \d{5}(?:-\d{4})?")
_POSTAL_CODE = re.compile(r"[A-Z\d -]{0,9}\d[A-Z\d -]{0,9}")
_AFTER_CODE_OR_STOP = re.compile(r".*(?:\d|[a-z]{3}\.| -) (\D+)")


@dataclass(frozen=True)
class _Spellings:
    countries: dict[str, str]
    towns: dict[str, dict[str, str]]
    us_states: frozenset[str]


def ending_of(address: str) -> str:
    """The last comma part, where the country should stand."""
    return _split_last(address)[1]


def country_of(address: str, *, free_text: bool = False) -> str:
    """The ISO 3166 alpha-2 code of an address, or "" when its ending is unknown.

    Hong Kong and Macao are HK and MO even where the address goes on to name China.
    `free_text` is for addresses that no database has standardised. There a bare "Georgia" or "CA"
    may be a country or a US state, and is left open unless the town decides.
    A postal code may also follow the country, or stand in for the comma before it.
    """
    code = _country_at_end(address, free_text)
    if code or not free_text:
        return code
    rest, ending = _split_last(address)
    if _POSTAL_CODE.fullmatch(ending):
        with_state = _country_of_ending(f"{ending_of(rest)} {ending}")
        return "US" if with_state == "US" else _country_at_end(rest, free_text)
    if joined := _AFTER_CODE_OR_STOP.fullmatch(ending[-200:]):
        return _country_at_end(f"{rest}, {ending.removesuffix(joined[1])}, {joined[1]}", free_text)
    return ""


def _country_at_end(address: str, free_text: bool) -> str:
    rest, ending = _split_last(address)
    code = _country_of_ending(ending)
    spellings = _spellings()
    if code in spellings.towns:
        town = _key(ending_of(rest)) or _key(ending_of(_split_last(rest)[0]))
        undecided = free_text and _key(ending) == "georgia"
        return spellings.towns[code].get(town, "" if undecided else code)
    if code:
        return code
    if ending in spellings.us_states:
        return "" if free_text and ending in countries() else "US"
    # "Korea, Republic of" has a comma of its own.
    return spellings.countries.get(_key(f"{ending_of(rest)} {ending}"), "") if ending else ""


def _split_last(address: str) -> tuple[str, str]:
    rest, _, last = address.rstrip(" .,;\t\n").rpartition(",")
    return rest, last.strip()


@lru_cache(maxsize=1 << 14)
def _country_of_ending(ending: str) -> str:
    spellings = _spellings()
    state = _STATE_AND_ZIP.fullmatch(ending)
    if _US_LABEL.search(ending) or (state and state[1] in spellings.us_states):
        return "US"
    if re.fullmatch(r"(?i)georgia \d{5}(-\d{4})?", ending):  # the country's codes have four digits
        return "US"
    return spellings.countries.get(_key(ending), "")


@lru_cache(maxsize=1 << 14)
def _key(name: str) -> str:
    """A name's letters alone, without a leading "the" or a postal code."""
    return _NOT_NAME.sub("", anyascii(name).lower().replace("&", "and"))


@cache
def _spellings() -> _Spellings:
    import pycountry  # slow to import, and most commands resolve no address

    data = tomllib.loads((DATA / "spellings.toml").read_text(encoding="utf-8"))
    names = {code: [country.name] for code, country in countries().items()}
    for country in pycountry.countries:
        names[country.alpha_2] += [country.name, getattr(country, "official_name", country.name)]
    return _Spellings(
        countries=_by_key(names) | _by_key(data["countries"]),
        towns={ending: _by_key(towns) for ending, towns in data["towns"].items()},
        us_states=frozenset(data["us_state_codes"].split()),
    )


def _by_key(names_by_code: dict[str, list[str]]) -> dict[str, str]:
    return {_key(name): code for code, names in names_by_code.items() for name in names}
