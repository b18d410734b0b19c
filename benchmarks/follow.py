"""Time two-step follow queries through the API and the page, beside the same query in SQL.

It reads a corpus of the data folder in use, and leaves the database as it was.
"""

import argparse
import os
from collections import defaultdict
from functools import partial
from itertools import product
from time import process_time
from typing import Any

import django
import numpy as np

from benchmarks.harness import seconds
from scholarweb.local import services
from scholarweb.local.home import Home

STARTS = 40

STANDS = "NOT (SELECT retracted FROM corpus_publication WHERE id = {0})"
LINKS_PEOPLE = (
    f"{STANDS} AND (SELECT count(*) FROM corpus_authorship WHERE publication_id = {{0}}) <= 25"
)
# Each step, as the pairs that it reaches from the ids in a table {0}.
ON_PAPERS = f"""SELECT {{to}}_id id FROM corpus_citation
    WHERE {{start}}_id IN (SELECT id FROM {{{{0}}}}) AND {STANDS.format("{to}_id")}"""
ON_PEOPLE = f"""SELECT b.author_id id FROM corpus_authorship a
    JOIN corpus_citation ON {{start}}_id = a.publication_id
    JOIN corpus_authorship b ON b.publication_id = {{to}}_id
    WHERE a.author_id IN (SELECT id FROM {{{{0}}}})
    AND {LINKS_PEOPLE.format("cited_id")} AND {LINKS_PEOPLE.format("citing_id")}
    AND NOT EXISTS (SELECT FROM corpus_authorship x JOIN corpus_authorship y USING (author_id)
        WHERE x.publication_id = cited_id AND y.publication_id = citing_id)"""
DIRECTIONS = {"fin": {"start": "cited", "to": "citing"}, "fout": {"start": "citing", "to": "cited"}}
QUERIES = [(kind, second, "fin") for kind in ("paper", "person") for second in DIRECTIONS]


def in_sql(kind: str, second: str, first: str, pk: int) -> int:
    """Finds the hundred heaviest members, and returns how many members there are."""
    from django.db import connection

    step = ON_PAPERS if kind == "paper" else ON_PEOPLE
    with connection.cursor() as cursor:
        cursor.execute(
            f"""WITH start AS (SELECT %s::bigint id),
            one AS MATERIALIZED ({step.format(**DIRECTIONS[first]).format("start")}),
            two AS ({step.format(**DIRECTIONS[second]).format("one")})
            SELECT count(*) OVER (), id, count(*) weight FROM two
            GROUP BY id ORDER BY weight DESC LIMIT 100""",
            [pk],
        )
        return int((cursor.fetchone() or [0])[0])


def starting_points(corpus: Any) -> dict[tuple[str, str], list[int]]:
    from apps.corpus.snapshots import load_snapshot

    snapshot, random = load_snapshot(corpus, corpus.version).credited, np.random.default_rng(0)
    cited = snapshot.citations.sum(axis=0)
    found = {}
    for kind, ids, citations in (
        ("paper", snapshot.paper_ids, cited),
        ("person", snapshot.author_ids, snapshot.small_team_authors.T @ cited),
    ):
        found[kind, "random, cited"] = random.choice(ids[citations > 0], STARTS).tolist()
        found[kind, "most cited"] = ids[np.argsort(-citations)[:STARTS]].tolist()
    return found


def measure(slug: str, with_peer: int) -> None:
    from django.test import Client

    from apps.accounts.models import User
    from apps.corpus.models import Corpus

    site = Client(headers={"host": "127.0.0.1"})
    site.force_login(User.objects.create_superuser("only-for-this-benchmark"))
    starts = starting_points(Corpus.objects.get(slug=slug))
    sizes: list[int] = []

    def get(address: str, query: str) -> None:
        response = site.get(address, {"corpus": slug, "query": query})
        if response.status_code != 200:
            raise SystemExit(f"{query}: {response.text[:300]}")
        if "api" in address:
            sizes.append(response.json()["size"])

    api, page = partial(get, "/api/v1/follow/"), partial(get, "/influencers/questions/")
    site.get("/api/v1/corpora/")  # loads the code, as a server does before its first request
    for kind in ("paper", "person"):
        query = f"fin(fin({kind}({starts[kind, 'random, cited'][0]})))"
        print(f"First page about a {kind}: {seconds(partial(page, query)):.2f} s")
    print("Times are 95th percentiles, but SQL's is a mean, and the ratio is of the same starts.")
    print("| Query | Start | Largest answer | API | Page | Page, CPU | SQL | API / SQL |")
    print("|---" * 8 + "|")
    for (kind, second, first), choice in product(QUERIES, ("random, cited", "most cited")):
        times = defaultdict(list)
        in_peer: list[float] = []
        sizes.clear()
        for pk in starts[kind, choice]:
            query = f"{second}({first}({kind}({pk})))"
            times["api"].append(seconds(partial(api, query)))
            before = process_time()
            times["page"].append(seconds(partial(page, query)))
            times["cpu"].append(process_time() - before)
            if len(in_peer) < with_peer:
                in_peer.append(seconds(partial(_agree, sizes[-1], kind, second, first, pk)))
        taken = [*(np.percentile(each, 95) for each in times.values()), np.mean(in_peer)]
        cells = [f"`{second}({first}({kind}))`", choice, f"{max(sizes):,}"]
        cells += [f"{1000 * each:,.0f} ms" for each in taken]
        cells += [f"{sum(times['api'][:with_peer]) / sum(in_peer):.2g}"]
        print(f"| {' | '.join(cells)} |", flush=True)


def _agree(size: int, *query: Any) -> None:
    if (expected := in_sql(*query)) != size:
        raise SystemExit(f"{query}: SQL finds {expected}, and the API {size}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="its slug; it must have no withheld people")
    parser.add_argument("--peer", type=int, default=STARTS, help="how many starts SQL answers too")
    asked = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "scholarweb.settings"
    django.setup()
    from django.db import transaction

    with services.database(Home.from_environment()), transaction.atomic():
        measure(asked.corpus, max(asked.peer, 1))
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
