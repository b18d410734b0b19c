"""The words that a corpus's entries use, in memory: how common each is, and which are alike."""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate

from msgspec import msgpack
from rapidfuzz import process
from rapidfuzz.distance import OSA

from apps.corpus.models import Corpus, Findable, WordList

SHORTEST_WITH_A_TYPO = 3
SHORTEST_WITH_TWO = 7
MOST_GUESSES = 24


class Vocabulary:
    def __init__(self, counts: dict[str, int], entries: int) -> None:
        self.counts, self.entries = counts, entries
        self._in_order = list(counts)
        self._running_totals = [0, *accumulate(counts.values())]
        self._by_length = defaultdict(list)
        for word in counts:
            self._by_length[len(word)].append(word)

    def starting_with(self, start: str) -> int:
        """How often words with this start are used."""
        first, beyond = (bisect_left(self._in_order, edge) for edge in (start, f"{start}~"))
        return self._running_totals[beyond] - self._running_totals[first]

    def near(self, typed: str, shortest_with_two: int = SHORTEST_WITH_TWO) -> dict[str, int]:
        """Other words with their number of typos, the nearest and then the commonest first.

        A typo is a letter added, dropped or changed, or two neighbours swapped.
        """
        most = (len(typed) >= SHORTEST_WITH_A_TYPO) + (len(typed) >= shortest_with_two)
        found = [
            (typos, -self.counts[word], word)
            for length in range(len(typed) - most, len(typed) + most + 1)
            for word, typos, _ in process.extract(
                typed,
                self._by_length.get(length, []),
                scorer=OSA.distance,
                score_cutoff=most,
                limit=None,
            )
            if typos
        ]
        return {word: int(typos) for typos, _, word in sorted(found)[:MOST_GUESSES]}


def vocabulary_of(corpus: Corpus, kind: Findable) -> Vocabulary:
    stored = WordList.objects.filter(corpus=corpus, kind=kind).values_list("pk", flat=True).first()
    try:
        return _load(stored) if stored else Vocabulary({}, 0)
    except WordList.DoesNotExist:  # an import has just replaced it
        return vocabulary_of(corpus, kind)


@lru_cache(maxsize=3 * len(Findable))
def _load(pk: int) -> Vocabulary:
    stored = WordList.objects.get(pk=pk)
    return Vocabulary(msgpack.decode(stored.content), stored.entries)


def change_vocabulary(corpus: Corpus, kind: Findable, words: Counter[str], entries: int) -> None:
    """Adds these counts, of which some are negative. A word that is no longer used goes."""
    earlier = WordList.objects.filter(corpus=corpus, kind=kind)
    for stored in earlier:
        words.update(msgpack.decode(stored.content))
        entries += stored.entries
    earlier.delete()
    content = msgpack.encode({word: words[word] for word in sorted(words) if words[word] > 0})
    WordList.objects.create(corpus=corpus, kind=kind, entries=entries, content=content)
