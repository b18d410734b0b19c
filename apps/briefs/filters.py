"""What narrows a scope to the papers behind a number."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import BooleanField, Q
from django.db.models.expressions import RawSQL
from django.db.models.lookups import GreaterThan
from rest_framework.exceptions import ValidationError

from apps.corpus import relations
from apps.corpus.models import Author, Authorship, Citation, Institution, Kind, Publication
from apps.corpus.models.literature import members_on_paper
from apps.corpus.scope import Scope
from apps.runs.parameters import country_setting, id_setting, setting
from apps.runs.tables import Rows
from apps.science.snapshot import EARLIEST_YEAR, LATEST_YEAR
from apps.topics.selectors import stored_fields
from apps.ui.pages import find

JOINT = "joint"
KINDS = dict(Kind.choices) | {JOINT: "Two or more members"}


@dataclass(frozen=True)
class PaperFilters:
    author: int | None = id_setting("Author", "A person's papers, whatever the group.")
    coauthor: int | None = id_setting("Co-author", "Papers that this person is also on.")
    or_author: int | None = id_setting("Or author", "With `author`: the papers of either.")
    cites: int | None = id_setting("Cites", "Papers that cite this one, whatever the group.")
    cites_author: int | None = id_setting(
        "Cites author", "Papers that cite one of this person's, whatever the group."
    )
    topic: str | None = setting(None, "Field", "A label from the fields of the `topics` analysis.")
    keyword: str | None = setting(
        None, "Keyword", "A whole author or generated keyword, in any case."
    )
    country: str | None = country_setting("With an address in this country")
    partner: str | None = country_setting("And with one in this country")
    kind: str | None = setting(None, "Kind", "What the paper is to the group.", choices=KINDS)
    retracted: bool | None = setting(None, "Retracted", "Only those that are, or are not.")
    year: int | None = setting(None, "Year", min_value=EARLIEST_YEAR, max_value=LATEST_YEAR)
    venue: int | None = id_setting("Venue", "")
    joins: bool | None = setting(
        None,
        "Joins members",
        "With addresses in two or more members of the group, or countries if there is no group. "
        "Unlike `kind`, it heeds the group beside `author` or `institution`.",
    )
    small_team: bool | None = setting(None, "Small team", "With at most 25 authors.")
    follows: int | None = id_setting(
        "Follows",
        "As `cites_author`, without self-citations and papers of over 25 authors at either end.",
    )
    also_cites: int | None = id_setting("Also cites", "With `cites`: papers that cite both.")
    cited_by: int | None = id_setting("Cited by", "This paper's references, whatever the group.")
    institution: int | None = id_setting("Institution", "With this address, whatever the group.")
    partner_institution: int | None = id_setting("Partner institution", "And with this one.")
    author_at: int | None = id_setting(
        "Author at", "With `author`: papers on which that person gives this institution."
    )
    cites_institution: int | None = id_setting(
        "Cites institution", "Papers without this address that cite one with it."
    )
    cited_by_institution: int | None = id_setting(
        "Cited by institution", "Papers without this address that one with it cites."
    )

    def __post_init__(self) -> None:
        if self.author_at and not self.author:
            raise ValidationError({"author_at": ["Give `author` too."]})

    @property
    def ignore_group(self) -> bool:
        """The record of a person, a place or a paper does not stop at the group's edge."""
        subjects = (self.author, self.cites_author, self.follows, self.institution)
        return any((*subjects, self.cites, self.cited_by))


def chosen_papers(scope: Scope, filters: PaperFilters) -> Rows:
    whole = replace(scope, group=None, about=None) if filters.ignore_group else scope
    papers: Rows = whole.publications()
    if filters.kind:
        kinds = [Kind.INTRA, Kind.MIXED] if filters.kind == JOINT else [filters.kind]
        papers = whole.publications_by_kind().filter(**{"kind__in": kinds})
    if filters.ignore_group:
        papers = relations.of_topic(papers, scope)
    for ids in (*_by_people(filters), *_by_citations(scope, filters)):
        papers = papers.filter(pk__in=ids)
    if filters.cites or filters.also_cites:
        papers = papers.filter(retracted=False)
    if filters.topic:
        papers = papers.filter(pk__in=stored_fields(scope, filters.topic).papers_in(filters.topic))
    if filters.keyword:
        papers = papers.filter(_has_keyword(filters.keyword))
    if countries := [code for code in (filters.country, filters.partner) if code]:
        papers = papers.filter(countries__contains=countries)
    if places := [pk for pk in (filters.institution, filters.partner_institution) if pk]:
        papers = papers.filter(institution_ids__contains=places)
    for wanted, condition in (
        (filters.joins, joins_members(scope)),
        (filters.small_team, relations.has_small_team()),
    ):
        if wanted is not None:
            papers = papers.filter(condition if wanted else ~condition)
    plain = {name: getattr(filters, name) for name in ("retracted", "year", "venue")}
    return papers.filter(**{name: value for name, value in plain.items() if value is not None})


def joins_members(scope: Scope) -> Q:
    if not scope.group:
        return Q(countries__len__gt=1)
    return Q(GreaterThan(members_on_paper(scope.members), 1))


def citations_of_person(scope: Scope, filters: PaperFilters) -> Rows | None:
    """The citations that `follows` or `cites_author` asks about."""
    if filters.follows:
        return relations.following(_citations_to(scope, filters.follows))
    return _citations_to(scope, filters.cites_author) if filters.cites_author else None


def _citations_to(scope: Scope, pk: int) -> Rows:
    return relations.citations_to(scope, relations.credited(scope).filter(pk__in=_papers_of(pk)))


def _by_people(filters: PaperFilters) -> Iterator[Rows]:
    if filters.author or filters.or_author:
        seats = _papers_of(filters.author, filters.or_author)
        place = filters.author_at
        yield seats.filter(institution_ids__contains=[place]) if place else seats
    if filters.coauthor:
        yield _papers_of(filters.coauthor)


def _by_citations(scope: Scope, filters: PaperFilters) -> Iterator[Rows]:
    today = Publication.objects.successor_of
    for pk in filter(None, (filters.cites, filters.also_cites)):
        yield Citation.objects.filter(cited=today(pk)).values("citing")
    if filters.cited_by:
        yield Citation.objects.filter(citing=today(filters.cited_by)).values("cited")
    if filters.cites_author:
        yield _citations_to(scope, filters.cites_author).values("citing")
    if filters.follows:
        yield relations.following(_citations_to(scope, filters.follows)).values("citing")
    for place, related in (
        (filters.cites_institution, relations.citing_institution),
        (filters.cited_by_institution, relations.cited_by_institution),
    ):
        if place:
            yield related(scope, find(Institution, scope, place)).values("pk")


def _papers_of(*people: int | None) -> Rows:
    current = [Author.objects.successor_of(pk) for pk in people if pk]
    return Authorship.objects.filter(author__in=filter(None, current)).values("publication")


def _has_keyword(keyword: str) -> RawSQL:
    """Searches a paper's keywords as lines of one text, which is quicker than one by one."""
    # Python and PostgreSQL lower a final sigma and a dotted capital I differently.
    lines = r"replace(replace(lower(E'\n' || {} || E'\n'), E'\u03C2', E'\u03C3'), E'\u0307', '')"
    listed = lines.format(r"array_to_string(keywords || generated_keywords, E'\n')")
    return RawSQL(f"strpos({listed}, {lines.format('%s')}) > 0", [keyword], BooleanField())
