"""The database and the broker, private or external, made ready for the length of a block."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, connections

from apps.science.errors import Refusal
from scholarweb.local import schema
from scholarweb.local.home import Home
from scholarweb.local.postgresql import PostgreSQL
from scholarweb.local.redis import Redis

_CONNECT_SECONDS = 10


@contextmanager
def database(home: Home, *, any_schema: bool = False) -> Iterator[None]:
    if home.external_database_url:
        _reach_external_database()
        if not any_schema:
            schema.require_migrated()
        yield
        return
    server = PostgreSQL(home)
    with server.in_use():
        try:
            if not any_schema:
                schema.upgrade_private(server)
            yield
        finally:
            connections.close_all()


@contextmanager
def broker(home: Home) -> Iterator[None]:
    if home.external_redis_url:
        _reach_external_broker(home.external_redis_url)
        yield
        return
    with Redis(home).in_use():
        yield


def _reach_external_database() -> None:
    os.environ.setdefault("PGCONNECT_TIMEOUT", str(_CONNECT_SECONDS))
    try:
        connection.ensure_connection()
    except OperationalError as error:
        reason = str(error).partition("\n")[0]
        raise Refusal(f"Cannot reach the database at DATABASE_URL: {reason}") from error


def _reach_external_broker(url: str) -> None:
    import kombu  # slow to import, and most commands never get here

    options = {"socket_connect_timeout": _CONNECT_SECONDS, "socket_timeout": _CONNECT_SECONDS}
    try:
        with kombu.Connection(url, transport_options=options) as probe:
            probe.ensure_connection(max_retries=0)
    except kombu.exceptions.OperationalError as error:
        raise Refusal(f"Cannot reach Redis at REDIS_URL: {error}") from error
