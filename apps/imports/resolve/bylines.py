"""The evidence that a paper gives about each of its authors."""

from apps.imports.records import Record
from apps.imports.resolve.evidence import Evidence
from apps.imports.resolve.keys import key
from apps.imports.resolve.merging import Seats
from apps.imports.resolve.names import parse
from apps.imports.resolve.places import Whereabouts
from apps.science.snapshot import LARGEST_TEAM

MOST_WORKS_LED = 20


def byline_evidence(
    paper: Record, seats: Seats, publication: int, paper_key: int, whole: Whereabouts
) -> list[Evidence]:
    is_team = len(paper.mentions) <= LARGEST_TEAM  # in a consortium, company says little
    team = [parse(mention.family, mention.given) for mention in paper.mentions if is_team]
    rare = tuple([name.key for name in team if not name.kind])
    frequent = tuple([name.key for name in team if name.kind])
    full = tuple([name.full_key for name in team if name.kind and name.full_key])
    works_led = _works_led(paper) if is_team else {}
    return [
        Evidence(
            paper_key=paper_key,
            position=position,
            publication=publication,
            mentions=tuple(seats[position - 1]),
            year=paper.year,
            family=mention.family,
            given=mention.given,
            source_id=mention.source_id,
            orcid=mention.orcid,
            researcher_id=mention.researcher_id,
            email_key=key(mention.email.lower()) if mention.email else 0,
            countries=place.countries,
            paper_countries=whole.countries,
            institutions=place.institutions,
            paper_institutions=whole.institutions if is_team else (),
            addresses_inferred=mention.addresses_inferred,
            corresponding=mention.corresponding,
            rare_names=rare,
            frequent_names=frequent,
            full_names=full,
            works_led=works_led.get(position, ()),
            known_as=mention.known_as
            or ((f"{paper.database} {mention.source_id}",) if mention.source_id else ()),
        )
        for position, (mention, place) in enumerate(
            zip(paper.mentions, whole.people, strict=True), 1
        )
    ]


def _works_led(paper: Record) -> dict[int, tuple[int, ...]]:
    """By position, the works that name comes first on. References name no other author."""
    led = {1: _work(paper.year, paper.volume, paper.page or paper.article_number, paper.doi)}
    # Few references start like any author, which is far cheaper to test than their names.
    by_start: dict[str, list[tuple[str, int]]] = {}
    for position, mention in enumerate(paper.mentions, 1):
        label = f"{mention.family} {mention.given[:1]}"
        by_start.setdefault(label[:2].lower(), []).append((label.lower(), position))
    starts = {spelt for start in by_start for spelt in (start.title(), start.upper(), start)}
    for cited in [each for each in paper.references if each.author[:2] in starts]:
        author = cited.author.replace(",", "").lower()
        for label, position in by_start.get(author[:2], ()):
            if author.startswith(label) and len(works := led.get(position, ())) < MOST_WORKS_LED:
                doi = cited.dois[0] if cited.dois else ""
                led[position] = works + _work(cited.year, cited.volume, cited.page, doi)
    return led


def _work(year: int | None, volume: str, page: str, doi: str) -> tuple[int, ...]:
    """Enough to tell one work from the others of its first author's namesakes."""
    if year and page:
        return (key(f"{year} {volume} {page}"),)
    return (key(doi),) if doi else ()
