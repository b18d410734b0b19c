"""What a typed word may stand for, and how well a name answers what was typed."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from apps.corpus.index.vocabulary import SHORTEST_WITH_TWO, Vocabulary
from apps.corpus.index.words import word_forms
from apps.corpus.models import Findable

# What each kind of difference costs. Matches of equal cost are ordered by weight.
OTHER_NUMBER = 1  # singular for plural
OTHER_SPACING = 1
STARTED = 2  # the typed word is the start of the name's
ABBREVIATION = 1  # of the typed word, in an institution's or a venue's name
INITIAL = 4  # is all that a person's name has of the typed word
TYPO = 3  # twice as much in a word that the corpus knows, which was more likely meant
LEFT_OUT = 13
NOT_THE_WHOLE = 1  # a title or a name has further words

ABBREVIATED = (Findable.INSTITUTION, Findable.VENUE)
SHORTEST_ABBREVIATION = 3
# Web of Science's abbreviations that are not the start of their word, and the words it drops.
CONTRACTIONS = {
    **{"national": "natl", "center": "ctr", "centre": "ctr", "department": "dept"},
    **{"health": "hlth", "government": "govt", "limited": "ltd", "saint": "st", "mount": "mt"},
    **{"engineering": "engn", "manufacturing": "mfg"},
}
DROPPED = frozenset(("of", "the", "for", "and", "de", "at"))
SHORTEST_AT_LAST = 5  # letters in a word with two typos, when nothing else was found
MOST_INITIALS = 3
MOST_READINGS = 4


class Leniency(IntEnum):
    WHOLE_WORDS = 0
    PARTS_OF_WORDS = 1
    TYPOS = 2
    WORDS_LEFT_OUT = 3


@dataclass(frozen=True)
class Wanted:
    """One typed word."""

    typed: str
    words: dict[str, int]  # that may stand for it, with their costs
    start: str  # with which any word may begin instead, if not empty
    uses: int  # by entries, of all these
    uses_of_initial: int = 0

    @property
    def is_word(self) -> bool:
        return len(self.typed) > 1

    def cost_of(self, word: str) -> int | None:
        if self.start and word.startswith(self.start):
            return min(self.words.get(word, STARTED), STARTED)
        return self.words.get(word)

    @classmethod
    def exactly(cls, word: str, uses: int) -> "Wanted":
        return cls(word, {word: 0}, "", uses)

    def in_full(self) -> "Wanted":
        """Without the initial that may stand for it."""
        if not self.uses_of_initial:
            return self
        words = {word: cost for word, cost in self.words.items() if word != self.typed[0]}
        return Wanted(self.typed, words, self.start, self.uses - self.uses_of_initial)


def wanted(typed: str, kind: Findable, vocabulary: Vocabulary, leniency: Leniency) -> Wanted:
    costs: dict[str, int] = {}
    if leniency >= Leniency.TYPOS and not typed.isdigit():
        each = TYPO * (1 + (typed in vocabulary.counts))
        shortest = SHORTEST_WITH_TWO if leniency is Leniency.TYPOS else SHORTEST_AT_LAST
        costs |= {word: each * typos for word, typos in vocabulary.near(typed, shortest).items()}
    if leniency >= Leniency.PARTS_OF_WORDS:
        costs |= _shortened(typed, kind)
    if kind is not Findable.PERSON:
        costs |= dict.fromkeys(word_forms(typed), OTHER_NUMBER)
    costs = {word: cost for word, cost in (costs | {typed: 0}).items() if word in vocabulary.counts}
    is_initial = kind is Findable.PERSON and len(typed) == 1
    longer = vocabulary.starting_with(typed) - vocabulary.counts.get(typed, 0)
    start = typed if longer and (leniency >= Leniency.PARTS_OF_WORDS or is_initial) else ""
    if is_initial:  # "K Das" means Kaushik Das as much as K. Das
        costs = dict.fromkeys(costs, STARTED)
    uses = {word: vocabulary.counts[word] for word in costs}
    of_initial = uses.get(typed[0], 0) if kind is Findable.PERSON and not is_initial else 0
    return Wanted(typed, costs, start, sum(uses.values()) + longer * bool(start), of_initial)


def _shortened(typed: str, kind: Findable) -> dict[str, int]:
    if kind in ABBREVIATED:
        starts = [typed[:length] for length in range(SHORTEST_ABBREVIATION, len(typed))]
        return dict.fromkeys([*starts, CONTRACTIONS.get(typed, typed)], ABBREVIATION)
    return {typed[0]: INITIAL} if kind is Findable.PERSON else {}


def readings(typed: list[str], kind: Findable, vocabulary: Vocabulary) -> list[list[str]]:
    """The typed words, and then the same letters spaced in the ways that the corpus knows."""
    known = vocabulary.counts
    others = []
    if kind in ABBREVIATED and {*typed} & DROPPED and {*typed} - DROPPED:
        others.append([word for word in typed if word not in DROPPED])
    for place, word in enumerate(typed):
        before, after = typed[:place], typed[place + 1 :]
        if kind is Findable.PERSON and 1 < len(word) <= MOST_INITIALS and len(typed) > 1:
            if not {*word[1:]} & {*"aeiou"} or word not in known:
                others.append([*before, *word, *after])  # "JD Nichols"
        elif word not in known:
            halves = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
            if halves := [pair for pair in halves if pair[0] in known and pair[1] in known]:
                commonest = max(halves, key=lambda pair: min(known[pair[0]], known[pair[1]]))
                others.append([*before, *commonest, *after])
    for place, (first, second) in enumerate(pairwise(typed)):
        if first + second in known:
            others.append([*typed[:place], first + second, *typed[place + 2 :]])
    return [typed, *others][:MOST_READINGS]


def cost(asked: list[Wanted], words: list[str], kind: Findable) -> int | None:
    """Each typed word takes a word of its own, initials last. None if too many find none."""
    pairs = sorted(
        (len(word) == 1 or not each.is_word, price, len(word), place, position)
        for place, each in enumerate(asked)
        for position, word in enumerate(words)
        if (price := each.cost_of(word)) is not None
    )
    prices: dict[int, int] = {}
    taken: dict[int, bool] = {}  # and whether by more than an initial
    for by_initial, price, _, place, position in pairs:
        if place not in prices and position not in taken:
            prices[place], taken[position] = price, not by_initial
    left_out = len(asked) - len(prices)
    only_initials = not any(taken.values()) and any(each.is_word for each in asked)
    if only_initials or left_out > may_leave_out(len(asked)):
        return None
    # A surname alone should bring its most published bearer, not the one without a first name.
    further = len(words) > len(taken) and kind is not Findable.PERSON
    return sum(prices.values()) + LEFT_OUT * left_out + NOT_THE_WHOLE * further


def may_leave_out(typed_words: int) -> int:
    return typed_words // 3
