"""What the pages say about the pairs."""

from dataclasses import dataclass, replace

from apps.corpus.models import Author, Institution
from apps.corpus.scope import Scope
from apps.recommendations.filters import STAGES, PairFilters, ties_in_words
from apps.recommendations.methods.cohort import ACTIVE_YEARS, FEWEST_PAPERS
from apps.science.people import is_early_career
from apps.topics.methods.words import key_of
from apps.ui.listing import Row
from apps.ui.pages import Results, find
from apps.ui.words import about, counted, country_in_sentence, country_names, listed, place


@dataclass(frozen=True)
class Measure:
    """What a list is ordered by, and how that reads."""

    column: str
    table: str
    superlative: str
    title: str
    caption: str

    def text(self, pair: Row) -> str:
        return about(pair["probability"]) if self is PROBABLE else f"{pair[self.column]:.3f}"


PROBABLE = Measure(
    "probability",
    "pairs",
    "likeliest",
    "Chance of a first joint paper within three years",
    "The chance that a pair forms unaided, which is not a measure of its worth.",
)
UNTAPPED = Measure(
    "untapped",
    "untapped",
    "best untapped",
    "Fit of their work, times the chance that they will not meet unaided",
    "From 0 to 1. Compare pairs within this corpus only.",
)
SCORE = Measure(
    "probability",
    "pairs",
    "highest-scoring",
    "The published model's score",
    "It orders pairs, and is not a probability.",
)


def measure_of(results: Results, *, untapped: bool) -> Measure:
    return SCORE if results.parameters.is_published else UNTAPPED if untapped else PROBABLE


def kind_of_pair(scope: Scope, filters: PairFilters) -> str:
    """What follows "partnership" in a sentence."""
    ties = filters.ties_in(scope)
    parts = [ties_in_words(scope, ties)]
    if filters.author:
        parts = [*parts * (ties != "all"), f"for {find(Author, scope, filters.author)}"]
    ids = (filters.institution, filters.partner_institution)
    places = [str(find(Institution, scope, pk)) for pk in ids if pk]
    places += [country_in_sentence(code) for code in (filters.country, filters.partner) if code]
    if places:
        parts.append(f"involving {listed(dict.fromkeys(places))}")
    narrowed = [filters.topic, filters.stage and STAGES[filters.stage].lower()]
    if any(narrowed):
        parts.append(f"({'; '.join(filter(None, narrowed))})")
    return " ".join(parts)


def best_pair(scope: Scope, filters: PairFilters, measure: Measure, pairs: list[Row]) -> str:
    kind = kind_of_pair(scope, filters)
    if not pairs:
        return f"There is no partnership to list {kind}."
    names = [_placed(pairs[0], side) for side in "ab" if pairs[0][f"{side}_id"] != filters.author]
    who = f"joins {listed(names)}" if len(names) == 2 else f"is with {names[0]}"
    odds = f", with a chance of {measure.text(pairs[0])}" * (measure is PROBABLE)
    new = "" if measure is UNTAPPED else "new "
    return f"The {measure.superlative} {new}partnership {kind} {who}{odds}."


def _placed(pair: Row, side: str) -> str:
    name, codes = pair[f"{side}_name"], pair[f"{side}_country"]
    return f"{name} ({country_names(codes)})" if codes else name


def standing(scope: Scope, pair: Row, side: str) -> str:
    early = f"new to {scope.whole}" * is_early_career(pair[f"{side}_career_age"])
    where = place(pair[f"{side}_institution"], pair[f"{side}_country"])
    return " · ".join(filter(None, [where, early]))


def why(pair: Row) -> str:
    return " ".join(filter(None, [ties_between(pair), shared_topics(pair)]))


def ties_between(pair: Row) -> str:
    reasons = ["No shared co-author."]
    if pair["go_between"]:
        others = pair["shared_coauthors"] - 1
        also = f" and {counted(others, 'other')}" if others else ""
        reasons = [f"Both have written with {pair['go_between']}{also}."]
    if pair["same_institution"]:
        reasons.append("They share an institution.")
    return " ".join(filter(None, [*reasons, _citing(pair)]))


def _citing(pair: Row) -> str:
    total, from_a = pair["citations"], pair["citations_from_a"]
    if not total:
        return ""
    if from_a is None:  # a result from before the direction was stored
        return f"{counted(total, 'citation')} between them."
    if 0 < from_a < total:
        return f"They have cited each other {times(total)}."
    citing, cited = "ab" if from_a else "ba"
    return f"{pair[f'{citing}_name']} has cited {pair[f'{cited}_name']} {times(total)}."


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def shared_topics(pair: Row) -> str:
    """Never the field, which is too broad to be a reason."""
    spellings = {key_of(word): word for word in reversed(pair["keywords"] or pair["title_words"])}
    label = "Shared keywords" if pair["keywords"] else "In the titles of both"
    return f"{label}: {', '.join(reversed(spellings.values()))}." * bool(spellings)


def why_none(results: Results, filters: PairFilters, measure: Measure) -> str:
    """The cause of an empty list, where there is a plain one."""
    scope, people = results.scope, results.summary.get("people_by_country")
    eligible = "two or more papers, one of them in the last five years"
    needs_countries = scope.group or filters.country or filters.ties_in(scope) != "all"
    if needs_countries and people is not None and not any(people.values()):
        return (
            "No active researcher here has a known country. The exports need authors' addresses "
            "(C1 in Web of Science, “Authors with affiliations” in Scopus)."
        )
    if filters.author:
        return f"Pairs are listed for people with {eligible}, and with these filters none is left."
    asked = [code for code in (filters.country, filters.partner) if code] or scope.members
    if absent := [code for code in asked if people is not None and not people.get(code)]:
        places = listed(map(country_in_sentence, absent))
        return f"This corpus has nobody in {places} with {eligible}."
    if measure is UNTAPPED:
        return "An untapped pair needs keywords, title words or references in common."
    return "Try fewer filters."


def best_partner(results: Results, person: Author, own_ids: list[int], pairs: list[Row]) -> str:
    """`own_ids` holds the ids that the person had before any merge, as a stale result may."""
    if not pairs:
        return f"No partner is recommended for {person}: {_why_no_partner(results, person)}."
    listed_as = pairs[0]["a_id" if pairs[0]["a_id"] in own_ids else "b_id"]
    return best_pair(results.scope, PairFilters(author=listed_as), PROBABLE, pairs)


def _why_no_partner(results: Results, person: Author) -> str:
    scope, year = results.scope, results.summary["year"]
    own = person.authorships.values("publication")
    papers = replace(scope, since=None, until=year).publications().filter(pk__in=own)
    years = list(papers.values_list("year", flat=True))
    if len(years) < FEWEST_PAPERS:
        held = "one" if years else "none"
        return f"that takes two papers in {scope.whole} up to {year}, and they have {held}"
    if year - max(years) >= ACTIVE_YEARS:
        return f"that takes a paper in the five years to {year}, and their last was in {max(years)}"
    return "the model listed nobody new for them when it was last run"


def best_place(institution: Institution, totals: list[Row]) -> str:
    """From the first rows of its pairs of institutions, of which one may be itself twice."""
    for row in totals:
        if row["a_id"] != row["b_id"]:
            other = row["b_name" if row["a_id"] == institution.pk else "a_name"]
            return (
                f"The most new pairs between {institution} and elsewhere are expected with {other}."
            )
    return f"No listed pair joins someone at {institution} with another institution."
