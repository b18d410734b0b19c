"""The phrases that could name a field, and how to spell them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from apps.topics.methods.words import LONGEST_TEXT, is_letter, singular, stems, words

MOST_WORDS = 4
LONGEST_PHRASE = 40
# Punctuation, and the particles that part the phrases of Chinese and Japanese.
BREAK = re.compile(
    r"""[,;:.!?()\[\]{}<>"“”«»|\u3001\u3002\uff0c\uff1a的与和及\u3041-\u3096]|--|\s[-\u2013\u2014]\s"""
    "|基于|研究|分析"
)


@lru_cache(maxsize=2**17)
def _key(token: str) -> str:
    return "".join(map(singular, words(token)))


def key_of(phrase: str) -> str:
    """Equal for spellings that differ only in case, accents, number, hyphens or spaces."""
    return "".join(map(_key, phrase.split()))


def title_phrases(title: str) -> Iterator[str]:
    """The endings of each stretch between stop words: those are mostly whole noun phrases."""
    for clause in BREAK.split(title[:LONGEST_TEXT].lower()):
        stretch: list[str] = []
        for token in [*clause.split(), ""]:
            if stems(token):
                stretch.append(token)
                continue
            for length in range(1, min(len(stretch), MOST_WORDS) + 1):
                yield " ".join(stretch[-length:])
            stretch = []


def tidy(phrase: str) -> str:
    """Fit to stand in a label: no gloss in brackets, no comma, no stray quotation mark."""
    plain = " ".join(re.sub(r"\s\(.*|[,;]", " ", phrase[:LONGEST_TEXT]).split())
    while plain and not is_letter(plain[0]):
        plain = plain[1:]
    return plain.rstrip("'\u2019\"”.:-*")


def usual_capitals(titles: Iterable[str]) -> dict[str, str]:
    """Names and acronyms by their lower case, as titles in sentence case write them."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for title in titles:
        inner = [w for clause in re.split("[:.?]", title) for w in re.findall(r"\w+", clause)[1:]]
        long = [word for word in inner if len(word) > 4]
        in_sentence_case = 2 * sum(map(str.islower, long)) >= len(long) > 0
        for word in inner if not title.isupper() else ():
            if in_sentence_case or not word.istitle():
                seen[word.lower()][word] += 1
    return {lower: commonest(spellings) for lower, spellings in seen.items()}


def commonest(spellings: Counter[str]) -> str:
    return max(spellings, key=lambda spelling: (spellings[spelling], spelling))
