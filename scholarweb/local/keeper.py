"""The process that runs one private server until its last user is gone.

Every user holds a shared lock on one file, so the keeper's exclusive lock is granted exactly when
none is left, however they ended. It keeps that lock while the server stops: newcomers wait.
"""

import fcntl
import json
import os
import signal
import sys
import threading
from typing import Any

from scholarweb.local.processes import tethered


def keep(users_file: str, running_lock: int, launch: dict[str, Any]) -> None:
    finished = threading.Event()
    users = os.open(users_file, os.O_RDWR)

    def await_last_user() -> None:
        fcntl.lockf(users, fcntl.LOCK_EX)
        finished.set()

    def await_crash() -> None:
        server.wait()
        finished.set()

    # The server shares the lock that says it is running, so the lock is true even if we are killed.
    with tethered(log=sys.stderr, stop_signal="INT", pass_fds=[running_lock], **launch) as server:
        threading.Thread(target=await_last_user, daemon=True).start()
        threading.Thread(target=await_crash, daemon=True).start()
        finished.wait()


if __name__ == "__main__":
    # A shell's background job ignores SIGINT, and a server that inherited that could miss its stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    keep(**json.loads(sys.argv[1]))
