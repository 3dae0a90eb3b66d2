"""The daemon shared by users: what one gets while another does their worst, and its peak size."""

import os
import resource
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from figures import Bounded, Figure, seconds, size
from harness import Connection, Daemon, wait_until
from probes import connect_as
from rig import Rig, Row, expect, status

OTHER_USER = 54321
MODEST = {
    "value kayles 1000": "ok 1",
    "value grundy 400000": "ok 16",
    "value fibonacci 2000000": "ok 55",
}

# A request for each connection.
LOADS = {
    "two endless periods": [f"period scan=1e8 octal:{code}" for code in ("0.007", "0.014")],
    "200 long moves": [f"move brief=yes fibonacci 7^3000000+{n}" for n in range(200)],
    "200 periods": [f"period octal:0.00{n:03o}7" for n in range(200)],
    "4,096 idle connections": ["ping"] * 4096,
    "975 MiB of Wythoff": ["value scan=22000 wythoff 22000 21999"],
}


def put_load(stack: ExitStack, daemon: Daemon, requests: Sequence[str]) -> None:
    clients = [stack.enter_context(daemon.connect()) for _ in requests]
    for client, request in zip(clients, requests):
        client.send(request + "\n")
    time.sleep(0.5 if requests else 0)


def seconds_beside(rig: Rig, load: Sequence[str], request: str) -> float:
    """Each has a new daemon, so that no table is cached."""
    daemon = rig.daemon("workers = 2;")
    with ExitStack() as stack:
        put_load(stack, daemon, load)
        start = time.perf_counter()
        with connect_as(daemon, OTHER_USER) as connection:
            expect([connection.ask(request)], [MODEST[request]])
        taken = time.perf_counter() - start
    daemon.stop()
    return taken


def beside_another_user(rig: Rig) -> Iterator[Figure]:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if os.geteuid() != 0 or hard < 4200:
        print("| sharing-users | skipped: it needs root, and 4,200 descriptors | | | | | |")
        return
    rig.folder.chmod(0o755)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    for request in MODEST:
        (idle,) = rig.by_turns(3, lambda: seconds_beside(rig, [], request))
        for name, load in LOADS.items():
            taken = seconds_beside(rig, load, request)
            yield Bounded(f"`{request}` beside {name}", seconds, taken, below=4 * idle + 0.3)


def flood(clients: Sequence[Connection], pieces: Sequence[str]) -> None:
    for piece in pieces:
        for client in clients:
            client.send(piece)


def peak_under_pressure(rig: Rig) -> Iterator[Figure]:
    """Each of 100 clients sends the pieces, and together they want several times the memory."""
    floods = {
        "long lines": ["classify bachet:9 ", *["1" * 1_000_000] * 4, "\n"],
        "hungry work": ["move brief=yes wythoff 10^300000 10^300000\n"],
        "unread replies": ["values max=200000 nim\n"],
    }
    for name, pieces in floods.items():
        daemon = rig.daemon("limits = { memory_mib = 64; }; workers = 16;")
        with ExitStack() as stack:
            flood([stack.enter_context(daemon.connect()) for _ in range(100)], pieces)
            wait_until(lambda: is_done(daemon.stats(), 100), "the replies")
        peak = status(daemon, "VmHWM") * 1024
        yield Bounded(f"the peak with `memory_mib = 64`: {name}", size, peak, below=64 << 20)


def is_done(stats: dict[str, int], requests: int) -> bool:
    return stats["requests"] - stats["requests_stats"] >= requests


ROWS: dict[str, Row] = {"sharing-users": beside_another_user, "sharing-peak": peak_under_pressure}
