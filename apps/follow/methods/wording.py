"""A query in words. Participles keep a phrase right for one member and for many."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from apps.follow.methods.queries import Combined, Named, Part, Step, Top, Within

PHRASES = {
    "fin": "citing",
    "fout": "cited by",
    "fr": "both citing and cited by",
    "coauthors": "writing with",
    "authors": "named on",
    "papers": "by",
}


@dataclass(frozen=True)
class Wording:
    """For one sentence. A name that stands alone in it is given once."""

    names: Mapping[Part, str]  # of each Named, and where each Within is, as in "in Nepal"
    measures: Mapping[str, str]
    _mentioned: list[Named] = field(default_factory=list)

    def count(self, part: Part, size: int) -> str:
        """Such as "12 papers citing “Silt”"."""
        noun = part.kind if size == 1 else part.kind.plural
        return f"{f'{size:,}' if size else 'no'} {noun} {self._condition(part)}"

    def of(self, part: Part) -> str:
        """Such as "the papers citing “Silt”"."""
        if isinstance(part, Named):
            is_known = {*self._mentioned} == {part}
            self._mentioned.append(part)
            return f"that {part.kind}" if is_known else self.names[part]
        if isinstance(part, Top):
            noun = part.kind if part.count == 1 else f"{part.count:,} {part.kind.plural}"
            return f"the top {noun} by {self.measures[part.measure]} among {self.of(part.of)}"
        if isinstance(part, Combined) and _is_list_of_names(part):
            return f"{self.of(part.left)} or {self.of(part.right)}"
        return f"the {part.kind.plural} {self._condition(part)}"

    def _condition(self, part: Part) -> str:
        if isinstance(part, Within):
            return self.names[part]
        if isinstance(part, Step):
            return f"{PHRASES[part.name]} {self._inner(part.of)}"
        if not isinstance(part, Combined) or _is_list_of_names(part):
            return f"among {self.of(part)}"
        if part.sign == "&" and isinstance(part.right, Within):
            return f"{self._condition(part.right)} {self._side(part.left, part)}"
        if part.sign == "-" and _is_list_of_names(part.right):
            return f"{self._side(part.left, part)}, other than {self.of(part.right)}"
        joint = {"&": "and also", "|": "or else", "-": "but not"}[part.sign]
        return f"{self._side(part.left, part)}, {joint} {self._side(part.right, part)}"

    def _side(self, part: Part, whole: Combined) -> str:
        """Brackets, where a reader going from left to right would group it otherwise."""
        is_apart = isinstance(part, Top) or (isinstance(part, Combined) and part is whole.right)
        return f"({self._condition(part)})" if is_apart else self._condition(part)

    def _inner(self, part: Part) -> str:
        is_apart = isinstance(part, Combined) and not _is_list_of_names(part)
        return f"({self.of(part)})" if is_apart else self.of(part)


def _is_list_of_names(part: Part) -> bool:
    if isinstance(part, Combined):
        return part.sign == "|" and all(map(_is_list_of_names, part.inputs))
    return isinstance(part, Named)
