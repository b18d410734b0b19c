"""How forgiving and how quick search is, beside a substring search with no index.

It reads corpora that are already in the data folder, and changes nothing.
"""

import argparse
import os
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from string import ascii_lowercase
from typing import Any

import django
import numpy as np

TOP = 5
SHORTEST_MISTYPED = 4
ACCENTED = str.maketrans("aeounc", "áèöüñç")
Change = Callable[[list[str], random.Random], list[str]]


def mistyped(words: list[str], draw: random.Random) -> list[str]:
    """A letter added, dropped, changed or swapped, anywhere in one of the longer words."""
    long = [place for place, word in enumerate(words) if len(word) >= SHORTEST_MISTYPED]
    place = draw.choice(long or range(len(words)))
    word, at = words[place], draw.randrange(len(words[place]))
    start, letter = word[:at], draw.choice(ascii_lowercase)
    typos = [start + letter + word[at:], start + word[at + 1 :], start + letter + word[at + 1 :]]
    typos.append(start + word[at : at + 2][::-1] + word[at + 2 :])
    typo = draw.choice([each for each in typos if each.lower() != word.lower()])
    return [*words[:place], typo, *words[place + 1 :]]


def some_words(words: list[str], draw: random.Random, count: int = 4) -> list[str]:
    long = [word for word in words if len(word) >= SHORTEST_MISTYPED] or words
    return draw.sample(long, min(count, len(long)))


EXACT: Change = lambda words, draw: words  # noqa: E731
TWO_TYPOS: Change = lambda words, draw: mistyped(mistyped(words, draw), draw)  # noqa: E731
CHANGES: dict[str, dict[str, Change]] = {
    "person": {
        "as it is": EXACT,
        "with accents added": lambda words, draw: [word.translate(ACCENTED) for word in words],
        "surname and initial": lambda words, draw: [words[-1], words[0][0]],
        "one typo": mistyped,
        "surname first, one typo": lambda words, draw: mistyped([words[-1], *words[:-1]], draw),
        "two typos": TWO_TYPOS,
    },
    "paper": {
        "as it is": EXACT,
        "two typos": TWO_TYPOS,
        "four words, one typo": lambda words, draw: mistyped(some_words(words, draw), draw),
    },
    "institution": {"one typo": mistyped},
}
# What is typed on the way to a name, which has no one right answer and so is only timed.
UNFINISHED: list[Change] = [
    partial(some_words, count=1),
    partial(some_words, count=2),
    lambda words, draw: [draw.choice(words)[: draw.randint(2, 5)]],
    lambda words, draw: " ".join(words)[: draw.randint(5, 25)].split(),
    lambda words, draw: mistyped(some_words(words, draw, 1), draw),
]


def findable(corpus: Any, kind: str) -> tuple[Any, str, str]:
    """The rows of a kind, the field of their name, and the order of a plain search."""
    from apps.corpus.models import Author, Institution, Publication

    rows, name, order = {
        "person": (Author.objects.shown(), "name", "-paper_count"),
        "paper": (Publication.objects.current(), "title", "-citation_count"),
        "institution": (Institution.objects.all(), "name", "name"),
    }[kind]
    return rows.filter(corpus=corpus).exclude(**{name: ""}), name, order


def sample(corpus: Any, kind: str, size: int) -> list[tuple[int, list[str]]]:
    rows, name, _ = findable(corpus, kind)
    everything = sorted(rows.values_list(name, "pk"))
    drawn = random.Random(0).sample(everything, min(size, len(everything)))
    return [(pk, text.split()) for text, pk in drawn]


def by_substring(corpus: Any, kind: str, text: str) -> list[int]:
    rows, name, order = findable(corpus, kind)
    for word in text.split():
        rows = rows.filter(**{f"{name}__unaccent__icontains": word})
    return list(rows.order_by(order).values_list("pk", flat=True)[:TOP])


def forgiveness(corpus: Any, size: int) -> Iterator[str]:
    from apps.corpus.models import Findable
    from apps.corpus.scope import Scope
    from apps.search.results import search

    yield f"| {corpus.slug}: in the top {TOP} | Search | Substring |\n|---|---|---|"
    for kind, changes in CHANGES.items():
        wanted = sample(corpus, kind, size)
        for label, change in changes.items():
            draw, ours, plain = random.Random(1), 0, 0
            for pk, words in wanted:
                text = " ".join(change(words, draw))
                ours += pk in [hit.id for hit in search(Scope(corpus), text, [Findable(kind)], TOP)]
                plain += pk in by_substring(corpus, kind, text)
            yield f"| {kind}, {label} | {ours / len(wanted):.1%} | {plain / len(wanted):.1%} |"


def varied_queries(corpus: Any, size: int) -> list[str]:
    draw, queries = random.Random(2), []
    for kind, changes in CHANGES.items():
        for _, words in sample(corpus, kind, size // len(CHANGES)):
            change = draw.choice(draw.choice([[*changes.values()], UNFINISHED]))
            queries.append(" ".join(change(words, draw))[:400])
    draw.shuffle(queries)
    return queries


def speed(corpus: Any, size: int, clock: Callable[[], float] = time.perf_counter) -> Iterator[str]:
    """Whole requests for every kind at once, through Django but without a web server."""
    from django.db import transaction
    from django.test import Client

    from apps.accounts.models import User

    def milliseconds(ask: Callable[[str], object], texts: list[str]) -> Any:
        ask("first")  # loads the vocabulary, as a web process does once for each import
        times = []
        for text in texts:
            start = clock()
            ask(text)
            times.append(1000 * (clock() - start))
        return np.percentile(times, [50, 95, 100])

    def get(address: str, text: str) -> None:
        assert client.get(address, {"corpus": corpus.slug, "q": text}).status_code == 200

    queries, client = varied_queries(corpus, size), Client(SERVER_NAME="localhost")
    with transaction.atomic():
        client.force_login(User.objects.create_superuser("search-benchmark"))
        rows = {a: milliseconds(partial(get, a), queries) for a in ("/api/v1/search/", "/search/")}
        transaction.set_rollback(True)
    rows["Substring"] = peer = milliseconds(
        lambda text: [by_substring(corpus, kind, text) for kind in CHANGES], queries[: size // 15]
    )
    yield f"| {corpus.slug} | Median | 95th percentile | Slowest | Ratio at the 95th |"
    yield "|---|---|---|---|---|"
    for label, times in rows.items():
        cells = " | ".join(f"{each:,.0f} ms" for each in times)
        yield f"| {label} | {cells} | {times[1] / peer[1]:.2g} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["forgiveness", "speed"])
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--queries", type=int, default=300)
    asked = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scholarweb.settings")
    django.setup()
    from apps.corpus.services import corpus_called
    from scholarweb.local import services
    from scholarweb.local.home import Home

    with services.database(Home.from_environment()):
        measure: Any = {"forgiveness": forgiveness, "speed": speed}[asked.measure]
        for name in asked.corpora:
            print(*measure(corpus_called(name), asked.queries), "", sep="\n")


if __name__ == "__main__":
    main()
