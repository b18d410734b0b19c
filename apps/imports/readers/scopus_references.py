"""Scopus reference lists, in both of their styles.

Until 2022: Okoro, A., Rao, K., Title (2020) Venue, 9 (2), pp. 1-5. , remarks
Since:      Okoro A., Rao K., Title, Venue, 9, 2, pp. 1-5, (2020)

The later style has also had "Okoro, Ada" alone, and semicolons between its authors.
"""

import re
from functools import lru_cache

from apps.imports.readers import fields
from apps.imports.readers.names import PARTICLES
from apps.imports.records import Reference
from apps.regions.addresses import country_of

_YEAR_LAST = re.compile(r"(?:^|, )\((\d{4})\)\.?$")
_YEAR_INSIDE = re.compile(r"(?:^| )\((\d{4})\)(?: |,|$)")
_ENDS_IN_YEAR = re.compile(r", \(\d{4}\)(?:;|$)")
_GOES_ON_AFTER_YEAR = re.compile(r"\(\d{4}\) [^ ]")
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s,]+")
_BETWEEN = re.compile(r"; (?!2-[\w#](?:[;, ]|$))")  # some DOIs end in "; 2-X"

_INITIALS = r"(?:[^\W\d_a-z][a-z]?\.[ -]{0,2}){1,6}+"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III)\b\.?)?"
_FAMILY = r"[^\s,;:\d]{1,40}(?: [^\s,;:\d]{1,40}){0,4}?"
_COMMA_AUTHOR = re.compile(rf"({_FAMILY}){_SUFFIX}, ({_INITIALS}){_SUFFIX}(?:, ?|$)")
_SPACE_AUTHOR = re.compile(rf"({_FAMILY} {_INITIALS}){_SUFFIX}(?:[,;] |$)")
_UNDOTTED_AUTHOR = re.compile(
    r"([^\s,;:\d]{2,40}(?: [^\s,;:\d]{1,40}){0,3}? [A-Z]{1,3})(?:[,;] |$)"
)
_ET_AL = re.compile(r"et al\.?, ", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d_]+")
_PERSONAL = re.compile(r"[^\d,;:?!/&\"\u201c]{1,45}")

_PAGES = re.compile(r"(?:^|, )(?:pp?\. ?|art\. no\. ?)([^\s,\u2013-]+)")
_OLD_VOLUME = re.compile(r", (\d[^\s,]*|[IVXLC]+)(?: [A-Z]+)?(?: ?\([^()]*\))?\.?$")
_OLD_ISSUE = re.compile(r", \([^()]*\)\.?$")
_NUMBER = re.compile(
    r"(?:[A-Z]?\d\S*(?: \S+){0,3}|[A-Z]+\d+-\w+|[IVXLC]+"
    r"|(?i:suppl|special issue|part|issue|no|volume)\b.{0,12})"
)
_MONTH = re.compile(r"(?i)(?:jan|febr)uary|march|april|may|ju(?:ne|ly)|august|\w{4,6}ber")
_SHORT_MONTH = re.compile(r"JAN|FEB|MAR|APR|JUN|JUL|AUG|SEPT?|OCT|NOV|DEC")
_SERIAL = re.compile(
    r"\b(?:Journal|Proceedings|Conference|Symposium|Congress|Transactions|Lecture Notes|Revista)\b"
)
_ACRONYM = re.compile(r"[A-Z][A-Za-z]?[A-Z][\w/-]*(?: [A-Z][\w/-]*)? (?:19|20)\d\d\b.*|LN[A-Z]+")
_SMALL_WORDS = frozenset({"and", "of", "in", "for", "on", "the", "y", "e", "et"})


def parse(cell: str) -> tuple[Reference, ...]:
    """Reads a whole list. The author comes back as "Okoro A." or "Okoro, Ada"."""
    cell = fields.tidy(cell)
    pieces = list(filter(None, (piece.strip(" ;") for piece in _BETWEEN.split(cell))))
    if len(_GOES_ON_AFTER_YEAR.findall(cell)) > len(_ENDS_IN_YEAR.findall(cell)):
        return tuple(map(_year_inside, _rejoined(pieces, year_last=False)))
    return tuple(map(_year_last, _rejoined(pieces, year_last=True)))


def _rejoined(pieces: list[str], *, year_last: bool) -> list[str]:
    """Semicolons also stand between authors and inside titles, and not every work has a year."""
    references: list[list[str]] = []
    is_open = only_names = False
    for piece in pieces:
        if only_names or (is_open and _continues(piece, references[-1][0], year_last)):
            references[-1].append(piece)
        else:
            references.append([piece])
        is_open = not (_YEAR_LAST.search(piece[-9:]) if year_last else _YEAR_INSIDE.search(piece))
        only_names = year_last and is_open and _is_name(piece)
    return ["; ".join(parts) for parts in references]


def _is_name(piece: str) -> bool:
    return bool(_SPACE_AUTHOR.fullmatch(piece) or _UNDOTTED_AUTHOR.fullmatch(piece))


def _continues(piece: str, opening: str, year_last: bool) -> bool:
    if not year_last:
        return not piece.startswith("(") and not _COMMA_AUTHOR.match(piece)
    if _authors(piece)[0]:
        return False
    return piece[0].islower() or (piece.count(", ") > 1 and bool(_authors(opening)[0]))


@lru_cache(maxsize=1 << 14)
def _year_inside(text: str) -> Reference:
    author, rest = _run_of(_COMMA_AUTHOR, text)
    years = list(_YEAR_INSIDE.finditer(rest))
    if not years:
        return Reference(dois=_dois(text), author=author, title=rest.partition(", ,")[0].strip())
    # A title can hold a year in brackets, and so can the remarks after the venue.
    remarks = rest.find(" , ", years[0].end())
    year = [one for one in years if remarks < 0 or one.start() < remarks][-1]
    title = rest[: year.start()].strip(" ,")
    source, page = _without_pages(rest[year.end() :].partition(" , ")[0].rstrip(" ,"))
    volume = _OLD_VOLUME.search(source)
    venue = source[: volume.start()] if volume else _OLD_ISSUE.sub("", source)
    number = volume[1].rstrip(".") if volume else ""
    return Reference("", _dois(text), author, fields.year(year[1]), venue, number, page, title)


@lru_cache(maxsize=1 << 14)
def _year_last(text: str) -> Reference:
    dated = _YEAR_LAST.search(text, max(0, len(text) - 9))
    author, rest = _authors(text[: dated.start()] if dated else text)
    rest, page = _without_pages(rest)
    parts = rest.split(", ")
    numbers: list[str] = []
    while len(parts) > 1 and len(numbers) < 2 and _is_number(parts[-1]):
        numbers.append(parts.pop())
    # With no author and no numbers it is a book or a report, whose commas are all its title's.
    start = _start_of_venue(parts) if author or numbers or page else 0
    title, venue = ", ".join(parts[:start]), ", ".join(parts[start:])
    if not title and not numbers:
        title = venue
    year = fields.year(dated[1]) if dated else None
    return Reference("", _dois(text), author, year, venue, "".join(numbers[-1:]), page, title)


def _authors(text: str) -> tuple[str, str]:
    """The first author, and what follows the last."""
    author, rest = _run_of(_SPACE_AUTHOR, text)
    if author:
        return author, rest
    parts = text.split(", ", 2)
    is_named = len(parts) == 3 and all(map(_is_personal, parts[:2]))
    if is_named and not parts[2].startswith("and ") and not _UNDOTTED_AUTHOR.match(text):
        return f"{parts[0]}, {parts[1]}", parts[2]
    return _run_of(_UNDOTTED_AUTHOR, text)


def _run_of(name: re.Pattern[str], text: str) -> tuple[str, str]:
    first, end = "", 0
    while found := name.match(text, end):
        if not _is_personal(found[1]) and not (end and found[0].endswith("; ")):
            break
        first, end = first or " ".join(found.groups()).strip(), found.end()
    if others := _ET_AL.match(text, end):
        end = others.end()
    return first, text[end:]


def _is_personal(name: str) -> bool:
    words = name.split()
    if len(words) > 5 or not _PERSONAL.fullmatch(name):
        return False
    return len(words) < 3 or all(w in PARTICLES or len(w) == 1 or not w.islower() for w in words)


def _without_pages(text: str) -> tuple[str, str]:
    pages = _PAGES.search(text)
    return (text[: pages.start()], pages[1].rstrip(".")) if pages else (text, "")


def _is_number(part: str) -> bool:
    found = _NUMBER.fullmatch(part) or _MONTH.fullmatch(part) or _SHORT_MONTH.fullmatch(part)
    return bool(found) and not _SERIAL.search(part)


def _start_of_venue(parts: list[str]) -> int:
    """Titles and venues both hold commas, so the venue is the last part unless it reads as more."""
    start = len(parts) - 1
    if start < 2:
        return start
    for place in range(1, start):
        if _SERIAL.search(parts[place]) and not parts[place][0].islower():
            return place
    last = parts[start]
    if _ACRONYM.fullmatch(last) or last.startswith("and "):
        start -= 1
    ends_a_list = " and " in f" {last}" and not _SERIAL.search(last)  # "Wind, Kites and Society"
    if ends_a_list and start > 1 and _is_list_item(parts[start - 1]):
        start -= 1
    return start


def _is_list_item(part: str) -> bool:
    words = _WORDS.findall(part)
    if not 0 < len(words) <= 4 or "and" in words or not part[0].isupper() or not part[-1].isalpha():
        return False
    capitalised = all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    return capitalised and not country_of(part)  # a title often ends in a place


def _dois(text: str) -> tuple[str, ...]:
    return fields.distinct(map(fields.doi, _DOI.findall(text))) if "10." in text else ()
