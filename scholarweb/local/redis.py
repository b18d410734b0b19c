"""The private Redis."""

import socket
from typing import Any

from scholarweb.local import programs
from scholarweb.local.server import PrivateServer

REDIS_MAJOR = 8


class Redis(PrivateServer):
    name = "Redis"

    def prepare_launch(self) -> dict[str, Any]:
        command = [
            str(programs.installed("redis-server", REDIS_MAJOR) / "redis-server"),
            *("--port", "0"),
            *("--unixsocket", self.home.redis_socket.name),
            *("--unixsocketperm", "700"),
            *("--save", ""),  # the state of all work is in PostgreSQL
            *("--hz", "100"),  # it notices a request to stop only on a tick
        ]
        return {"command": command, "cwd": str(self.home.runtime), "env": {"LC_ALL": "C"}}

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as connection:
            return connection.connect_ex(str(self.home.redis_socket)) == 0
