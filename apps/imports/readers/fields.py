"""Cleaning of the values that every format carries. What cannot be read comes back empty."""

import html
import re
from collections.abc import Iterable
from datetime import date
from urllib.parse import unquote

from apps.imports.records import Record, Rejection
from apps.science.snapshot import EARLIEST_YEAR, LATEST_YEAR

LARGEST_COUNT = 2**31 - 1

EMAIL = re.compile(r"(?<![\w.%+'-])[\w.%+'-]+@[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}")
_LABELLED_EMAIL = re.compile(rf"(?i:\b(?:e-?mail|electronic address)s?\s*:?\s*)?{EMAIL.pattern}")
_DOI = re.compile(r"10\.\d{4,9}(?:\.\d+)*/.{1,300}")
_ISSN = re.compile(r"(?<!\d-)\b(\d{4})-?(\d{3}[\dX])\b(?!-[\dX])", re.ASCII)  # not inside an ISBN
_ORCID = re.compile(r"\b(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])\b", re.ASCII)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_COUNT = re.compile(r"(\d{1,3}(?:[, ]\d{3}){1,3}|\d{1,10})(?:[.,]0{1,2})?")
_TAG = re.compile(r"</?(?:i|b|u|em|strong|su[bp]|scp|span|p|br|(?:jats|mml):[\w-]+)(?: [^<>]*)?/?>")
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f]")
_GROUPED_YEAR = re.compile(r"^(\d)[,. ](?=\d{3}$)")  # a spreadsheet's 2,020
_PMID = re.compile(r"(?:\S*/|(?i:pmid:? ?))?([1-9]\d{0,8})(?:\.0)?/?", re.ASCII)
_FIRST_PAGE = re.compile(r"[^\s,+\u2010-\u2015-]*\d[^\s,+\u2010-\u2015-]*|(?i:[ivxlc]+\b)")
_RETRACTED = re.compile(r"(?i)retracted(?: article| chapter)?:")
_ENTITY = re.compile(r"&#?\w{1,10};")

# As the databases name them, which often differs from ISO 639's own names.
_LANGUAGES = {
    "afrikaans": "af", "arabic": "ar", "basque": "eu", "belarusian": "be", "bengali": "bn",
    "bosnian": "bs", "bulgarian": "bg", "byelorussian": "be", "catalan": "ca", "chinese": "zh",
    "croatian": "hr", "czech": "cs", "danish": "da", "dutch": "nl", "english": "en",
    "esperanto": "eo", "estonian": "et", "farsi": "fa", "finnish": "fi", "flemish": "nl",
    "french": "fr", "gaelic": "gd", "galician": "gl", "georgian": "ka", "german": "de",
    "greek": "el", "hebrew": "he", "hindi": "hi", "hungarian": "hu", "icelandic": "is",
    "indonesian": "id", "irish": "ga", "italian": "it", "japanese": "ja", "korean": "ko",
    "latin": "la", "latvian": "lv", "lithuanian": "lt", "macedonian": "mk", "malay": "ms",
    "norwegian": "no", "persian": "fa", "polish": "pl", "portuguese": "pt", "provencal": "oc",
    "romanian": "ro", "rumanian": "ro", "russian": "ru", "serbian": "sr", "slovak": "sk",
    "slovene": "sl", "slovenian": "sl", "spanish": "es", "swedish": "sv", "thai": "th",
    "turkish": "tr", "ukrainian": "uk", "urdu": "ur", "vietnamese": "vi", "welsh": "cy",
}  # fmt: skip
# MARC's three-letter codes, as in PubMed. Most are the start of the English name.
_LANGUAGES |= {name[:3]: code for name, code in _LANGUAGES.items()} | {
    "baq": "eu", "gla": "gd", "gle": "ga", "glg": "gl", "hrv": "hr", "jpn": "ja", "lat": "la",
    "lav": "lv", "mal": "ml", "may": "ms", "slo": "sk", "slv": "sl", "srp": "sr",
}  # fmt: skip


def tidy(value: str) -> str:
    """Text fit to show: one line, single spaces, no e-mail address."""
    if "@" in value:
        value, removed = _LABELLED_EMAIL.subn("", value)
        if removed:
            value = value.replace("()", "").replace("<>", "").rstrip(" .,;:")
    if "  " in value or not value.isprintable():
        value = " ".join(value.split())
        return value if value.isprintable() else _CONTROL.sub("", value).strip()
    return value.strip()


def without_markup(value: str) -> str:
    """`tidy` for text that publishers supply with HTML tags and entities."""
    if "&" in value:
        value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
    return tidy(_TAG.sub("", value) if "<" in value else value)


def distinct(values: Iterable[str]) -> tuple[str, ...]:
    """The values that are not empty, once each, in their order."""
    return tuple(dict.fromkeys(filter(None, values)))


def doi(value: str) -> str:
    """Lower case, without a label or URL in front, spaces inside or punctuation behind."""
    value = unquote(value) if "%" in value else value
    value = tidy(value) if "@" in value else value
    found = _DOI.search("".join(value.lower().split()).replace("\0", ""))
    if not found:
        return ""
    cleaned = found[0].rstrip(".,;")
    return cleaned[:-1] if cleaned.endswith(")") and "(" not in cleaned else cleaned


def pmid(value: str) -> str:
    """A PubMed id, bare or at the end of a URL."""
    found = _PMID.fullmatch(value.strip())
    return found[1] if found else ""


def first_page(value: str) -> str:
    found = _FIRST_PAGE.match(tidy(value))
    return found[0] if found else ""


def issns(value: str) -> tuple[str, ...]:
    return distinct(map("".join, _ISSN.findall(value.upper())))


def orcid(value: str) -> str:
    found = _ORCID.search(value.upper())
    return "-".join(found.groups()) if found else ""


def year(value: str) -> int | None:
    found = _YEAR.search(value) or _YEAR.search(_GROUPED_YEAR.sub(r"\1", value))
    return int(found[0]) if found and EARLIEST_YEAR <= int(found[0]) <= LATEST_YEAR else None


def count(value: str) -> int | None:
    found = _COUNT.fullmatch(value.strip())
    if not found:
        return None
    number = int(found[1].replace(",", "").replace(" ", ""))
    return number if number <= LARGEST_COUNT else None


def iso_date(value: str) -> date | None:
    """Only year-month-day is read: in 01/02/2024 the month cannot be told from the day."""
    try:
        day = date.fromisoformat(value.strip()[:10].replace("/", "-"))
    except ValueError:
        return None
    return day if EARLIEST_YEAR <= day.year <= LATEST_YEAR else None


def language(value: str) -> str:
    """The ISO 639-1 code of the first language named."""
    first = re.split(r"[^a-z]", value.strip().lower(), maxsplit=1)[0]
    return first if len(first) == 2 else _LANGUAGES.get(first, "")


def is_retracted(title: str, types: tuple[str, ...]) -> bool:
    """True of the paper that was withdrawn, and not of the notice that says so."""
    return "retracted" in types or "retracted publication" in types or bool(_RETRACTED.match(title))


def identifiable(record: Record) -> Record | Rejection:
    if record.title or record.source_id or record.doi:
        return record
    return Rejection("the record has no title and no id")
