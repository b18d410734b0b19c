"""A server on loopback that answers as the documentation of the OpenAlex API says."""

import json
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.exports import work

SELECTABLE = {
    *("id", "doi", "title", "display_name", "publication_year", "publication_date", "ids", "type"),
    *("language", "primary_location", "locations", "open_access", "biblio", "authorships", "fwci"),
    *("abstract_inverted_index", "keywords", "topics", "primary_topic", "funders", "awards"),
    *("cited_by_count", "counts_by_year", "is_retracted", "updated_date", "referenced_works"),
    *("related_works", "mesh", "created_date", "is_paratext", "indexed_in"),
}


def paper(number, country="NP", **fields):
    author = (number, f"Asha Rai{'abcdefghij'[number % 10]}", country)
    return work(number, author, doi=f"https://doi.org/10.5555/{number}", **fields)


def short(link):
    return link.rpartition("/")[2]


class Invalid(Exception):
    pass


@dataclass
class Request:
    path: str
    query: dict
    authorization: str | None


@dataclass
class StandIn:
    works: list = field(default_factory=list)
    key: str | None = None  # the only key that is accepted
    merged: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    # By the number of the request for a page, from 1: an answer, or something to do first.
    mishaps: dict = field(default_factory=dict)
    url: str = ""

    @property
    def cursors(self):
        return [each.query["cursor"] for each in self.requests if "cursor" in each.query]

    def answer(self, request):
        self.requests.append(request)
        mishap = self.mishaps.get(len(self.cursors)) if "cursor" in request.query else None
        if instead := mishap() if callable(mishap) else mishap:
            return instead
        if self.key and request.authorization != f"Bearer {self.key}":
            status = 403 if request.authorization else 401
            return status, {}, {"message": f"Not valid: {request.authorization}"}
        try:
            if request.path == "/works":
                return 200, {}, self._list(request.query)
            return self._single(request.path.removeprefix("/works/"), request.query)
        except Invalid as error:
            return 400, {}, {"error": "Invalid query parameters error.", "message": str(error)}

    def _single(self, name, query):
        if name in self.merged:
            return 301, {"Location": f"{self.url}/works/{self.merged[name]}"}, {}
        for each in self.works:
            if name in (short(each["id"]), each.get("doi", "").replace("https://doi.org/", "doi:")):
                return 200, {}, selected(each, query)
        return 404, {}, b"<h1>Not Found</h1>"

    def _list(self, query):
        size = int(query.get("per_page", 25))
        if not 1 <= size <= 100:
            raise Invalid("per_page must be between 1 and 100")
        words = query.get("search", "").lower().split()
        found = [each for each in self.works if all(w in each["title"].lower() for w in words)]
        for part in filter(None, query.get("filter", "").split(",")):
            name, _, values = part.partition(":")
            found = list(filter(self._test(name, values.split("|")), found))
        cursor = query.get("cursor", "*")
        start = 0 if cursor == "*" else int(urlsafe_b64decode(cursor))
        page = [e | {"authorships": e["authorships"][:100]} for e in found[start : start + size]]
        following = urlsafe_b64encode(b"%d" % (start + size)).decode()
        meta = {
            "count": len(found),
            "next_cursor": following if page and "cursor" in query else None,
        }
        return {"meta": meta, "results": [selected(each, query) for each in page]}

    def _test(self, name, values):
        if len(values) > 100:
            raise Invalid("A filter takes at most 100 values")
        wanted = set(values)
        match name:
            case "openalex":
                return lambda w: short(w["id"]) in wanted
            case "cites":
                return lambda w: wanted & set(map(short, w["referenced_works"]))
            case "cited_by":
                citing = [w for w in self.works if short(w["id"]) in wanted]
                return lambda w: any(w["id"] in each["referenced_works"] for each in citing)
            case "authorships.countries":
                return lambda w: any(wanted & set(a["countries"]) for a in w["authorships"])
            case "topics.id":
                return lambda w: any(short(t["id"]) in wanted for t in w.get("topics", ()))
            case "from_publication_date":
                return lambda w: f"{w['publication_year']}-06-15" >= values[0]
            case "to_publication_date":
                return lambda w: f"{w['publication_year']}-06-15" <= values[0]
        raise Invalid(f"{name} is not a valid field")


def selected(each, query):
    if "select" not in query:
        return each
    names = query["select"].split(",")
    if unknown := set(names) - SELECTABLE:
        raise Invalid(f"{unknown} is not a valid select field")
    return {name: each.get(name) for name in names}


@contextmanager
def serving():
    api = StandIn()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = dict(parse_qsl(url.query))
            request = Request(unquote(url.path), query, self.headers["Authorization"])
            status, headers, body = api.answer(request)
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            with suppress(ConnectionError):  # some tests kill the client
                self.send_response(status)
                for name, value in ({"Content-Length": len(content)} | headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        api.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield api
        finally:
            server.shutdown()
