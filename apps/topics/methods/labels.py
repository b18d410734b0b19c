"""Names for groups of papers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from apps.science.arrays import Ints, row_labels
from apps.science.snapshot import Snapshot
from apps.topics.methods.phrases import (
    LONGEST_PHRASE,
    commonest,
    key_of,
    tidy,
    title_phrases,
    usual_capitals,
)
from apps.topics.methods.words import GENERIC_STEMS, stems_of, words

LONGEST_LABEL = 60
MOST_PHRASES = 3
SEPARATOR = ", "
SAME_ROOT = 6  # letters: "leishmania" and "leishmaniasis" say the same
# A phrase is a fragment where one longer phrase holds this share of its uses.
FRAGMENT = 0.7
# What a phrase's score is multiplied by.
ONLY_IN_TITLES, ONE_WORD, PARTLY_GENERIC = 0.4, 0.5, 0.4


@dataclass
class Phrase:
    papers: Counter[int] = field(default_factory=Counter)  # by group
    as_keyword: Counter[str] = field(default_factory=Counter)  # by spelling
    in_titles: Counter[str] = field(default_factory=Counter)

    @property
    def text(self) -> str:
        return commonest(self.as_keyword or self.in_titles)

    @property
    def merit(self) -> float:
        """How well it would read in a label, from 0 to 1."""
        generic = [stem in GENERIC_STEMS for stem in stems_of(self.text)]
        if all(generic) or len(self.text) > LONGEST_PHRASE:
            return 0
        is_keyword = 4 * self.as_keyword.total() >= self.papers.total()
        return (
            (1 if is_keyword else ONLY_IN_TITLES)
            * (ONE_WORD if len(generic) == 1 else 1)
            * (PARTLY_GENERIC if any(generic) else 1)
        )


def name_groups(snapshot: Snapshot, papers: Ints, groups: Ints) -> list[str]:
    """A label for each group of the given papers. Groups that no word tells apart share one."""
    text = snapshot.text()
    titles = [text.titles[paper] for paper in papers.tolist()]
    keywords = row_labels(snapshot.paper_keywords[papers], np.array(text.keywords, object))
    ranked = _ranked(_phrases(titles, keywords, groups))
    capitals = usual_capitals(titles)
    labels = []
    for group in range(groups.max() + 1):
        members = np.flatnonzero(groups == group).tolist()
        chosen = _choose(ranked[group]) or _choose(
            _commonest_words([titles[row], *keywords[row]] for row in members)
        )
        label = re.sub(r"\w+", lambda w: capitals.get(w[0], w[0]), SEPARATOR.join(chosen))
        labels.append(label[:1].upper() + label[1:] if label[:2].islower() else label)
    return labels


def _phrases(titles: list[str], keywords: list[list[str]], groups: Ints) -> list[Phrase]:
    """Those in two papers or more, without fragments such as "hoc networks"."""
    tidied = {keyword: tidy(keyword) for listed in keywords for keyword in listed}
    of_papers = [
        {key_of(phrase): (phrase, False) for phrase in title_phrases(title)}
        | {key_of(tidied[keyword]): (tidied[keyword], True) for keyword in listed}
        for title, listed in zip(titles, keywords, strict=True)
    ]
    uses = Counter(key for found in of_papers for key in found)
    phrases: defaultdict[str, Phrase] = defaultdict(Phrase)
    for group, found in zip(groups.tolist(), of_papers, strict=True):
        for key, (spelling, is_keyword) in found.items():
            if uses[key] > 1:
                phrase = phrases[key]
                phrase.papers[group] += 1
                (phrase.as_keyword if is_keyword else phrase.in_titles)[spelling] += 1
    fragments = {
        ending
        for key, phrase in phrases.items()
        if uses[key] >= FRAGMENT * uses[ending := key_of(phrase.text.partition(" ")[2])]
    }
    return [p for key, p in phrases.items() if p.as_keyword or key not in fragments]


def _ranked(phrases: list[Phrase]) -> defaultdict[int, list[str]]:
    """A phrase goes to the group that uses it most. Frequent and exclusive ones come first."""
    scored = []
    for phrase in phrases:
        uses, group = max((uses, group) for group, uses in phrase.papers.items())
        if uses > 1 and (merit := phrase.merit):
            scored.append((-merit * uses**2 / phrase.papers.total(), tidy(phrase.text), group))
    ranked = defaultdict(list)
    for _, text, group in sorted(scored):
        ranked[group].append(text)
    return ranked


def _commonest_words(papers: Iterable[list[str]]) -> Iterator[str]:
    uses = Counter(word for texts in papers for word in set(words(" ".join(texts))))
    ranked = sorted(uses, key=lambda word: (-uses[word], word))
    return (word[:LONGEST_PHRASE] for word in ranked if set(stems_of(word)) - GENERIC_STEMS)


def _choose(ranked: Iterable[str]) -> list[str]:
    chosen: list[str] = []
    for phrase in ranked:
        if any(_repeats(phrase, other) or _repeats(other, phrase) for other in chosen):
            continue
        if len(SEPARATOR.join([*chosen, phrase])) <= LONGEST_LABEL:
            chosen.append(phrase)
        elif len(chosen) > 1:
            break
        if len(chosen) == MOST_PHRASES:
            break
    return chosen


def _repeats(phrase: str, other: str) -> bool:
    """Whether it shares a root with the other, lies inside it, or is its initials."""
    key = key_of(phrase)
    roots = {stem[:SAME_ROOT] for stem in stems_of(phrase)}
    return (
        any(stem[:SAME_ROOT] in roots for stem in stems_of(other))
        or (len(key) >= SAME_ROOT and key in key_of(other))
        or key in (key_of(other), "".join(word[0] for word in words(other)))
    )
