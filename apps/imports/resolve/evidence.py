"""What is stored of each authorship, for telling who it is."""

from msgspec import Struct

from apps.imports.resolve.keys import key
from apps.imports.resolve.names import parse

Seat = tuple[int, int]  # a paper and a position in its byline


class Evidence(Struct, array_like=True, gc=False):
    """All that is known of one authorship. It depends on that paper's records alone."""

    paper_key: int  # the paper's content key
    position: int
    publication: int
    mentions: tuple[int, ...]
    year: int | None
    family: str
    given: str
    source_id: str
    orcid: str
    researcher_id: str
    email_key: int
    countries: tuple[str, ...]
    paper_countries: tuple[str, ...]
    institutions: tuple[int, ...]
    paper_institutions: tuple[int, ...]
    addresses_inferred: bool
    corresponding: bool
    # Keys of the byline's names, this one's included: those with a rare surname, the others,
    # and the others again in full.
    rare_names: tuple[int, ...]
    frequent_names: tuple[int, ...]
    full_names: tuple[int, ...]
    works_led: tuple[int, ...]  # this paper and those it cites, where this name comes first
    known_as: tuple[str, ...] = ()  # each source's id for this person, as "database id"
    # A manager's word, which outranks all else: equal pins are one person, different pins two.
    pin: int = 0
    withheld: bool = False
    withheld_by: int = 0  # the correction that reached this authorship itself, if one did

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip() or self.source_id

    @property
    def name_key(self) -> int:
        return parse(self.family, self.given).key

    @property
    def first_name_key(self) -> int:
        first = parse(self.family, self.given).first
        return key(first) if first else 0

    @property
    def ids(self) -> list[str]:
        return [held for held in (*self.known_as, self.orcid, self.researcher_id) if held]

    @property
    def has_id(self) -> bool:
        return bool(self.pin or self.known_as or self.orcid or self.researcher_id)

    @property
    def blocks(self) -> list[int]:
        blocks = list(parse(self.family, self.given).blocks)
        if self.has_id:
            if self.pin:
                blocks.append(key(f"pin {self.pin}"))
            blocks += map(key, self.ids)
        return blocks
