"""Build a snapshot from plain columns, wherever they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from apps.science.arrays import incidence, labelled, number_by_first_appearance, places_of
from apps.science.snapshot import UNKNOWN, Snapshot, Text


@dataclass(frozen=True)
class PaperColumns:
    """One entry per paper, already in the snapshot's order."""

    ids: Sequence[int]
    years: Sequence[int]
    times_cited: Sequence[int]
    retracted: Sequence[bool]
    english_articles: Sequence[bool]
    venues: Sequence[Sequence[int]]
    countries: Sequence[Sequence[str]]
    institutions: Sequence[Sequence[int]]
    keywords: Sequence[Sequence[str]]
    titles: Sequence[str]


@dataclass(frozen=True)
class AuthorshipColumns:
    """One entry per authorship, in any order."""

    papers: Sequence[int]
    positions: Sequence[int]
    authors: Sequence[int]
    countries: Sequence[Sequence[str]]
    institutions: Sequence[Sequence[int]]


@dataclass(frozen=True)
class AuthorColumns:
    """One entry per person, in any order."""

    ids: Sequence[int]
    names: Sequence[str]
    name_keys: Sequence[int]
    first_name_keys: Sequence[int]


def assemble(
    papers: PaperColumns,
    authorships: AuthorshipColumns,
    people: AuthorColumns,
    citations: ArrayLike,
) -> Snapshot:
    """Number people, places and words by their first appearance in the papers' order.

    `citations` has a row of two paper ids, citing and cited, for each link.
    """
    paper_ids = np.array(papers.ids, np.int64)
    on_paper = places_of(authorships.papers, paper_ids)
    order = np.lexsort((np.array(authorships.positions), on_paper))
    author_ids, authors = number_by_first_appearance(np.array(authorships.authors, np.int64)[order])
    person = places_of(author_ids, np.array(people.ids, np.int64))
    codes = sorted(set(chain.from_iterable(chain(papers.countries, authorships.countries))))
    venue_ids, paper_venues = labelled(papers.venues)
    keywords, paper_keywords = labelled(papers.keywords)
    affiliations = [authorships.institutions[i] for i in order.tolist()]
    institution_ids = list(
        dict.fromkeys(chain.from_iterable(chain(affiliations, papers.institutions)))
    )
    citing, cited = places_of(citations, paper_ids).reshape(-1, 2).T
    names = [people.names[row] for row in person.tolist()]
    text = Text(list(papers.titles), keywords, names)
    return Snapshot(
        paper_ids=paper_ids,
        years=np.array(papers.years, np.int32),
        times_cited=np.array(papers.times_cited, np.int32),
        retracted=np.array(papers.retracted, bool),
        english_articles=np.array(papers.english_articles, bool),
        paper_countries=labelled(papers.countries, codes)[1],
        paper_institutions=labelled(papers.institutions, institution_ids)[1],
        paper_venues=paper_venues,
        paper_keywords=paper_keywords,
        citations=incidence(citing, cited, (len(paper_ids), len(paper_ids))),
        authorship_papers=on_paper[order].astype(np.int32),
        authorship_authors=authors,
        authorship_countries=labelled(authorships.countries, codes)[1][order],
        authorship_institutions=labelled(affiliations, institution_ids)[1],
        authorship_first_institution_ids=np.array(
            [listed[0] if listed else UNKNOWN for listed in authorships.institutions], np.int64
        )[order],
        author_ids=author_ids,
        author_name_keys=np.array(people.name_keys, np.int64)[person],
        author_first_name_keys=np.array(people.first_name_keys, np.int64)[person],
        country_codes=np.array(codes, "<U2"),
        institution_ids=np.array(institution_ids, np.int64),
        venue_ids=np.array(venue_ids, np.int64),
        text=lambda: text,
    )
