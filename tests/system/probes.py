"""Requests of known weight, and a look at a daemon from outside, for the test_daemon_* files."""

import os
import select
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import GRUNDYD, PATIENCE, Connection, Daemon, wait_until

MIB = 1 << 20

# Too much for the loop, and over in a moment.
MODEST = "classify fibonacci F200000"
# The same, with a reply of a megabyte.
WORDY = "move nim 10^1000000 1 10^1000000"
# The same, with a reply of three megabytes that takes little else to make.
LISTING = "values max=200000 nim"
# Runs until it is cancelled or out of time.
ENDLESS = "period scan=100000000 officers"

SANITIZED = any(mark in GRUNDYD.read_bytes() for mark in (b"__asan_init", b"__tsan_init"))


def descriptors(daemon: Daemon) -> int:
    return len(os.listdir(f"/proc/{daemon.pid}/fd"))


def processor_seconds(daemon: Daemon) -> float:
    fields = Path(f"/proc/{daemon.pid}/stat").read_text().rsplit(") ", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mib(pid: int) -> float:
    """The most memory that the process has had resident."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def connect_as(daemon: Daemon, user: int) -> Connection:
    """The daemon sees the effective user at the time of connect()."""
    if os.geteuid() != 0:
        pytest.skip("only root can connect as another user")
    daemon.socket.parent.chmod(0o755)
    daemon.socket.chmod(0o666)
    try:
        os.seteuid(user)
    except OSError:
        pytest.skip("this user namespace has no other users")
    try:
        return daemon.connect()
    finally:
        os.seteuid(0)


def has_reply(connection: Connection) -> bool:
    return bool(select.select([connection.socket], [], [], 0)[0])


def wait_for_stats(watcher: Connection, **wanted: int) -> None:
    wait_until(lambda: wanted.items() <= watcher.stats().items(), f"stats to show {wanted}")


def wait_for_reply(connection: Connection) -> None:
    """Leaves it unread."""
    assert select.select([connection.socket], [], [], PATIENCE)[0], "no reply came"


def wait_until_asleep(daemon: Daemon) -> None:
    """A loop that spins never sleeps."""
    stat = Path(f"/proc/{daemon.pid}/stat")
    wait_until(lambda: stat.read_text().rsplit(") ", 1)[1].startswith("S"), "the loop to sleep")


def send_until_blocked(connection: Connection, line: str) -> int:
    """Repeats a request until the daemon stops reading, and returns how many bytes it took."""
    block = (line + "\n").encode() * 1000
    sent = 0
    while select.select([], [connection.socket], [], 0.2)[1]:
        sent += connection.socket.send(block[sent % len(block) :])
        assert sent < 64 * MIB, "the daemon reads without bound"
    return sent


@contextmanager
def nothing_leaks(daemon: Daemon) -> Iterator[Connection]:
    """Gives a connection to watch with. Afterwards, all that other clients held must be free."""

    def held() -> tuple[int, ...]:
        stats = watcher.stats()
        memory = stats["memory_bytes"] - stats["tables_bytes"]
        return memory, stats["clients"], stats["workers_busy"], stats["queue"], descriptors(daemon)

    with daemon.connect() as watcher:
        before = held()
        yield watcher
        wait_until(lambda: held() == before, f"the daemon to hold only {before} again")
    assert daemon.ask("classify fibonacci 89") == "ok P"
