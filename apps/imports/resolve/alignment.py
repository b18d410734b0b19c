"""Finding the same people in two versions of one paper's byline."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from apps.imports.readers.matching import given_names_agree
from apps.imports.readers.names import PARTICLES, folded_words
from apps.imports.records import Mention

Labels = Callable[[int, Mention], Iterable[Hashable]]


def _words(mention: Mention) -> list[str]:
    return sorted(folded_words(f"{mention.given} {mention.family}"))


def _surnames(mention: Mention) -> set[str]:
    return set(folded_words(mention.family)) - PARTICLES or set(folded_words(mention.family))


def givens_agree(a: Mention, b: Mention) -> bool:
    return not (a.given and b.given) or given_names_agree(
        folded_words(a.given), folded_words(b.given)
    )


def _swapped_or_agree(a: Mention, b: Mention) -> bool:
    return givens_agree(a, b) or _surnames(a).isdisjoint(_surnames(b))


# What two mentions must share, surest first, and what else must hold of them.
_RULES: list[tuple[Labels, Callable[[Mention, Mention], bool]]] = [
    (lambda _, m: filter(None, (*m.known_as, m.orcid)), lambda a, b: True),
    (lambda place, m: [(place, *_words(m))], lambda a, b: True),
    (lambda _, m: [tuple(_words(m))], lambda a, b: True),
    (lambda _, m: _surnames(m), givens_agree),
    # Names that sources split differently, or that only their place tells apart.
    (lambda place, m: [(place, word) for word in _words(m) if len(word) > 1], _swapped_or_agree),
]


def align(byline: Sequence[Mention], others: Mapping[int, Mention]) -> dict[int, int]:
    """For each place in the byline, the same person's place among the others, if they have one.

    Places count from 0. Where a rule fits two people it settles nothing, and the next one tries.
    """
    pairs: dict[int, int] = {}
    waiting = dict(others)
    for labels, fits in _RULES:
        seats = defaultdict(list)
        for seat, mention in enumerate(byline):
            for label in labels(seat, mention) if seat not in pairs else ():
                seats[label].append(seat)
        claims = defaultdict(list)
        for place, other in waiting.items():
            sharing = {seat for label in labels(place, other) for seat in seats.get(label, ())}
            fitting = [seat for seat in sharing if fits(byline[seat], other)]
            if len(fitting) == 1:
                claims[fitting[0]].append(place)
        for seat, (place, *rivals) in claims.items():
            if not rivals:
                pairs[seat] = place
                del waiting[place]
        if not waiting:
            break
    return pairs
