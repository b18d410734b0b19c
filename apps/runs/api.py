from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.authentication import user_of
from apps.corpus.scope import read_scope, refuse_unknown, validated
from apps.runs import services
from apps.runs.jobs import jobs
from apps.runs.models import Run, State


class RunSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api:run-detail", help_text="Poll this.")
    corpus: Any = serializers.SlugRelatedField("slug", read_only=True)

    class Meta:
        model = Run
        fields = read_only_fields = (
            *("id", "url", "corpus", "kind", "state", "progress", "message", "summary"),
            *("inputs", "parameters", "corpus_version", "method_version", "software"),
            *("created_at", "finished_at"),
        )


class RunFilters(serializers.Serializer):
    corpus = serializers.CharField(required=False, help_text="A corpus's slug.")
    kind = serializers.CharField(required=False, help_text="An analysis's name, or import.")
    state = serializers.ChoiceField(State.choices, required=False)


def accepted(run: Run, request: Request) -> Response:
    body = RunSerializer(run, context={"request": request}).data
    return Response(body, status.HTTP_202_ACCEPTED, headers={"Location": body["url"]})


@extend_schema_view(list=extend_schema(parameters=[RunFilters]))
class RunViewSet(viewsets.ReadOnlyModelViewSet):
    """Imports and analyses, newest first. Poll one until it is done, failed or cancelled."""

    queryset = Run.objects.none()
    serializer_class = RunSerializer
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Run]:
        user, asked = user_of(self.request), self.request.query_params
        refuse_unknown(asked, [*RunFilters().fields, "page", "page_size"])
        filters = validated(RunFilters, asked)
        if "corpus" in filters:
            filters["corpus"] = read_scope(filters, user).corpus
        return Run.objects.open_to(user).select_related("corpus").filter(**filters)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop a run. A cancelled import changes nothing."""
        return Response(self.get_serializer(services.cancel(self._controlled())).data)

    @extend_schema(request=None, responses={202: RunSerializer})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Start a failed or cancelled run again."""
        return accepted(services.retry(self._controlled()), request)

    def _controlled(self) -> Run:
        run: Run = self.get_object()
        run.corpus.require(user_of(self.request), jobs()[run.kind].role)
        return run
