"""Scores author identity: ids are hidden from it, and then used as the truth."""

import argparse
import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from zipfile import ZipFile

import django
from msgspec import structs

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scholarweb.settings")
django.setup()

from apps.imports.readers import read  # noqa: E402
from apps.imports.readers.names import folded_words  # noqa: E402
from apps.imports.records import Mention, Record  # noqa: E402
from apps.imports.resolve.blocks import connected  # noqa: E402
from apps.imports.resolve.bylines import byline_evidence  # noqa: E402
from apps.imports.resolve.institutions import institution_identity  # noqa: E402
from apps.imports.resolve.keys import key, squash  # noqa: E402
from apps.imports.resolve.names import parse  # noqa: E402
from apps.imports.resolve.people import Evidence, group_people  # noqa: E402
from apps.imports.resolve.places import WITHIN_CHINA, Whereabouts, country_at  # noqa: E402

SOUTH_AND_EAST_ASIA = frozenset({
    "AF", "BD", "BT", "CN", "IN", "JP", "KP", "KR", "LK", "MN", "MV", "NP", "PK", "TW", "VN",
})  # fmt: skip


def papers_in(archive: Path) -> list[Record]:
    papers: dict[str, Record] = {}
    with ZipFile(archive) as opened:
        for name in opened.namelist():
            with opened.open(name) as file:
                for _, item in read(file).items:  # type: ignore[arg-type]
                    if isinstance(item, Record):
                        papers.setdefault(item.source_id or item.title, item)
    return [papers[name] for name in sorted(papers, key=key)]


def labels_of(papers: list[Record]) -> list[str]:
    """Each authorship's true person, or "". Ids that meet on one authorship are one person."""
    ids = [
        [each for each in (m.source_id, m.orcid, m.researcher_id) if each]
        for paper in papers
        for m in paper.mentions
    ]
    labels = [""] * len(ids)
    for places in connected([[key(each) for each in its] for its in ids]):
        for place in places:
            labels[place] = min(ids[places[0]], default="")
    return labels


def hidden(paper: Record, initials_only: bool) -> Record:
    def hide(mention: Mention) -> Mention:
        given = mention.given
        if initials_only:
            given = " ".join(f"{word[0].upper()}." for word in folded_words(given))
        return structs.replace(
            mention, given=given, source_id="", orcid="", researcher_id="", known_as=()
        )

    return structs.replace(paper, mentions=tuple(map(hide, paper.mentions)))


def whereabouts(paper: Record) -> Whereabouts:
    """As an import finds them, but with no database to number the institutions."""
    codes = [country_at(address, paper.database) for address in paper.addresses]
    codes = [WITHIN_CHINA.get(code, code) for code in codes]
    institutions = [
        a.institution and key(institution_identity(a.institution, a.institution_id, code))
        for a, code in zip(paper.addresses, codes, strict=True)
    ]

    def at(places: Sequence[int], *people: Whereabouts) -> Whereabouts:
        countries = tuple(sorted({codes[place] for place in places} - {""}))
        found = dict.fromkeys(institutions[place] for place in places)
        return Whereabouts(countries, tuple(each for each in found if each), people)

    return at(range(len(codes)), *(at(mention.addresses) for mention in paper.mentions))


def evidence_of(papers: Iterable[Record]) -> list[Evidence]:
    return [
        each
        for n, paper in enumerate(papers)
        for each in byline_evidence(paper, [[]] * len(paper.mentions), n, n, whereabouts(paper))
    ]


def people_of(evidence: list[Evidence]) -> list[int]:
    people = [0] * len(evidence)
    for places in connected([each.blocks for each in evidence]):
        for group in group_people([evidence[place] for place in places]):
            for member in group:
                people[places[member]] = places[group[0]]
    return people


def pairs(groups: Iterable[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(groups).values())


def score(found: Sequence[Hashable], labels: list[str], among: list[int]) -> str:
    """Precision and recall, over the pairs of these labelled authorships."""
    right = pairs((found[place], labels[place]) for place in among)
    wholes = (pairs(side[place] for place in among) for side in (found, labels))
    return " / ".join(f"{right / whole:.4f}" if whole else "none" for whole in wholes)


def subsets(evidence: list[Evidence], labels: list[str]) -> dict[str, list[int]]:
    labelled = [place for place, label in enumerate(labels) if label]
    countries: defaultdict[str, set[str]] = defaultdict(set)
    for place in labelled:
        countries[labels[place]].update(evidence[place].countries)

    votes: Counter[str] = Counter()
    for place in labelled:
        each = evidence[place]
        lives_there = not SOUTH_AND_EAST_ASIA.isdisjoint(each.countries)
        votes[labels[place]] += 1 if lives_there or parse(each.family, each.given).is_common else -1
    return {
        "All": labelled,
        "South and East Asian": [place for place in labelled if votes[labels[place]] > 0],
        "In two countries": [place for place in labelled if len(countries[labels[place]]) > 1],
    }


def rows(archive: Path) -> Iterator[list[str]]:
    papers = papers_in(archive)
    labels = labels_of(papers)
    for initials_only in (False, True):
        evidence = evidence_of(hidden(paper, initials_only) for paper in papers)
        methods: list[Sequence[Hashable]] = [
            people_of(evidence),
            [(squash(each.family), squash(each.given)[:1]) for each in evidence],
            [(squash(each.family), squash(each.given)) for each in evidence],
        ]
        for people, among in subsets(evidence, labels).items():
            true_pairs = f"{pairs(labels[place] for place in among):,}"
            scores = [score(found, labels, among) for found in methods]
            yield [
                archive.stem,
                "Initials" if initials_only else "Whole",
                people,
                true_pairs,
                *scores,
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exports", nargs="+", type=Path, help="zips of exports with author ids")
    archives = parser.parse_args().exports
    header = ["Corpus", "Given names", "People", "True pairs"]
    header += ["Scholarweb", "Surname and initial", "Full name"]
    print("Precision / recall\n")
    print("|", " | ".join(header), "|")
    print("|---" * len(header) + "|")
    for archive in archives:
        for row in rows(archive):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
