"""Names for groups of papers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from apps.science.arrays import Ints, Mask, row_labels
from apps.science.snapshot import Snapshot
from apps.topics.methods.capitals import usual_spellings, with_capital
from apps.topics.methods.counts import WordCounts
from apps.topics.methods.phrases import Phrase, recurring_phrases
from apps.topics.methods.words import GENERIC_STEMS, is_telling, key_of, stems_of, words

LONGEST_LABEL, LONGEST_PHRASE = 60, 40
MOST_PHRASES = 3
SEPARATOR = ", "
CANDIDATES = 60  # for each group
SAME_ROOT = 6  # letters: "leishmania" and "leishmaniasis" say the same
# What a phrase's score is multiplied by.
ONLY_IN_TITLES, ONE_WORD, PARTLY_GENERIC = 0.4, 0.5, 0.4


@dataclass(frozen=True)
class Candidate:
    text: str
    papers: set[int]  # those of the group that have all its words
    score: float


def name_groups(snapshot: Snapshot, counts: WordCounts, papers: Ints, groups: Ints) -> list[str]:
    """A label for each group of the given papers. Groups that no word tells apart share one."""
    text = snapshot.text()
    titles = [text.titles[paper] for paper in papers.tolist()]
    keywords = row_labels(snapshot.paper_keywords[papers], np.array(text.keywords, object))
    by_word = counts.by_paper[papers].T.tocsr()
    by_stem = np.split(by_word.indices, by_word.indptr[1:-1])
    papers_with = dict(zip(counts.stems, by_stem, strict=True))
    labels = []
    for group, phrases in enumerate(_by_group(recurring_phrases(titles, keywords), groups)):
        members = groups == group
        candidates = [_weigh(phrase, papers_with, members) for phrase in phrases]
        if not (chosen := _choose(candidates)):
            texts = (" ".join([titles[row], *keywords[row]]) for row in np.flatnonzero(members))
            chosen = _choose(_commonest_words(texts))
        labels.append(chosen)
    spelt = usual_spellings({phrase for label in labels for phrase in label}, titles)
    return [with_capital(SEPARATOR.join(spelt[phrase] for phrase in label)) for label in labels]


def _by_group(phrases: list[Phrase], groups: Ints) -> list[list[Phrase]]:
    """A phrase goes to the group that uses it most. Each keeps its most frequent and exclusive."""
    rows = np.repeat(np.arange(len(phrases)), [len(phrase.papers) for phrase in phrases])
    papers = np.array([paper for phrase in phrases for paper in phrase.papers], int)
    uses = np.zeros((len(phrases), groups.max() + 1))
    np.add.at(uses, (rows, groups[papers]), 1)
    most, owners = uses.max(axis=1), uses.argmax(axis=1)
    scores = np.where(most > 1, most**2 / uses.sum(axis=1), 0)
    kept = []
    for group in range(uses.shape[1]):
        own = np.flatnonzero((owners == group) & (scores > 0))
        # By threshold and not by rank, so that the order of the phrases breaks no tie.
        least = np.sort(scores[own])[-CANDIDATES:].min(initial=np.inf)
        kept.append([phrases[row] for row in own[scores[own] >= least]])
    return kept


def _weigh(phrase: Phrase, papers_with: dict[str, Ints], members: Mask) -> Candidate:
    text = phrase.text
    stems = stems_of(text)
    known = [papers_with[stem] for stem in stems if stem in papers_with]
    if not known or not is_telling(text) or len(text) > LONGEST_PHRASE:
        return Candidate(text, set(), 0)
    anywhere = reduce(np.intersect1d, known)
    inside = anywhere[members[anywhere]]
    whole = members[list(phrase.papers)].sum()
    is_keyword = 4 * len(phrase.as_keyword) >= len(phrase.papers)
    merit = (
        (1 if is_keyword else ONLY_IN_TITLES)
        * (1 if len(stems) > 1 else ONE_WORD if is_keyword else ONE_WORD**2)
        * (1 if GENERIC_STEMS.isdisjoint(stems) else PARTLY_GENERIC)
    )
    # Uses within longer phrases count in part: they make "malaria" beat each of its drugs.
    reach = (whole * len(inside)) ** 0.5
    return Candidate(text, set(inside.tolist()), merit * reach * whole / len(phrase.papers))


def _commonest_words(texts: Iterable[str]) -> list[Candidate]:
    uses = Counter(word for text in texts for word in set(words(text)))
    return [Candidate(w[:LONGEST_PHRASE], set(), n) for w, n in uses.items() if is_telling(w)]


def _choose(candidates: list[Candidate]) -> list[str]:
    """The best phrase, then those that speak for other papers of the group."""
    chosen: list[str] = []
    named: set[int] = set()

    def worth(each: Candidate) -> tuple[float, str]:
        repeated = len(each.papers & named) / max(len(each.papers), 1)
        return each.score * (1 - repeated / 2), each.text

    left = [each for each in candidates if each.score]
    while left and len(chosen) < MOST_PHRASES:
        best = max(left, key=worth)
        if len(SEPARATOR.join([*chosen, best.text])) <= LONGEST_LABEL:
            chosen.append(best.text)
            named |= best.papers
            left = [
                e for e in left if not (_repeats(e.text, best.text) or _repeats(best.text, e.text))
            ]
        elif len(chosen) > 1:
            break
        else:
            left.remove(best)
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
