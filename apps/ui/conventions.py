"""What every API endpoint shares: paging and the shape of an error."""

from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from rest_framework import exceptions
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response

from apps.science.errors import Refusal


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def explain(error: exceptions.APIException) -> str:
    """An error as one line that names each field at fault."""
    if not isinstance(error.detail, dict):
        return _flatten(error.detail)
    return " ".join(f"{name}: {_flatten(detail)}" for name, detail in error.detail.items())


def _flatten(detail: Any) -> str:
    if isinstance(detail, dict | list):
        return " ".join(map(_flatten, detail.values() if isinstance(detail, dict) else detail))
    return str(detail)


def describe_error(error: Exception, context: Any) -> Response | None:
    """Every error is `{"detail": sentence}`, with `fields` where particular ones are at fault."""
    from rest_framework.views import exception_handler  # that module reads this one's name

    if isinstance(error, TooManyFilesSent):
        error = Refusal("There are too many files for one upload. Put them in a zip.")
    if isinstance(error, Refusal | RequestDataTooBig):
        error = exceptions.ValidationError(str(error))
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        fields = error.detail if isinstance(error.detail, dict) else {}
        response.data = {"detail": explain(error), "fields": fields}
    return response
