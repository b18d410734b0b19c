"""Time each tab of the profiles, through Django but without a web server.

It reads a corpus of the data folder in use, and leaves the database as it was.
"""

import argparse
import os
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import django
import numpy as np

from benchmarks.harness import seconds
from scholarweb.local import services
from scholarweb.local.home import Home


def subjects(corpus: Any, size: int) -> dict[str, tuple[list[int], int]]:
    """For each page, random ids and the largest subject. A person is drawn by their bylines."""
    from apps.corpus.models import Author, Authorship, Institution, Publication

    def drawn(rows: Any, field: str = "pk") -> list[int]:
        ids = sorted(rows.filter(corpus=corpus).values_list(field, flat=True))
        return random.Random(0).choices(ids, k=size)

    papers = Publication.objects.current().filter(corpus=corpus)
    people = Author.objects.shown().filter(corpus=corpus)
    named = Counter(pk for ids in papers.values_list("institution_ids", flat=True) for pk in ids)
    seats = Authorship.objects.filter(author__withheld=False)
    return {
        "person": (drawn(seats, "author"), people.latest("paper_count").pk),
        "paper": (drawn(papers), papers.latest("citation_count").pk),
        "institution": (drawn(Institution.objects), named.most_common(1)[0][0]),
    }


def timings(corpus: Any, size: int) -> Iterator[str]:
    from django.test import Client
    from django.urls import reverse

    from apps.accounts.models import User
    from apps.briefs.profiles.institution import InstitutionProfile
    from apps.briefs.profiles.paper import PaperProfile
    from apps.briefs.profiles.person import PersonProfile

    client, ids = Client(SERVER_NAME="localhost"), subjects(corpus, size)
    client.force_login(User.objects.create_superuser("profiles-benchmark"))

    def get(page: str, tab: str, pk: int) -> None:
        response = client.get(reverse(page, args=[pk]), {"corpus": corpus.slug, "tab": tab})
        assert response.status_code == 200

    yield "| Page | Tab | Median | 95th percentile | Largest subject |\n|---|---|---|---|---|"
    for kind in (PersonProfile, PaperProfile, InstitutionProfile):
        some, largest = ids[kind.page]
        for tab, label in kind.tabs.items():
            times = [seconds(partial(get, kind.page, tab, pk)) for pk in [largest] * 3 + some]
            figures = [*np.percentile(times[3:], [50, 95]), np.median(times[:3])]
            cells = " | ".join(f"{1000 * each:,.0f} ms" for each in figures)
            yield f"| {kind.page} | {label} | {cells} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--subjects", type=int, default=40)
    asked = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scholarweb.settings")
    django.setup()
    from django.db import transaction

    from apps.corpus.services import corpus_called

    with services.database(Home.from_environment()), transaction.atomic():
        for line in timings(corpus_called(asked.corpus), asked.subjects):
            print(line, flush=True)
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
