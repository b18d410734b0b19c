"""The part of the data that a page, a request or a command is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import NotFound

from apps.accounts.models import User
from apps.corpus.models import Corpus, Publication
from apps.corpus.models.literature import PublicationQuerySet
from apps.corpus.selection import topic_papers
from apps.corpus.topic import Topic, read_topic
from apps.regions.models import CountryGroup
from apps.science.errors import Refusal
from apps.science.snapshot import EARLIEST_YEAR, LATEST_YEAR


class ScopePart(StrEnum):
    GROUP = "group"
    SINCE = "since"
    UNTIL = "until"
    ABOUT = "about"  # the topic; `topic` is the filter for a field


@dataclass(frozen=True)
class Scope:
    corpus: Corpus
    group: CountryGroup | None = None
    since: int | None = None
    until: int | None = None
    about: Topic | None = None

    @cached_property
    def topic_paper_ids(self) -> list[int]:
        """The topic's papers, whatever the group and the years."""
        assert self.about is not None
        return topic_papers(self.corpus, self.corpus.version, self.about)[0].tolist()

    @property
    def whole(self) -> str:
        """For sentences, all that an analysis could see: "this corpus" or "this topic"."""
        return "this topic" if self.about else "this corpus"

    @property
    def members(self) -> list[str]:
        """The group's country codes; empty for the whole corpus."""
        return self.group.codes if self.group else []

    @property
    def where(self) -> str:
        """For sentences: "in SAARC", "in the African Union", "in this corpus"."""
        return f"in {self.group.in_sentence}" if self.group else f"in {self.whole}"

    @property
    def query(self) -> dict[str, str | int]:
        """The scope as it stands in a URL."""
        group = self.group.key if self.group else None
        about = self.about.text if self.about else None
        parts = {"group": group, "since": self.since, "until": self.until, "about": about}
        return {"corpus": self.corpus.slug} | {name: v for name, v in parts.items() if v}

    @property
    def members_outside_frame(self) -> list[str]:
        """Members whose papers the corpus holds only when written with a covered country."""
        covered = self.corpus.covered_countries
        return [code for code in self.members if covered and code not in covered]

    def publications(self) -> PublicationQuerySet:
        papers = Publication.objects.current().filter(corpus=self.corpus)
        if self.about:
            papers = papers.filter(pk__among=self.topic_paper_ids)
        if self.group:
            papers = papers.filter(countries__overlap=self.members)
        if self.since:
            papers = papers.filter(year__gte=self.since)
        if self.until:
            papers = papers.filter(year__lte=self.until)
        return papers

    def publications_by_kind(self) -> PublicationQuerySet:
        """Those with a country, each with its Kind. With no group, all countries are members."""
        return self.publications().with_kind(self.members or list(self.corpus.papers_by_country))


def whole_and_each_group(corpus: Corpus) -> list[Scope]:
    groups = CountryGroup.objects.prefetch_related("members")
    return [Scope(corpus), *(Scope(corpus, group) for group in groups)]


def year_field(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, min_value=EARLIEST_YEAR, max_value=LATEST_YEAR, help_text=help_text
    )


class ScopeSerializer(serializers.Serializer):
    corpus = serializers.CharField(help_text="The corpus's slug.")
    group = serializers.CharField(required=False, help_text="A country group's key, such as EU27.")
    since = year_field("The first year.")
    until = year_field("The last year.")
    about = serializers.CharField(
        required=False,
        help_text='A topic: words of the title, abstract and keywords, with "phrases", OR, NOT, '
        "brackets and a closing *; or keyword:NAME, or venue:NAME.",
    )

    def validate_about(self, text: str) -> Topic:
        try:
            return read_topic(text)
        except Refusal as refusal:
            raise serializers.ValidationError(str(refusal)) from None

    def validate_group(self, key: str) -> CountryGroup:
        group = CountryGroup.objects.filter(key__iexact=key).first()
        if group is None:
            keys = ", ".join(CountryGroup.objects.order_by("key").values_list("key", flat=True))
            raise serializers.ValidationError(f"There is no group {key!r}. The groups are {keys}.")
        return group

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if values.get("since", EARLIEST_YEAR) > values.get("until", LATEST_YEAR):
            raise serializers.ValidationError({"since": "The first year is after the last."})
        return values


def validated(form: type[serializers.Serializer], values: Mapping[str, Any]) -> dict[str, Any]:
    """The form's values, from a URL, JSON or a command. An empty value is one not given."""
    given = {name: v for name, v in values.items() if v is not None and str(v).strip()}
    serializer = form(data=given)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def refuse_unknown(given: Iterable[str], known: Sequence[Any]) -> None:
    """A mistyped filter would otherwise give a plausible, wrong answer."""
    if unknown := [name for name in given if name not in known]:
        raise serializers.ValidationError(
            {unknown[0]: [f"Unknown name. Choose from {', '.join(known)}."]}
        )


def read_scope(values: Mapping[str, Any], user: User | None) -> Scope:
    """The scope that the values name. `user` is None only for a command, which sees all."""
    parts = validated(ScopeSerializer, values)
    corpora = Corpus.objects.open_to(user) if user else Corpus.objects.all()
    corpus = corpora.filter(slug=parts.pop("corpus")).first()
    if corpus is None:
        raise NotFound("There is no such corpus, or you are not one of its members.")
    return Scope(corpus, **parts)
