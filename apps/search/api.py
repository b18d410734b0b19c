from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.authentication import user_of
from apps.corpus.models import Findable
from apps.corpus.scope import read_scope, refuse_unknown, validated
from apps.search.results import LONGEST_SEARCH, MOST_RESULTS, TOPICS, Hit, search

KINDS = {kind.value: [kind] for kind in Findable} | {"topic": [*TOPICS]}


class SearchSerializer(serializers.Serializer):
    corpus = serializers.CharField(help_text="The corpus's slug.")
    q = serializers.CharField(
        default="",
        max_length=LONGEST_SEARCH,
        help_text="A name, words of a title, an ORCID, a DOI or an id in the imported data.",
    )
    kind = serializers.ChoiceField(
        list(KINDS),
        required=False,
        help_text="Without it, every kind. A topic is a keyword or a venue.",
        error_messages={"invalid_choice": f"Choose from {', '.join(KINDS)}."},
    )
    limit = serializers.IntegerField(
        default=10, min_value=1, max_value=MOST_RESULTS, help_text="The most of each kind."
    )


class HitSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(Findable.values)}.")
    id = serializers.IntegerField(allow_null=True, help_text="A keyword has none.")
    name = serializers.CharField()
    note = serializers.CharField(help_text="What tells it from its namesakes.")
    about = serializers.CharField(
        allow_null=True, help_text="Of a keyword or a venue: the topic that selects its papers."
    )
    page = serializers.SerializerMethodField(help_text="The address of its page.")

    def get_page(self, hit: Hit) -> str:
        return str(self.context["request"].build_absolute_uri(hit.url))


class SearchResultsSerializer(serializers.Serializer):
    results = HitSerializer(many=True)


class SearchEndpoint(APIView):
    @extend_schema(
        operation_id="search",
        tags=["contents"],
        parameters=[SearchSerializer],
        responses=SearchResultsSerializer,
    )
    def get(self, request: Request) -> Response:
        """People, papers, institutions, keywords and venues, whatever the accents and typos."""
        given = request.query_params.dict()
        refuse_unknown(given, list(SearchSerializer().fields))
        values = validated(SearchSerializer, given)
        scope = read_scope(given, user_of(request))
        hits = search(
            scope, values["q"], KINDS.get(values.get("kind", ""), Findable), values["limit"]
        )
        results = SearchResultsSerializer({"results": hits}, context={"request": request})
        return Response(results.data)
