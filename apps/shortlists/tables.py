from dataclasses import dataclass, replace

from django.db.models import Q
from rest_framework.exceptions import NotFound, ValidationError

from apps.corpus.scope import Scope
from apps.recommendations.tables import PAIRS
from apps.runs.parameters import id_setting, setting
from apps.runs.tables import Column, Format, QueryTable, Rows
from apps.shortlists.models import Mark, Shortlist
from apps.shortlists.privacy import Visible

CHOSEN = Q(place__isnull=False)
MARKED_OR_NOTED = ~Q(mark=Mark.NONE) | ~Q(note="")


@dataclass(frozen=True)
class EntryFilters:
    shortlist: int | None = id_setting("Shortlist", "Its id. Required.")
    show: str = setting(
        "chosen",
        "Which pairs",
        "With all, also those that are not chosen but have a mark or a note.",
        choices={"chosen": "Chosen", "all": "All"},
    )


def entries_of(shortlist: Shortlist, show: str = "chosen") -> Rows:
    return Visible(shortlist).entries.filter(CHOSEN | MARKED_OR_NOTED if show == "all" else CHOSEN)


def _rows(scope: Scope, filters: EntryFilters) -> Rows:
    if filters.shortlist is None:
        raise ValidationError({"shortlist": ["Give the id of a shortlist."]})
    shortlist = scope.corpus.shortlists.filter(pk=filters.shortlist).first()
    if shortlist is None:
        raise NotFound("This corpus has no such shortlist.")
    return entries_of(shortlist, filters.show)


def _copied(name: str) -> Column:
    """A column of the recommendations, read from the shortlist's own copy."""
    source = name.replace("_country", "_countries")
    return replace(PAIRS.column(name), source=source)


PERSON = ("id", "source_id", "name", "country", "institution", "career_age")

ENTRIES = QueryTable(
    name="shortlist-pairs",
    description="The pairs of one shortlist, as they were when it was chosen.",
    columns=(
        Column("place", "Place", Format.LABEL, help="From 1. Empty if the pair is not chosen."),
        *(_copied(f"{side}_{part}") for side in "ab" for part in PERSON),
        Column("early_career", "Has an early-career researcher", Format.FLAG),
        *map(_copied, ("probability", "fit", "untapped", "topic")),
        Column("why", "Why", source="shown_why"),
        Column("mark", "Mark", help="none, pinned or dismissed."),
        Column("note", "Note", source="shown_note"),
        Column("corpus", "Corpus", source="shortlist__corpus__name"),
        Column("synthetic", "Its data is invented", Format.FLAG, "shortlist__corpus__synthetic"),
        Column("group", "Group", source="shortlist__group_key"),
        Column("objective", "Objective", source="shortlist__objective"),
        Column("run", "The run that its figures are from", Format.LABEL, "run_number"),
        Column("corpus_version", "That run's version of the corpus", Format.LABEL),
        Column("year", "The last year that the model saw", Format.LABEL),
        Column("about", "Topic", source="shortlist__about"),
    ),
    order=("place", "pk"),
    search=("a_name", "b_name", "a_institution", "b_institution", "note"),
    filters=EntryFilters,
    rows=_rows,
)
