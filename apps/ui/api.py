"""REST endpoints, derived from the declarations of tables and analyses."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import Any

from anyascii import anyascii
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.authentication import user_of
from apps.corpus.models import Role
from apps.corpus.scope import Scope, ScopeSerializer, read_scope, refuse_unknown, validated
from apps.runs.analyses import Analysis, analyses
from apps.runs.api import RunSerializer, accepted
from apps.runs.models import Run
from apps.runs.parameters import read_settings, serializer_for
from apps.runs.services import start
from apps.runs.tables import Format, QueryTable, ResultTable, Rows, Table
from apps.ui.exports import BYTE_ORDER_MARK, csv_chunks, write_xlsx
from apps.ui.listing import ListingSerializer, arrange, for_paging, named

Forms = list[type[serializers.Serializer]]

PAGING = ("page", "page_size")
TOPIC_IN_NAME = 60  # characters


def _list_of(item: type[serializers.Field], **options: Any) -> serializers.Field:
    return serializers.ListField(child=item(), **options)


SCHEMA_FIELDS: dict[Format, Callable[..., serializers.Field]] = {
    Format.TEXT: serializers.CharField,
    Format.TEXTS: partial(_list_of, serializers.CharField),
    Format.LABEL: serializers.IntegerField,
    Format.LABELS: partial(_list_of, serializers.IntegerField),
    Format.COUNT: serializers.IntegerField,
    Format.NUMBER: serializers.FloatField,
    Format.PROBABILITY: serializers.FloatField,
    Format.FLAG: serializers.BooleanField,
    Format.COUNTRY: serializers.CharField,
    Format.COUNTRIES: partial(_list_of, serializers.CharField),
}


class DownloadSerializer(serializers.Serializer):
    download = serializers.ChoiceField(
        ["csv", "xlsx"], required=False, help_text="Every row as a file, in place of a page."
    )


def refuse_unknown_values(values: Any, forms: Forms, *also: str) -> None:
    refuse_unknown(values, [*(name for form in forms for name in form().fields), *also])


def _result(analysis: Analysis[Any], scope: Scope, values: Any) -> tuple[Run, bool]:
    """The run whose result is served, and whether it is stale."""
    wanted = analysis.request(scope, read_settings(analysis.parameters, values))
    run = wanted.latest_result()
    if run is None:
        raise NotFound(
            f"{analysis.name} has no result for this scope and these settings. "
            f"POST them to /api/v1/analyses/{analysis.name}/ and poll the run."
        )
    return run, run.key != wanted.key


def file_name(scope: Scope, title: str) -> str:
    parts = scope.query
    if scope.about:
        parts["about"] = slugify(anyascii(scope.about.text.replace(":", " ")))[:TOPIC_IN_NAME]
    return "-".join([*map(str, parts.values()), title])


def download(table: Table, rows: Rows, name: str, kind: str) -> HttpResponseBase:
    if kind == "xlsx":
        file = TemporaryFile()  # noqa: SIM115 - the response closes it
        write_xlsx(table, rows, file)
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename=f"{name}.xlsx")
    return StreamingHttpResponse(
        chain([BYTE_ORDER_MARK], csv_chunks(table, rows)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv") or ""},
    )


def _class_name(name: str) -> str:
    return name.title().replace("-", "").replace("_", "")


def row_schema(title: str, table: Table) -> type[serializers.Serializer]:
    fields = {
        column.name: SCHEMA_FIELDS[column.format](
            allow_null=True, help_text=column.help or column.label
        )
        for column in table.columns
    }
    return type(f"{_class_name(title)}Row", (serializers.Serializer,), fields)


def table_endpoint(table: Table, analysis: Analysis[Any] | None = None) -> URLPattern:
    title = f"{analysis.name}-{table.name}" if analysis else table.name
    forms: Forms = [
        ScopeSerializer,
        serializer_for(table.filters),
        ListingSerializer,
        DownloadSerializer,
    ]
    forms += [serializer_for(analysis.parameters)] if analysis else []
    forms = [form for form in forms if form().fields]
    schema = row_schema(title, table)

    class TableEndpoint(GenericAPIView):
        serializer_class = schema

        @extend_schema(
            operation_id=f"{title.replace('-', '_')}_list",
            description=table.description,
            tags=[analysis.name if analysis else "contents"],
            parameters=forms,
            responses=schema(many=True),
        )
        def get(self, request: Request) -> HttpResponseBase:
            values = request.query_params.dict()
            refuse_unknown_values(values, forms, *PAGING)
            scope = read_scope(values, user_of(request))
            if table.role is not Role.VIEWER:
                scope.corpus.require(user_of(request), table.role)
            filters = read_settings(table.filters, values)
            provenance: dict[str, Any] = {}
            if isinstance(table, ResultTable) and analysis:
                run, stale = _result(analysis, scope, values)
                rows = table.rows(run, scope, filters)
                provenance = {"run": run.pk, "stale": stale}
            else:
                assert isinstance(table, QueryTable)
                rows = table.rows(scope, filters)
            if kind := validated(DownloadSerializer, values).get("download"):
                return download(table, arrange(table, rows, values), file_name(scope, title), kind)
            page = self.paginate_queryset(for_paging(table, rows, values))
            response = self.get_paginated_response(named(table, page))
            response.data = provenance | response.data
            return response

    route = f"analyses/{analysis.name}/{table.name}/" if analysis else f"{table.name}/"
    return path(route, TableEndpoint.as_view(), name=title)


def _analysis_endpoint(analysis: Analysis[Any]) -> URLPattern:
    forms: Forms = [ScopeSerializer, serializer_for(analysis.parameters)]
    forms = [form for form in forms if form().fields]
    body = type(f"{_class_name(analysis.name)}Start", tuple(reversed(forms)), {})
    described = {"tags": [analysis.name], "description": analysis.description}

    class AnalysisEndpoint(APIView):
        @extend_schema(
            summary="The run whose result is served", parameters=forms, responses=RunSerializer
        )
        def get(self, request: Request) -> Response:
            values = request.query_params.dict()
            refuse_unknown_values(values, forms)
            run, _ = _result(analysis, read_scope(values, user_of(request)), values)
            return Response(RunSerializer(run, context={"request": request}).data)

        @extend_schema(
            summary="Start a run, or join an equal one",
            request=body,
            responses={202: RunSerializer},
        )
        def post(self, request: Request) -> Response:
            if not isinstance(request.data, dict):
                raise ValidationError("Send the scope and the settings as a JSON object.")
            values = request.query_params.dict() | dict(request.data.items())
            refuse_unknown_values(values, forms)
            scope = read_scope(values, user_of(request))
            scope.corpus.require(user_of(request), analysis.role)
            wanted = analysis.request(scope, read_settings(analysis.parameters, values))
            return accepted(start(wanted, by=user_of(request)), request)

    view = extend_schema(**described)(AnalysisEndpoint)  # type: ignore[arg-type]
    return path(f"analyses/{analysis.name}/", view.as_view(), name=analysis.name)


def analysis_endpoints() -> Iterator[URLPattern]:
    for analysis in analyses().values():
        yield _analysis_endpoint(analysis)
        for table in analysis.tables:
            yield table_endpoint(table, analysis)


@extend_schema(exclude=True)
class NoSuchEndpoint(APIView):
    """Last among the routes, so that a mistyped path gets the API's kind of error."""

    def initial(self, request: Request, *args: Any, **route: Any) -> None:
        super().initial(request, *args, **route)
        raise NotFound("There is no such endpoint. They are listed at /api/v1/docs/.")
