from dataclasses import replace

from apps.recommendations.filters import PairFilters, narrow_pairs
from apps.recommendations.models import Learner, Pair
from apps.recommendations.rollups import by_country, by_institution
from apps.runs.tables import Column, Format, ResultTable

CAREER_AGE = "Years since the first paper in this corpus. Unknown for those in its first three."


def _person(side: str, label: str) -> tuple[Column, ...]:
    return (
        Column(f"{side}_id", label, Format.LABEL),
        Column(f"{side}_source_id", "Id in the imported data", source=f"{side}__source_id"),
        Column(f"{side}_name", label, source=f"{side}__name"),
        Column(f"{side}_country", "Country", Format.COUNTRIES, f"{side}_countries"),
        Column(f"{side}_institution", "Institution", source=f"{side}_institution__name"),
    )


def _standing(side: str) -> tuple[Column, ...]:
    return (
        Column(f"{side}_institution_id", "Institution", Format.LABEL),
        Column(f"{side}_career_age", "Career age", Format.COUNT, help=CAREER_AGE),
    )


PAIRS = ResultTable(
    name="pairs",
    description="People who have not written together, the most probable pair first. With a "
    "group: both in it, with no country in common.",
    model=Pair,
    columns=(
        *_person("a", "Researcher"),
        *_person("b", "Partner"),
        Column(
            "probability",
            "Chance",
            Format.PROBABILITY,
            help="Of a first joint paper in this corpus within three years, unaided. From the "
            "published model it is a score.",
        ),
        Column("shared_coauthors", "Shared co-authors", Format.COUNT),
        Column("go_between", "Closest shared co-author", source="go_between__name"),
        Column("same_institution", "Same institution", Format.FLAG),
        Column("citations", "Citations between them", Format.COUNT),
        Column("keywords", "Shared keywords", Format.TEXTS),
        Column("title_words", "Shared title words", Format.TEXTS, help="Where no keyword is."),
        Column("citations_from_a", "Of those, by the first", Format.COUNT),
        Column("fit", "Fit", Format.NUMBER, help="How alike their work is, from 0 to 1."),
        Column(
            "untapped",
            "Untapped",
            Format.NUMBER,
            help="Fit times the chance that they will not meet unaided. A judgement.",
        ),
        Column("topic", "Shared field"),
        *_standing("a"),
        *_standing("b"),
    ),
    presorted="-probability",
    search=("a_name", "b_name", "a_institution", "b_institution"),
    filters=PairFilters,
    narrow=narrow_pairs,
)

UNTAPPED = replace(
    PAIRS,
    name="untapped",
    description="Active people with no shared co-author, by how well their work fits times the "
    "chance that they will not meet unaided. A judgement, which no backtest can check. The "
    "published model has none.",
    order=("-untapped", "row"),
    presorted="",
    narrow=lambda rows, *asked: narrow_pairs(rows, *asked).filter(untapped__isnull=False),
)

_TOTALS = (
    Column("pairs", "Listed pairs", Format.COUNT),
    Column("expected", "Expected to form", Format.NUMBER, help="The sum of their chances."),
    Column("untapped_pairs", "Untapped pairs", Format.COUNT),
    Column("untapped", "Untapped, summed", Format.NUMBER, "untapped_sum"),
    Column("topic", "Leading field", source="leading_topic", help="Shared by most listed pairs."),
)

INSTITUTIONS = ResultTable(
    name="institutions",
    description="The listed pairs, added up by their two main institutions.",
    model=Pair,
    columns=(
        Column("a_id", "Institution", Format.LABEL, "first_id"),
        Column("a_name", "Institution", source="first_name"),
        Column("a_country", "Country", Format.COUNTRY, "first_country"),
        Column("b_id", "Partner", Format.LABEL, "second_id"),
        Column("b_name", "Partner", source="second_name"),
        Column("b_country", "Country", Format.COUNTRY, "second_country"),
        *_TOTALS,
    ),
    order=("-expected", "first_id", "second_id"),
    search=("a_name", "b_name"),
    filters=PairFilters,
    narrow=by_institution,
)

COUNTRIES = ResultTable(
    name="countries",
    description="The listed pairs, added up by their countries. A person in two counts for both.",
    model=Pair,
    columns=(
        Column("a_country", "Country", Format.COUNTRY, "first_country"),
        Column("b_country", "Partner", Format.COUNTRY, "second_country"),
        *_TOTALS,
    ),
    order=("-expected", "first_country", "second_country"),
    filters=PairFilters,
    narrow=by_country,
)

LEARNERS = ResultTable(
    name="learners",
    description="With model=published: how each learner did on hidden links, under each protocol.",
    model=Learner,
    columns=(
        Column("protocol", "Protocol"),
        Column("learner", "Learner"),
        *(
            Column(name, name.replace("_", " ").capitalize(), Format.NUMBER)
            for name in ("accuracy", "precision", "recall", "f1", "auc", "best_threshold")
        ),
        *(
            Column(name, name.replace("_", " ").capitalize(), Format.COUNT)
            for name in ("true_positives", "false_positives", "false_negatives", "true_negatives")
        ),
    ),
)
