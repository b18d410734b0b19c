"""The evidence that a paper gives about each of its authors."""

from functools import lru_cache

from apps.imports.readers.names import folded_words
from apps.imports.records import Record
from apps.imports.resolve.keys import key, squash
from apps.imports.resolve.merging import Seats
from apps.imports.resolve.names import is_common, is_spelled_out, name_key
from apps.imports.resolve.people import Evidence
from apps.imports.resolve.places import Whereabouts
from apps.science.snapshot import LARGEST_TEAM


@lru_cache(maxsize=500_000)
def _telling_key(family: str, given: str) -> int | None:
    """A key of the name, if meeting it twice suggests the same person."""
    if not is_common(family):
        return name_key(family, given)
    if is_spelled_out(folded_words(given)):
        return key(f"full name {squash(family)} {squash(given)}")
    return None


def byline_evidence(
    paper: Record, seats: Seats, publication: int, paper_key: int, whole: Whereabouts
) -> list[Evidence]:
    team = paper.mentions if len(paper.mentions) <= LARGEST_TEAM else ()
    names = [(name_key(m.family, m.given), _telling_key(m.family, m.given)) for m in team]
    evidence = []
    for position, (mention, place) in enumerate(zip(paper.mentions, whole.people, strict=True), 1):
        own = name_key(mention.family, mention.given)
        others = [(plain, telling) for plain, telling in names if plain != own]
        evidence.append(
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
                addresses_inferred=mention.addresses_inferred,
                corresponding=mention.corresponding,
                telling_coauthors=tuple([telling for _, telling in others if telling]),
                other_coauthors=tuple([plain for plain, telling in others if plain != telling]),
                known_as=mention.known_as
                or ((f"{paper.database} {mention.source_id}",) if mention.source_id else ()),
            )
        )
    return evidence
