"""The papers behind a pair's reasons, read from the corpus as it is now."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from apps.corpus.models import Author, Authorship, Citation, Institution, Publication
from apps.corpus.scope import Scope
from apps.recommendations.methods.rows import unit_length
from apps.science.arrays import labelled
from apps.science.snapshot import LARGEST_TEAM
from apps.topics.methods.words import GENERIC_STEMS, stems_of

NEAREST_PAPERS = 3


@dataclass(frozen=True)
class Shared:
    """Something that two people have in common, and how many papers of each show it."""

    thing: Author | Institution | str
    papers: tuple[int, int]


@dataclass(frozen=True)
class Evidence:
    scope: Scope
    people: tuple[Author, Author]

    @cached_property
    def papers(self) -> list[list[Publication]]:
        """Of each of the two."""
        in_years = replace(self.scope, group=None, since=None).publications()
        fields = ("title", "year", "retracted", "keywords", "generated_keywords")
        return [
            list(
                in_years.filter(authorships__author=person)
                .distinct()
                .order_by("content_key")
                .only(*fields)
            )
            for person in self.people
        ]

    @property
    def joint_papers(self) -> int:
        ours, theirs = self.papers
        return len({*ours} & {*theirs})

    @property
    def coauthors(self) -> list[Shared]:
        teams = [[self._teams[paper.pk] for paper in own] for own in self.papers]
        ours, theirs = (
            {pk for team in own if len(team) <= LARGEST_TEAM for pk in team} for own in teams
        )
        between = Author.objects.filter(pk__in=ours & theirs - {each.pk for each in self.people})
        return _strongest_first({person.pk: person for person in between}, teams)

    @property
    def keywords(self) -> list[Shared]:
        used = [
            [{word.lower() for word in paper.keywords + paper.generated_keywords} for paper in own]
            for own in self.papers
        ]
        ours, theirs = (set().union(*own) for own in used)
        return _strongest_first({word: word for word in ours & theirs}, used)

    @property
    def institutions(self) -> list[Shared]:
        named = [
            [
                set(ids)
                for ids in Authorship.objects.filter(
                    author=person, publication__in=own
                ).values_list("institution_ids", flat=True)
            ]
            for person, own in zip(self.people, self.papers, strict=True)
        ]
        ours, theirs = (set().union(*own) for own in named)
        return _strongest_first(dict(Institution.objects.in_bulk(ours & theirs)), named)

    @property
    def nearest_papers(self) -> list[list[Publication]]:
        """The few of each person that share most words with one paper of the other."""
        words = [
            [{*stems_of(" ".join([p.title, *p.keywords, *p.generated_keywords]))} for p in own]
            for own in self.papers
        ]
        rows = labelled([[*terms - GENERIC_STEMS] for own in words for terms in own])[1]
        rows, first = unit_length(rows), len(words[0])
        likeness = (rows[:first] @ rows[first:].T).toarray()
        nearest = []
        for own, axis in zip(self.papers, (1, 0), strict=True):
            best = likeness.max(axis=axis, initial=0)
            order = np.argsort(-best, kind="stable")[:NEAREST_PAPERS]
            nearest.append([own[place] for place in order if best[place]])
        return nearest

    def citations(self, citing: int) -> list[tuple[Publication, Publication]]:
        """From the papers of the first (0) or the second (1) to the other's, newest first."""
        ours = {paper.pk: paper for paper in self.papers[citing] if not paper.retracted}
        theirs = {paper.pk: paper for paper in self.papers[1 - citing] if not paper.retracted}
        links = Citation.objects.filter(citing__any=ours, cited__any=theirs)
        found = [(ours[a], theirs[b]) for a, b in links.values_list("citing", "cited")]
        return sorted(found, key=lambda link: [(-(p.year or 0), p.title) for p in link])

    @cached_property
    def _teams(self) -> dict[int, set[int]]:
        seats = Authorship.objects.filter(
            publication__any=[p.pk for own in self.papers for p in own]
        )
        teams = defaultdict(set)
        for paper, author in seats.values_list("publication", "author"):
            teams[paper].add(author)
        return teams


def _strongest_first(things: dict[Any, Any], by_paper: list[list[set[Any]]]) -> list[Shared]:
    ours, theirs = (Counter(key for keys in own for key in keys) for own in by_paper)
    shared = [Shared(thing, (ours[key], theirs[key])) for key, thing in things.items()]
    return sorted(shared, key=lambda each: (-each.papers[0] * each.papers[1], str(each.thing)))
