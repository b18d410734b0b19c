"""Web of Science's RIS and BibTeX, put back into its own field tags."""

import re

from apps.imports.readers import fields, wos_record
from apps.imports.readers.names import Name, family_first
from apps.imports.readers.tagged import latex
from apps.imports.readers.tagged.tags import Tags
from apps.imports.records import Record, Rejection

_ID = re.compile(r"(?:WOS|ISI):\w+")
_FROM_RIS = {
    "UT": "AN", "TI": "TI", "SO": "T2", "J9": "J9", "LA": "LA", "AB": "AB", "PY": "PY", "EA": "C6",
    "VL": "VL", "IS": "IS", "BP": "SP", "AR": "C7", "DI": "DO", "FU": "FU", "SN": "SN",
}  # fmt: skip
# JOUR is left out, because it stands for reviews, letters and meeting abstracts as well.
_RIS_TYPES = {
    "CHAP": "Book Chapter", "BOOK": "Book", "CONF": "Proceedings Paper",
    "CPAPER": "Proceedings Paper",
}  # fmt: skip
_TIMES_CITED = re.compile(r"Times Cited in Web of Science Core Collection: *(\d+)")
_FROM_BIBTEX = {
    "UT": "unique-id", "TI": "title", "LA": "language", "AB": "abstract", "PY": "year",
    "EA": "earlyaccessdate", "VL": "volume", "AR": "article-number", "DI": "doi", "DT": "type",
    "DE": "keywords", "ID": "keywords-plus", "FU": "funding-acknowledgement", "SN": "issn",
    "EI": "eissn", "TC": "times-cited", "DA": "da", "EM": "author-email", "PM": "pubmed-id",
}  # fmt: skip
_CORRESPONDING = re.compile(r"\((?:reprint|corresponding) author\)", re.IGNORECASE)
_AFTER_ID = re.compile(r"(?<=\d{3}[\dX]) (?=\D)")
_SPECIAL_ISSUE = re.compile(r"(?:^|, )SI$")
_LEADING_NAMES = (
    re.compile(r"[^,]+, [^,]+(?:, (?:Jr|Sr|II|III|IV)\.?)?(?=, |$)"),
    re.compile(r"[^,]+"),
)


def is_id(value: str) -> bool:
    return bool(_ID.fullmatch(value))


def from_ris(tags: Tags) -> Record | Rejection:
    values = {ours: tags.joined(theirs) for ours, theirs in _FROM_RIS.items()}
    keywords = tags.lines("KW")
    authors_own = len(keywords)
    while authors_own and keywords[authors_own - 1].isupper():  # Keywords Plus follow, in capitals
        authors_own -= 1
    cited = _TIMES_CITED.search(tags.joined("N1"))
    values |= {
        "DE": "; ".join(keywords[:authors_own]),
        "ID": "; ".join(keywords[authors_own:]),
        "DT": _RIS_TYPES.get(tags.first("TY"), ""),
        "TC": cited[1] if cited else "",
    }
    names = tags.lines("AU")
    return wos_record.build(values, short_names=[], full_names=names, addresses=tags.lines("AD"))


def from_bibtex(tags: Tags) -> Record | Rejection:
    def text(*names: str) -> str:
        return latex.unescaped(tags.first(*names))

    def lines(name: str) -> list[str]:
        return latex.unescaped("\n".join(tags.lines(name))).split("\n")

    names = [latex.without_suffix(name) for name in text("author").split(" and ")]
    known = set(map(family_first, names))
    affiliations = lines("affiliation")
    values = {ours: text(theirs) for ours, theirs in _FROM_BIBTEX.items()} | {
        "SO": text("journal", "booktitle"),
        "J9": text("journal-iso").replace(".", "").upper(),
        "IS": _SPECIAL_ISSUE.sub("", text("number")),
        "BP": fields.first_page(text("pages")),
        "RP": "; ".join(filter(_CORRESPONDING.search, affiliations)),
        "OI": _AFTER_ID.sub("; ", text("orcid-numbers")),
        "RI": _AFTER_ID.sub("; ", text("researcherid-numbers")),
        "CR": "\n".join(line.removesuffix(".") for line in lines("cited-references")),
    }
    addresses = [
        _bracketed(line, known) for line in affiliations if line and not _CORRESPONDING.search(line)
    ]
    return wos_record.build(values, short_names=[], full_names=names, addresses=addresses)


def _bracketed(line: str, known: set[Name]) -> str:
    """Only a comma ends the names in "Name; Name, address", so the byline must say where."""
    *names, last = line.split("; ")
    for pattern in _LEADING_NAMES:
        found = pattern.match(last)
        if found and family_first(found[0]) in known:
            break
    else:
        if not found or known.isdisjoint(map(family_first, names)):
            return line
        # The last name is then a group's, which has no comma.
    return f"[{'; '.join([*names, found[0]])}] {last[found.end() :].lstrip(', ')}"
