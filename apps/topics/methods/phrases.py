"""The phrases that could name a field."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from apps.topics.methods.words import LONGEST_TEXT, is_letter, key_of, stems, tokens

MOST_WORDS = 4
# A phrase is a fragment where one longer phrase holds this share of its uses.
FRAGMENT = 0.7
# Punctuation, and the particles that part the phrases of Chinese and Japanese.
BREAK = re.compile(
    r"""[,;:.!?()\[\]{}<>"“”«»|\u3001\u3002\uff0c\uff1a的与和及\u3041-\u3096]|--|\s[-\u2013\u2014]\s"""
    "|基于|研究|分析"
)
GLOSS = re.compile(r"\s\(.*|[,;]")


@dataclass(frozen=True)
class Phrase:
    papers: set[int]  # that have it as a keyword, or whole in their title
    as_keyword: list[str]  # the spelling of each use
    in_titles: list[str]

    @property
    def text(self) -> str:
        """The usual spelling. Generated keywords put hyphens where nobody else does."""
        unforced = self.in_titles + [each for each in self.as_keyword if "-" not in each]
        uses = Counter(unforced or self.as_keyword)
        return tidy(max(sorted(uses), key=uses.__getitem__))


def recurring_phrases(titles: list[str], keywords: list[list[str]]) -> list[Phrase]:
    """Those in two papers or more, without fragments such as "hoc networks"."""
    in_titles, as_keyword = defaultdict(list), defaultdict(list)
    for paper, (title, listed) in enumerate(zip(titles, keywords, strict=True)):
        for spelling in _title_phrases(title):
            in_titles[spelling].append(paper)
        for spelling in listed:
            as_keyword[spelling].append(paper)
    by_key: defaultdict[str, list[tuple[str, list[int], bool]]] = defaultdict(list)
    for spelling, papers in in_titles.items():
        by_key[key_of(spelling)].append((spelling, papers, False))
    for spelling, papers in as_keyword.items():
        by_key[key_of(tidy(spelling))].append((spelling, papers, True))
    phrases = {}
    for key, variants in by_key.items():
        if len(variants) > 1 or len(variants[0][1]) > 1:
            phrases[key] = phrase = Phrase(set(), [], [])
            for spelling, papers, is_keyword in variants:
                phrase.papers.update(papers)
                (phrase.as_keyword if is_keyword else phrase.in_titles).extend(
                    [spelling] * len(papers)
                )
    fragments = set()
    for phrase in phrases.values():
        for spelling in set(phrase.in_titles):
            ending = key_of(spelling.partition(" ")[2])
            if ending in phrases and len(phrase.papers) >= FRAGMENT * len(phrases[ending].papers):
                fragments.add(ending)
    return [p for key, p in phrases.items() if len(p.papers) > 1 and key not in fragments]


def _title_phrases(title: str) -> Iterator[str]:
    """The endings of each stretch between stop words: those are mostly whole noun phrases."""
    stretch: list[str] = []
    for token in [*BREAK.sub(" . ", " ".join(tokens(title))).split(), "."]:
        if stems(token):
            stretch.append(token)
        elif stretch:
            for length in range(1, min(len(stretch), MOST_WORDS) + 1):
                yield " ".join(stretch[-length:])
            stretch = []


def tidy(phrase: str) -> str:
    """Fit to stand in a label: no gloss in brackets, no comma, no stray quotation mark."""
    plain = " ".join(GLOSS.sub(" ", phrase[:LONGEST_TEXT]).split())
    while plain and not is_letter(plain[0]):
        plain = plain[1:]
    return plain.rstrip("'\u2019\"”.:-* ")
