from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase, HttpResponseRedirect
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from apps.accounts.authentication import user_of
from apps.corpus.models import Author, Authorship, Corpus, Publication, Role
from apps.corpus.scope import refuse_unknown
from apps.corpus.services import create_corpus
from apps.regions.api import country_codes_field


class CorpusSerializer(serializers.ModelSerializer):
    complete_through = serializers.IntegerField(read_only=True, allow_null=True)
    export_date = serializers.DateField(read_only=True, allow_null=True)
    totals = serializers.DictField(read_only=True)
    frame_countries = country_codes_field(required=False)

    class Meta:
        model = Corpus
        fields = (
            *(
                "slug",
                "name",
                "source",
                "databases",
                "query",
                "exported_on",
                "export_date",
                "frame",
            ),
            *("frame_countries", "last_complete_year", "complete_through", "synthetic"),
            *("first_year", "last_year", "version", "totals", "created_at"),
        )

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if self.partial:  # a PATCH of a derived field would otherwise seem to work
            refuse_unknown(
                self.initial_data, [n for n, f in self.fields.items() if not f.read_only]
            )
        if "name" in values:
            Corpus(pk=getattr(self.instance, "pk", None), name=values["name"]).clean()
        return values

    def create(self, values: dict[str, Any]) -> Corpus:
        countries = values.pop("frame_countries", [])
        corpus = create_corpus(Corpus(**values), by=user_of(self.context["request"]))
        corpus.frame_countries.set(countries)
        return corpus


class CorpusViewSet(
    mixins.CreateModelMixin, mixins.UpdateModelMixin, viewsets.ReadOnlyModelViewSet
):
    """The corpora that you are a member of. Staff create them, and their managers describe them."""

    queryset = Corpus.objects.none()
    serializer_class = CorpusSerializer
    lookup_field = "slug"
    lookup_value_regex = r"[\w-]+"

    def get_queryset(self) -> QuerySet[Corpus]:
        return Corpus.objects.open_to(user_of(self.request)).prefetch_related("frame_countries")

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if self.action == "create" and not user_of(request).is_staff:
            raise PermissionDenied("Only staff can create a corpus.")

    def check_object_permissions(self, request: Request, corpus: Corpus) -> None:
        if request.method not in SAFE_METHODS:
            corpus.require(user_of(request), Role.MANAGER)


class AuthorshipSerializer(serializers.ModelSerializer):
    class Meta:
        model = Authorship
        fields = ("position", "author_id", "name", "countries", "institution_ids", "corresponding")


class PublicationSerializer(serializers.ModelSerializer):
    corpus: Any = serializers.SlugRelatedField("slug", read_only=True)
    venue: Any = serializers.StringRelatedField()
    citations = serializers.IntegerField(source="citation_count")
    authorships = AuthorshipSerializer(many=True, source="byline")

    class Meta:
        model = Publication
        fields = (
            *(
                "id",
                "corpus",
                "source_id",
                "source_ids",
                "doi",
                "title",
                "year",
                "venue",
                "volume",
                "issue",
            ),
            *("page", "types", "language", "abstract", "keywords", "generated_keywords"),
            *("countries", "retracted", "citations", "times_cited", "times_cited_by_source"),
            *("authorships", "reference_count"),
        )


class AuthorSerializer(serializers.ModelSerializer):
    corpus: Any = serializers.SlugRelatedField("slug", read_only=True)
    institution: Any = serializers.StringRelatedField()
    papers = serializers.IntegerField(source="paper_count")

    class Meta:
        model = Author
        fields = (
            *("id", "corpus", "source_id", "orcid", "name", "countries", "institution"),
            *("papers", "first_year", "last_year"),
        )


@extend_schema(tags=["contents"])
class ClusterViewSet(viewsets.GenericViewSet):
    lookup_value_regex = "[0-9]{1,18}"

    def retrieve(self, request: Request, pk: str) -> HttpResponseBase:
        """An id that was merged into another redirects to it."""
        visible = Corpus.objects.open_to(user_of(request))
        rows: Any = self.get_queryset()
        found = rows.filter(corpus__in=visible).successor_of(int(pk))
        if found is None:
            raise NotFound
        if found.pk != int(pk):
            return HttpResponseRedirect(reverse(f"api:{self.basename}-detail", [found.pk]))
        return Response(self.get_serializer(found).data)


class PublicationViewSet(ClusterViewSet):
    queryset = Publication.objects.all()
    serializer_class = PublicationSerializer


class AuthorViewSet(ClusterViewSet):
    queryset = Author.objects.all()
    serializer_class = AuthorSerializer
