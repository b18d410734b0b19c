"""Requests to the OpenAlex API, and what its answers ask of a client."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import msgspec
from django.conf import settings
from django.utils.http import parse_http_date_safe

from apps.science.errors import Refusal

if TYPE_CHECKING:
    import httpx

KEY_VARIABLE = "SCHOLARWEB_OPENALEX_KEY"
PER_PAGE = 100
MOST_VALUES = 100  # in one filter
LISTED_AUTHORSHIPS = 100  # lists drop the rest without a word
# The reader also knows the fields of older files, and asking for one of those is an error.
RETIRED_FIELDS = ("abstract", "concepts", "grants", "host_venue")

MOST_FAILURES = 8  # in a row, for one request
FIRST_BACKOFF, LONGEST_BACKOFF = 1.0, 60.0
DAY = 86_400

Json = dict[str, Any]
Wait = Callable[[float, str], None]  # given the seconds and the reason; may raise instead


class Page(msgspec.Struct):
    class Meta(msgspec.Struct):
        count: int
        next_cursor: str | None = None

    meta: Meta
    results: list[Json]


class _Identified(msgspec.Struct):
    id: str


@dataclass(frozen=True)
class _Setback:
    reason: str
    seconds: float = 0  # as asked for by the server
    is_failure: bool = True  # a rate limit is not: it always passes


def _fields_read() -> str:
    from apps.imports.readers.openalex_schema import Work  # late, as it brings every reader

    return ",".join(name for name in Work.__struct_fields__ if name not in RETIRED_FIELDS)


def short_id(work: Json) -> str:
    return str(work["id"]).rpartition("/")[2]


def key_in_environment() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


@contextmanager
def connect(key: str, wait: Wait, *, timeout: float = 60) -> Iterator["OpenAlex"]:
    import httpx

    if not settings.OPENALEX_URL.startswith(("http://", "https://")):
        raise Refusal("Harvesting is off, as SCHOLARWEB_OPENALEX_URL is not a web address.")
    key = key or key_in_environment()
    # Checked here, since the library's error about a bad header would quote it.
    if not re.fullmatch(r"[!-~]*", key):
        raise Refusal("The API key holds a space or an unusual character. Copy it again.")
    headers = {"User-Agent": "Scholarweb"} | ({"Authorization": f"Bearer {key}"} if key else {})
    with httpx.Client(
        base_url=settings.OPENALEX_URL, headers=headers, timeout=timeout, follow_redirects=True
    ) as http:
        yield OpenAlex(http, key, wait)


class OpenAlex:
    def __init__(self, http: "httpx.Client", key: str, wait: Wait) -> None:
        self._http, self._key, self._wait = http, key, wait

    def count(self, query: dict[str, str]) -> int:
        return self._list(query | {"per_page": "1", "select": "id"}).meta.count

    def page(self, query: dict[str, str], cursor: str) -> Page:
        paging = {"per_page": str(PER_PAGE), "cursor": cursor}
        return self._list(query | paging | {"select": _fields_read()})

    def work(self, name: str, fields: str) -> Json | None:
        """The work with this id, or with this DOI after "doi:"."""
        body = self._get(f"works/{quote(name, safe=':/')}", {"select": fields}, _Identified)
        return None if body is None else msgspec.json.decode(body)

    def with_all_authors(self, listed: Json) -> Json:
        if len(listed.get("authorships") or ()) != LISTED_AUTHORSHIPS:
            return listed
        return self.work(short_id(listed), _fields_read()) or listed

    def _list(self, query: dict[str, str]) -> Page:
        body = self._get("works", query, Page)
        if body is None:
            raise Refusal("SCHOLARWEB_OPENALEX_URL does not lead to the OpenAlex API.")
        return msgspec.json.decode(body, type=Page)

    def _get(self, path: str, query: dict[str, str], shape: type) -> bytes | None:
        failures = 0
        for tries in count():
            answer = self._try(path, query, shape)
            if not isinstance(answer, _Setback):
                break
            failures += answer.is_failure
            if failures == MOST_FAILURES:
                raise Refusal(f"{answer.reason}, {failures} times in a row. Try again later.")
            backoff = min(FIRST_BACKOFF * 2 ** min(tries, MOST_FAILURES), LONGEST_BACKOFF)
            self._wait(max(answer.seconds, backoff), answer.reason)
        assert not isinstance(answer, _Setback)
        return answer

    def _try(self, path: str, query: dict[str, str], shape: type) -> bytes | _Setback | None:
        import httpx

        try:
            response = self._http.get(path, params=query)
        except httpx.RequestError:
            return _Setback("OpenAlex could not be reached")
        status = response.status_code
        if response.is_success:
            try:
                msgspec.json.decode(response.content, type=shape)
            except msgspec.DecodeError:
                return _Setback("OpenAlex sent an answer that cannot be read")
            return response.content
        if status == 404:
            return None
        # The API's pages give 403 both for a bad key and for going too fast.
        if status == 429 or (status == 403 and "rate limit" in response.text.lower()):
            return _rate_limit(response.headers)
        if response.is_server_error:
            return _Setback(f"OpenAlex answered with error {status}", _asked(response.headers))
        if status in (401, 403):
            problem = "did not accept the API key" if self._key else "asks for an API key"
            raise Refusal(f"OpenAlex {problem}. Keys are free at openalex.org.")
        raise Refusal(f"OpenAlex refused the request: {self._complaint(response)}")

    def _complaint(self, response: "httpx.Response") -> str:
        said = f"error {response.status_code}"
        with suppress(ValueError, KeyError, TypeError):
            said = str(response.json()["message"])
        return (said.replace(self._key, "[key]") if self._key else said)[:300]


def _rate_limit(headers: "httpx.Headers") -> _Setback:
    if _number(headers.get("X-RateLimit-Remaining", "")) != 0:
        return _Setback("OpenAlex asked for a pause", _asked(headers), is_failure=False)
    until_midnight = DAY - time.time() % DAY
    reset = _number(headers.get("X-RateLimit-Reset", ""))
    seconds = _asked(headers) or (reset if reset and reset <= DAY else until_midnight)
    return _Setback("The day's OpenAlex allowance is spent", seconds, is_failure=False)


def _asked(headers: "httpx.Headers") -> float:
    """Retry-After, which is either seconds or a date."""
    value = headers.get("Retry-After", "")
    moment = parse_http_date_safe(value)
    return min(max(moment - time.time(), 0) if moment else _number(value) or 0, DAY)


def _number(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else None
