"""Snapshots of invented papers, for testing methods without a database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from zlib import crc32

from apps.science.assembly import AuthorColumns, AuthorshipColumns, PaperColumns, assemble
from apps.science.snapshot import UNKNOWN


@dataclass(frozen=True)
class Paper:
    """An invented paper, such as `Paper(2020, ["Ana", "Bo"], countries={"Ana": "IN NP"})`.

    `countries` and `institutions` map an author to words separated by spaces; a plain string
    applies to every author. `cites` holds positions in the list given to `snapshot_of`.
    """

    year: int
    authors: Sequence[str]
    countries: Mapping[str, str] | str = ""
    institutions: Mapping[str, str] | str = ""
    keywords: Sequence[str] = field(default_factory=tuple)
    venue: str = ""
    title: str = ""
    cites: Sequence[int] = field(default_factory=tuple)
    times_cited: int = UNKNOWN
    english_article: bool = True


def id_of(name):
    """The id of an author, institution or venue: the same in every snapshot."""
    return crc32(name.encode())


def snapshot_of(papers):
    """A paper's id is its position in the list.

    "Li#1", "Li#2" and "Li#Yan" share a name key, and only the last has a first name.
    """
    ids = sorted(range(len(papers)), key=lambda position: papers[position].year)
    ordered = [papers[position] for position in ids]
    seats = [(p, seat, name) for p in ids for seat, name in enumerate(papers[p].authors)]
    names = list({name for *_, name in seats})
    return assemble(
        PaperColumns(
            ids=ids,
            years=[paper.year for paper in ordered],
            times_cited=[paper.times_cited for paper in ordered],
            retracted=[False] * len(ids),
            english_articles=[paper.english_article for paper in ordered],
            venues=[[id_of(paper.venue)] if paper.venue else [] for paper in ordered],
            countries=[
                [code for name in paper.authors for code in _words(paper.countries, name)]
                for paper in ordered
            ],
            institutions=[
                [id_of(word) for name in paper.authors for word in _words(paper.institutions, name)]
                for paper in ordered
            ],
            keywords=[paper.keywords for paper in ordered],
            titles=[paper.title for paper in ordered],
        ),
        AuthorshipColumns(
            papers=[p for p, _, _ in seats],
            positions=[seat for _, seat, _ in seats],
            authors=[id_of(name) for _, _, name in seats],
            countries=[_words(papers[p].countries, name) for p, _, name in seats],
            institutions=[
                [id_of(word) for word in _words(papers[p].institutions, name)]
                for p, _, name in seats
            ],
        ),
        AuthorColumns(
            ids=[id_of(name) for name in names],
            names=names,
            name_keys=[id_of(name.split("#")[0]) for name in names],
            first_name_keys=[id_of(name.partition("#")[2].strip("0123456789")) for name in names],
        ),
        [(p, cited) for p in ids for cited in papers[p].cites],
    )


def _words(places, author):
    return (places if isinstance(places, str) else places.get(author, "")).split()
