from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.authentication import user_of
from apps.corpus.models import Role
from apps.corpus.scope import read_scope, refuse_unknown
from apps.imports.models import Export, SourceFile, Upload
from apps.imports.services import start_import
from apps.runs.api import RunSerializer, accepted


class SourceFileSerializer(serializers.ModelSerializer):
    class Meta:
        model = SourceFile
        fields = ("name", "size", "sha256")


class ExportSerializer(serializers.ModelSerializer):
    records = serializers.IntegerField(source="record_count")
    rejected = serializers.IntegerField(source="rejected_count")

    class Meta:
        model = Export
        fields = ("name", "format", "records", "rejected", "warnings")


class UploadSerializer(serializers.ModelSerializer):
    corpus: Any = serializers.SlugRelatedField("slug", read_only=True)
    run = RunSerializer()
    files = SourceFileSerializer(many=True)
    exports = ExportSerializer(many=True)

    class Meta:
        model = Upload
        fields = ("id", "corpus", "created_at", "withdrawn", "files", "exports", "run")


class NewUploadSerializer(serializers.Serializer):
    corpus = serializers.CharField(help_text="The slug of a corpus that you manage.")
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        min_length=1,
        help_text="Exports, or zips of them. Repeat the field for each.",
    )


@extend_schema_view(list=extend_schema(parameters=[OpenApiParameter("corpus")]))
class UploadViewSet(viewsets.ReadOnlyModelViewSet):
    """Uploads to the corpora that you manage, with what was read. See also `rejections/`."""

    queryset = Upload.objects.none()
    serializer_class = UploadSerializer
    parser_classes = (MultiPartParser,)
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Upload]:
        exports = Prefetch("exports", Export.objects.defer("record_ids", "places"))
        uploads = Upload.objects.open_to(user_of(self.request))
        refuse_unknown(self.request.query_params, ["corpus", "page", "page_size"])
        if "corpus" in self.request.query_params:
            scope = read_scope(self.request.query_params, user_of(self.request))
            uploads = uploads.filter(corpus=scope.corpus)
        return uploads.select_related("corpus", "run__corpus").prefetch_related("files", exports)

    @extend_schema(request=NewUploadSerializer, responses={202: RunSerializer})
    def create(self, request: Request) -> Response:
        """Import files. When the run is done, the default analyses start by themselves."""
        sent = NewUploadSerializer(data=request.data)
        sent.is_valid(raise_exception=True)
        user = user_of(request)
        corpus = read_scope({"corpus": sent.validated_data["corpus"]}, user).corpus
        corpus.require(user, Role.MANAGER)
        files = [(file.name, file) for file in sent.validated_data["files"]]
        return accepted(start_import(corpus, files, by=user), request)
