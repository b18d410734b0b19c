"""Follow queries over REST. The answer comes at once, and nothing is stored."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.authentication import user_of
from apps.corpus.scope import ScopeSerializer, read_scope, validated
from apps.follow.answers import Answer, FollowSettings
from apps.follow.methods.errors import QueryError
from apps.follow.methods.queries import Kind
from apps.follow.tables import EDGES, PAPERS, PEOPLE, SIZE, table_of
from apps.runs.parameters import read_settings, serializer_for
from apps.ui.api import DownloadSerializer, Forms, download, refuse_unknown_values, row_schema
from apps.ui.conventions import Pagination
from apps.ui.listing import ListingSerializer, arrange, named

TABLES = (PAPERS, PEOPLE, EDGES, SIZE)


class PagingSerializer(serializers.Serializer):
    page = serializers.IntegerField(required=False)
    page_size = serializers.IntegerField(required=False, max_value=Pagination.max_page_size)


@extend_schema_field(
    PolymorphicProxySerializer(
        component_name="FollowRow",
        serializers=[row_schema(f"follow-{table.name}", table) for table in TABLES],
        resource_type_field_name=None,
        many=True,
    )
)
class RowsField(serializers.ListField):
    pass


class FollowAnswerSerializer(serializers.Serializer):
    query = serializers.CharField(help_text="As it was understood, with every bracket.")
    sentence = serializers.CharField(help_text="The answer in words.")
    notes = serializers.ListField(child=serializers.CharField())
    kind = serializers.CharField(help_text=f"Of the set's members: {' or '.join(Kind)}.")
    size = serializers.IntegerField(help_text="How many members the set has.")
    table = serializers.ChoiceField([t.name for t in TABLES], help_text="What `results` holds.")
    count = serializers.IntegerField(help_text="Rows, after any search.")
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = RowsField()


class FollowSuggestionSerializer(serializers.Serializer):
    query = serializers.CharField(help_text="The whole query, corrected.")
    about = serializers.CharField(help_text="The paper or person that it names, if any.")


class FollowMistakeSerializer(serializers.Serializer):
    detail = serializers.CharField()
    start = serializers.IntegerField(required=False, help_text="Of the text at fault, from 0.")
    end = serializers.IntegerField(required=False, help_text="Just after its last character.")
    suggestions = FollowSuggestionSerializer(many=True, required=False)


FORMS: Forms = [
    ScopeSerializer,
    serializer_for(FollowSettings),
    ListingSerializer,
    DownloadSerializer,
    PagingSerializer,
]


class FollowEndpoint(GenericAPIView):
    @extend_schema(
        operation_id="follow_query",
        description="Answers a query of the Extended Follow Model. The topic and the last year "
        "cut the network. The group and the first year define `people_in(scope)` and "
        "`papers_in(scope)`, and narrow nothing else.",
        tags=["follow"],
        parameters=FORMS,
        responses={200: FollowAnswerSerializer, 400: FollowMistakeSerializer},
    )
    def get(self, request: Request) -> HttpResponseBase:
        values = request.query_params.dict()
        refuse_unknown_values(values, FORMS)
        scope = read_scope(values, user_of(request))
        asked = read_settings(FollowSettings, values)
        try:
            answer = Answer(scope, asked)
            table, rows = table_of(answer)
        except QueryError as error:
            return Response(_mistake(error, asked.query), status.HTTP_400_BAD_REQUEST)
        rows = arrange(table, rows, values)
        if kind := validated(DownloadSerializer, values).get("download"):
            return download(table, rows, f"{scope.corpus.slug}-follow-{table.name}", kind)
        page = self.get_paginated_response(named(table, self.paginate_queryset(rows)))
        about = {"query": str(answer.query), "sentence": answer.sentence, "notes": answer.notes}
        about_set = {"kind": answer.kind, "size": answer.size, "table": table.name}
        return Response(about | about_set | page.data)


def _mistake(error: QueryError, query: str) -> dict[str, Any]:
    return {
        "detail": error.in_one_line(query),
        "fields": {"query": [error.problem]},
        **error.span._asdict(),
        "suggestions": [
            {"query": error.corrected(query, each), "about": each.label}
            for each in error.suggestions
        ],
    }
