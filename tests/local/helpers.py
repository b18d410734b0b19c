import os
import socket
import subprocess
import time
from collections import namedtuple

Process = namedtuple("Process", "pid parent command")

QUERY = """
from django.db import connection
def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0] if cursor.description else None
"""


def script(code):
    """Arguments for a command that runs Python, with `ask(sql)` at hand."""
    return "shell", "--no-imports", "-v0", "-c", QUERY + code


def ask(program, sql, **options):
    return program.run(*script(f"print(ask({sql!r}))"), **options).stdout.strip()


def hold(program, first=""):
    """Start a command that uses the database, waits for its input to end, and uses it again."""
    code = f"{first}\nimport sys; print(ask('SELECT 1'), flush=True); sys.stdin.read()\n"
    process = program.start(*script(code + "print(ask('SELECT 2'))"))
    assert process.stdout.readline() == "1\n", process.stderr.read()
    return process


def release(process):
    assert process.communicate(timeout=60) == ("2\n", "")
    assert process.returncode == 0


def processes():
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(maxsplit=3) for line in listing.splitlines())
    return [Process(int(row[0]), int(row[1]), row[-1]) for row in rows if row[2][0] != "Z"]


def family(process):
    """Everything a command has started, including the watchers that share its children's groups."""
    everyone, found, groups = processes(), {}, {process.pid}
    while True:
        new = {
            other.pid: other
            for other in everyone
            if other.pid not in found and (other.parent in found or _group(other.pid) in groups)
        }
        if not new:
            return list(found.values())
        found |= new
        groups |= set(new)


def _group(pid):
    try:
        return os.getpgid(pid)
    except ProcessLookupError:
        return None


def survivors(members):
    pids = {member.pid for member in members}
    return [process for process in processes() if process.pid in pids]


def leader(members, words):
    """The one process that leads a group and has these words in its command."""
    (found,) = [m for m in members if words in m.command and _group(m.pid) == m.pid]
    return found


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def one_line(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line
