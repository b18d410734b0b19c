"""A shortlist as it may be shown. Its copies stay whole, since a withholding can be undone."""

import re
from functools import cached_property
from typing import Any

from django.db.models import Case, Exists, F, Func, OuterRef, QuerySet, TextField, Value, When
from django.db.models.functions import Replace

from apps.corpus.models import Author
from apps.imports.resolve.authors import WITHHELD_NAME
from apps.shortlists.models import Shortlist


def _is_withheld(role: str) -> Exists:
    """Withholding marks a person's earlier ids too, so the copied id is enough."""
    return Exists(Author.objects.filter(pk=OuterRef(role), withheld=True))


class Visible:
    def __init__(self, shortlist: Shortlist) -> None:
        self.shortlist = shortlist

    @property
    def entries(self) -> QuerySet[Any]:
        """Without the pairs of withheld people. Read `shown_why` and `shown_note`."""
        note: Any = F("note")
        if self._names:
            note = Func(
                note, *map(Value, (self._names, WITHHELD_NAME, "gi")), function="regexp_replace"
            )
        nameless = Replace("why", F("go_between_name"), Value(WITHHELD_NAME))
        return self.shortlist.entries.filter(~_is_withheld("a"), ~_is_withheld("b")).annotate(
            shown_why=Case(
                When(_is_withheld("go_between"), nameless), default="why", output_field=TextField()
            ),
            shown_note=Case(default=note, output_field=TextField()),
        )

    @property
    def name(self) -> str:
        name = self.shortlist.name
        return re.sub(self._names, WITHHELD_NAME, name, flags=re.I) if self._names else name

    @property
    def pairs_withheld(self) -> int:
        return self.shortlist.grants - self.entries.exclude(place=None).count()

    @property
    def filters(self) -> dict[str, Any]:
        return {} if self._is_about_withheld else self.shortlist.filters

    @property
    def filters_in_words(self) -> str:
        if self._is_about_withheld:
            return f"for one researcher {WITHHELD_NAME}"
        return self.shortlist.filters_in_words

    @cached_property
    def _is_about_withheld(self) -> bool:
        person = self.shortlist.filters.get("author")
        return bool(person) and Author.objects.filter(pk=person, withheld=True).exists()

    @cached_property
    def _names(self) -> str:
        """A pattern, for Python and PostgreSQL, of withheld names as an analyst may type them."""
        held = self.shortlist.names_held
        withheld = Author.objects.filter(pk__any=[pk for pk, _ in held], withheld=True)
        ids = set(withheld.values_list("pk", flat=True))
        names = " ".join({name for pk, name in held if pk in ids} - {WITHHELD_NAME})
        words = {word for word in re.split(r"[\s.,-]+", names) if word[1:] and not word.islower()}
        if not words:
            return ""
        anyone = "|".join(map(_whole_word, sorted(words, key=lambda word: (-len(word), word))))
        return f"(?:{anyone})(?:[ ,-]+(?:{anyone}))*"


def _whole_word(word: str) -> str:
    """Scripts without capitals may have no spaces, or marks that do not count as letters."""
    is_cased = word.lower() != word.upper()
    return rf"(?<!\w){re.escape(word)}(?!\w)" if is_cased else re.escape(word)
