"""PubMed's MEDLINE text, also saved as .nbib: records that each start with PMID."""

import re
from collections import Counter
from collections.abc import Iterator

from apps.imports.readers import fields, free_addresses
from apps.imports.readers.errors import cut_short
from apps.imports.readers.formats import Format, Item
from apps.imports.readers.matching import emails_by_author
from apps.imports.readers.names import family_first
from apps.imports.readers.tagged.byline import Byline, is_person
from apps.imports.readers.tagged.tags import Tags
from apps.imports.readers.text import Text
from apps.imports.records import Mention, Record, Rejection

_OPENING = re.compile(r"^PMID- ?\d+[ \t]*\n\s*[A-Z][A-Z ]{3}-", re.MULTILINE)
# A word processor may have lengthened the dash.
_LINE = re.compile(r"(?=.{4}[-\u2013])([A-Z]{2,4}) *[-\u2013](.*)")
_PEOPLE = frozenset({"FAU", "AU", "CN", "FIR", "IR", "FED", "ED"})
_SHORT_NAME = re.compile(r" ([A-Z]{1,4})(?: (?:Jr|Sr|\d\w\w|I+))?$")
_ORDINAL = re.compile(r" \d(?:st|nd|rd|th)$")
_TRANSLATED = re.compile(r"\[(.*)\]")
_NOT_ARTICLES = frozenset({"review", "editorial", "letter", "published erratum"})

Field = tuple[str, list[str]]  # a tag and its lines


def recognises(opening: str) -> bool:
    return bool(_OPENING.search(opening, 0, 4096))


def items(text: Text) -> Iterator[Item]:
    start = 0
    record: list[Field] = []
    for number, line, closed in text.lines():
        found = _LINE.match(line)
        if not found:
            if not closed and "PMID-".startswith(line):
                raise cut_short(f"line {number:,} stops in the middle of a tag")
            if record:
                record[-1][1].append(line)
            continue
        # SO closes a record, so a title after it shows that the next has lost its PMID line.
        if record and (found[1] == "PMID" or (record[-1][0] == "SO" and found[1] in ("OWN", "TI"))):
            yield start, _record(record)
            record = []
        if not record:
            start = number
        record.append((found[1], [found[2]]))
    if not any(tag in ("SO", "BTI") for tag, _ in record):  # books alone have no SO
        raise cut_short(f"the record on line {start:,} has no closing SO line")
    yield start, _record(record)


def _record(record: list[Field]) -> Record | Rejection:
    tags = Tags()
    for tag, lines in record:
        tags.setdefault(tag, []).append(lines)
    pmid = fields.pmid(tags.first("PMID"))
    if not pmid:
        return Rejection("the record has no PMID line with a number")
    if len(tags.every("TI")) > 1:
        return Rejection("the record has two TI fields, so two may have run together")
    title = _title(tags.first("TI", "BTI", "TT"))
    types = _types(tags.every("PT"))
    byline = _byline(record)
    return Record(
        database="pubmed",
        source_id=pmid,
        pmid=pmid,
        doi=next(
            (fields.doi(one[:-5]) for one in tags.every("LID", "AID") if one.endswith("[doi]")), ""
        ),
        title=title,
        year=fields.year(tags.first("DP")),
        types=types,
        language=fields.language(tags.first("LA")),
        venue=fields.tidy(tags.first("JT", "TA", "BTI")),
        venue_abbreviation=fields.tidy(tags.first("TA")),
        issns=fields.issns(tags.joined("IS")),
        volume=fields.tidy(tags.first("VI")),
        issue=fields.tidy(tags.first("IP")),
        page=fields.first_page(tags.first("PG")),
        abstract=fields.without_markup(tags.first("AB")),
        keywords=fields.distinct(fields.tidy(one).lstrip("*") for one in tags.every("OT")),
        generated_keywords=fields.distinct(
            fields.tidy(heading.partition("/")[0]).lstrip("*") for heading in tags.every("MH")
        ),
        funders=fields.distinct(map(_funder, tags.every("GR"))),
        retracted="RIN" in tags or fields.is_retracted(title, types),
        mentions=tuple(byline.mentions),
        addresses=byline.addresses,
    )


def _title(value: str) -> str:
    """PubMed adds a full stop, and puts a translated title in brackets."""
    title = fields.without_markup(value).removesuffix(".")
    translated = _TRANSLATED.fullmatch(title)
    return translated[1] if translated else title


def _types(values: list[str]) -> tuple[str, ...]:
    """Nearly everything is also a "Journal Article", and funding is listed as a type."""
    types = [fields.tidy(value).lower() for value in values]
    article = "article" if _NOT_ARTICLES.isdisjoint(types) else ""
    kept = (one for one in types if not one.startswith("research support"))
    return fields.distinct(article if one == "journal article" else one for one in kept)


def _funder(grant: str) -> str:
    """From "number/agency/country", where the number may be absent or hold slashes."""
    parts = grant.split("/")
    return fields.tidy(parts[-2] if len(parts) > 1 else grant)


def _byline(record: list[Field]) -> Byline:
    """AD and AUID belong to the name above them, who may be a group, an editor or a helper."""
    byline = Byline()
    written: list[tuple[Mention | None, str]] = []
    author, role = None, ""
    for tag, lines in record:
        if tag not in _PEOPLE and tag not in ("AD", "AUID"):
            continue
        value = " ".join(map(str.strip, lines))
        if tag == "AD":
            if role in ("", "FAU", "AU", "CN"):
                written.append((author, value))
        elif tag == "AUID":
            if author and "orcid" in value.lower():
                author.orcid = fields.orcid(value.replace(" ", ""))
        else:
            if (role, tag) != ("FAU", "AU"):  # that is the same person, with initials
                author = _author(tag, value)
                byline.mentions += [author] if author else []
            role = tag
    _add_addresses(byline, written)
    return byline


def _author(tag: str, value: str) -> Mention | None:
    if tag not in ("FAU", "AU"):
        return None
    name = family_first(_SHORT_NAME.sub(r", \1", value) if tag == "AU" else _ORDINAL.sub("", value))
    return Mention(*name) if is_person(name) else None


def _add_addresses(byline: Byline, written: list[tuple[Mention | None, str]]) -> None:
    # Some journals give everyone's addresses as one list, under the first name or under all.
    is_one_list = len({text for _, text in written}) == 1 and len(byline.mentions) > 1
    emails = [fields.EMAIL.findall(text.lower()) if "@" in text else [] for _, text in written]
    holders = {
        (id(one), email) for (one, _), own in zip(written, emails, strict=True) for email in own
    }
    copies = Counter(email for _, email in holders)
    doubtful = []
    for (author, text), own in zip(written, emails, strict=True):
        addresses = free_addresses.addresses(text)
        byline.add(addresses, None if is_one_list and len(addresses) > 1 else author)
        if author and len(own) == 1 and copies[own[0]] == 1 and not is_one_list:
            author.email = own[0]
        else:
            doubtful += own
    for mention, email in emails_by_author(byline.mentions, doubtful):
        mention.email = mention.email or email


FORMAT = Format("PubMed", recognises, items)
