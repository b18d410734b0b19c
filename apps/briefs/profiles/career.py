"""Who a person is according to their bylines: as of the scope's last year, like the rankings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from apps.corpus.models import Author, Authorship, Institution
from apps.corpus.relations import credited
from apps.corpus.scope import Scope


@dataclass(frozen=True)
class Career:
    scope: Scope
    person: Author

    @cached_property
    def _seats(self) -> list[Any]:
        seats = Authorship.objects.filter(author=self.person, publication__in=credited(self.scope))
        in_order = seats.order_by("publication__year", "publication__content_key", "position")
        return list(in_order.values("name", "countries", "institution_ids", "publication__year"))

    def _latest(self, field: str) -> list[Any]:
        """The field's values in the latest year that has any."""
        known = [(s["publication__year"] or 0, s[field]) for s in self._seats if s[field]]
        latest = max((year for year, _ in known), default=0)
        return [value for year, value in known if year == latest]

    @cached_property
    def years(self) -> list[int]:
        return sorted({seat["publication__year"] for seat in self._seats} - {None})

    @cached_property
    def countries(self) -> set[str]:
        return set().union(*self._latest("countries"))

    @property
    def former_countries(self) -> set[str]:
        return set().union(*(seat["countries"] for seat in self._seats)) - self.countries

    @cached_property
    def institution(self) -> Institution | None:
        """The one most often listed first."""
        listed = Counter(ids[0] for ids in self._latest("institution_ids"))
        return Institution.objects.get(pk=listed.most_common(1)[0][0]) if listed else None

    @property
    def other_names(self) -> list[str]:
        names = Counter(seat["name"] for seat in self._seats if seat["name"] != self.person.name)
        return [name for name, _ in names.most_common()]
