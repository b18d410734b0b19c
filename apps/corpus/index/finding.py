"""Finds the entries that answer a search: the best matches first, and then the weightiest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import prod

from django.db import connection

from apps.corpus.index import matching
from apps.corpus.index.entries import MOST_WORDS, id_mark, latin_words, length_mark, words_in
from apps.corpus.index.matching import Leniency, Wanted
from apps.corpus.index.vocabulary import Vocabulary, vocabulary_of
from apps.corpus.models import Corpus, Findable

CANDIDATES = 60  # from each question to the database
LEADERS = 20_000  # the weightiest entries, among which a common word finds enough
MOST_WORDS_ASKED = 8  # the rarest; the others only decide the order
MOST_GUESSED_AT = 12
# A word that is this many times as common as the rarest is quicker to check than to look up.
WORTH_LOOKING_UP = 10
LONGEST_NAME = {Findable.PERSON: 8, Findable.KEYWORD: 12}  # in words: more can only be a title
NOT_WORTH_LISTING = 10  # this much worse than the best, as "answer" is for "antwerp"
TELLING_WORDS = 5  # so many that a match of them all is what was meant

Row = tuple[int, int, str, str]  # an entry's target, weight, words and keyword
COLUMNS = "target, weight, words, keyword"
OF_THE_KIND = f"SELECT {COLUMNS} FROM corpus_searchentry WHERE corpus_id = %s AND kind = %s"


@dataclass(frozen=True)
class Found:
    kind: Findable
    cost: int  # 0 for an exact match
    target: int
    weight: int
    words: str
    keyword: str


def find_entries(
    corpus: Corpus, kinds: Iterable[Findable], text: str, enough: int
) -> list[list[Found]]:
    """A list for each kind that has a match. Typed words are left out only as a last resort."""
    of_kinds = [_Entries(corpus, kind, vocabulary_of(corpus, kind)) for kind in kinds]
    if any(map(str.isdigit, text)):
        mark = id_mark(text)
        if by_id := [found for entries in of_kinds if (found := entries.marked(mark))]:
            return by_id
    typed, (*usual, last_resort) = latin_words(text), Leniency
    of_kinds = [each for each in of_kinds if len(typed) <= LONGEST_NAME.get(each.kind, MOST_WORDS)]
    enough = 1 if len(typed) >= TELLING_WORDS else enough
    for steps in (usual, [last_resort]) if typed else ():
        if lists := [found for each in of_kinds if (found := _find(each, typed, steps, enough))]:
            return lists
    return []


def exact_entries(corpus: Corpus, kind: Findable, text: str) -> list[Found]:
    """Those with this identifier or these very words, however many others come close."""
    entries, words = _Entries(corpus, kind, vocabulary_of(corpus, kind)), latin_words(text)
    if any(map(str.isdigit, text)) and (by_id := entries.marked(id_mark(text))):
        return by_id
    arranged = sorted if kind is Findable.PERSON else list  # "Abara, Ana" is Ana Abara
    found = entries.with_only(words) if words else []
    return [each for each in found if arranged(words_in(each.words)) == arranged(words)]


def _find(entries: "_Entries", typed: list[str], steps: list[Leniency], enough: int) -> list[Found]:
    """In order. It grows more lenient until it has `enough`, and may give more."""
    kind = entries.kind
    readings = matching.readings(typed, kind, entries.vocabulary)
    best: dict[int, Found] = {}
    for leniency in steps:
        for number, reading in enumerate(readings):
            asked = entries.wanted(reading, leniency)
            for target, weight, words, keyword in entries.candidates(asked, leniency):
                cost = matching.cost(asked, words_in(words), kind)
                if cost is not None:
                    cost += matching.OTHER_SPACING * bool(number)
                    if target not in best or cost < best[target].cost:
                        best[target] = Found(kind, cost, target, weight, words, keyword)
        if len(best) >= enough:
            break
    worst = min((found.cost for found in best.values()), default=0) + NOT_WORTH_LISTING
    near = [found for found in best.values() if found.cost < worst]
    return sorted(near, key=lambda found: (found.cost, -found.weight, found.words))


class _Entries:
    """The entries of one kind, for the length of one search."""

    def __init__(self, corpus: Corpus, kind: Findable, vocabulary: Vocabulary) -> None:
        self.corpus, self.kind, self.vocabulary = corpus, kind, vocabulary
        self._answers: dict[tuple[str, ...], list[Row]] = {}
        self._wanted: dict[tuple[str, Leniency], Wanted] = {}

    def wanted(self, typed: list[str], leniency: Leniency) -> list[Wanted]:
        counts = self.vocabulary.counts
        doubtful = sorted(typed, key=lambda word: counts.get(word, 0))[:MOST_GUESSED_AT]
        for word in typed:
            if (word, leniency) not in self._wanted:
                own = leniency if word in doubtful else Leniency.WHOLE_WORDS
                self._wanted[word, leniency] = matching.wanted(
                    word, self.kind, self.vocabulary, own
                )
        return [self._wanted[word, leniency] for word in typed]

    def marked(self, mark: str) -> list[Found]:
        return [Found(self.kind, 0, *row) for row in self._having([Wanted.exactly(mark, 1)])]

    def with_only(self, words: list[str]) -> list[Found]:
        needed = [Wanted.exactly(word, self.vocabulary.counts.get(word, 0)) for word in words]
        rarest = min(each.uses for each in needed)
        rows = self._having([*needed, Wanted.exactly(length_mark(len(words)), rarest)])
        return [Found(self.kind, 0, *row) for row in rows]

    def candidates(self, asked: list[Wanted], leniency: Leniency) -> Iterator[Row]:
        known = [each for each in asked if each.uses]
        spare = matching.may_leave_out(len(asked)) if leniency is Leniency.WORDS_LEFT_OUT else 0
        if len(asked) - len(known) > spare:
            return
        needed = sorted(known, key=lambda each: each.uses)[:MOST_WORDS_ASKED]
        if leniency is Leniency.WORDS_LEFT_OUT and len(known) == len(asked):
            for left_out in needed if spare else [None]:
                yield from self._in_full([each for each in needed if each is not left_out])
        elif self.kind is Findable.PERSON and leniency > Leniency.WHOLE_WORDS:
            # People with the name must not be crowded out by those with only its initials.
            yield from self._in_full(needed)
            for surname in (known[0], known[-1]):
                others = [each for each in needed if each is not surname]
                yield from self._having([surname.in_full(), *others]) if surname.is_word else ()
        else:
            yield from (rows := self._having(needed))
            if len(rows) == CANDIDATES and self.kind is not Findable.PERSON:
                # The name that is just what was typed may weigh too little to be among them.
                no_more = Wanted.exactly(length_mark(len(asked)), needed[0].uses)
                yield from self._having([*needed, no_more])

    def _in_full(self, needed: list[Wanted]) -> list[Row]:
        return self._having([each.in_full() for each in needed])

    def _having(self, needed: list[Wanted]) -> list[Row]:
        """The weightiest entries that have a word for each."""
        if not needed or not all(each.words or each.start for each in needed):
            return []
        needed = sorted(needed, key=lambda each: each.uses)
        question = tuple(map(_query, needed))
        if question not in self._answers:
            share = prod(min(each.uses / (self.vocabulary.entries or 1), 1) for each in needed)
            rows = []
            if share * min(LEADERS, self.vocabulary.entries) >= 2 * CANDIDATES:
                rows = self._ask(f"{OF_THE_KIND} ORDER BY weight DESC LIMIT %s", LEADERS, needed)
            if len(rows) < CANDIDATES:
                rare = [each for each in needed if each.uses <= WORTH_LOOKING_UP * needed[0].uses]
                # OFFSET keeps the planner from walking every entry in the order of weight.
                lexemes = "array_to_tsvector(string_to_array(btrim(words), ' '))"
                indexed = f"{OF_THE_KIND} AND {lexemes} @@ %s::tsquery OFFSET 0"
                rows = self._ask(indexed, " & ".join(map(_query, rare)), needed[len(rare) :])
            self._answers[question] = rows
        return self._answers[question]

    def _ask(self, source: str, value: str | int, checked: list[Wanted]) -> list[Row]:
        texts = [
            [*(f" {word} " for word in each.words), *[f" {each.start}"] * bool(each.start)]
            for each in checked
        ]
        tests = [f"({' OR '.join(['strpos(words, %s) > 0'] * len(some))})" for some in texts]
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT * FROM ({source}) entry WHERE {' AND '.join(tests) or 'true'}"
                f" ORDER BY weight DESC, words LIMIT {CANDIDATES}",
                [self.corpus.pk, self.kind.value, value, *(t for some in texts for t in some)],
            )
            return list(cursor.fetchall())


def _query(wanted: Wanted) -> str:
    """As a tsquery. Words are letters and digits, and so need no escaping."""
    starts = [f"'{wanted.start}':*"] * bool(wanted.start)
    return f"({' | '.join([*(repr(word) for word in wanted.words), *starts])})"
