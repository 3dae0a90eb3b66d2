"""The daemon as a service: its workers, its promptness under load, and its size at rest."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import long_cases
from figures import Bounded, Figure, Ratio, seconds, size
from rig import CORES, Rig, Row, Server, expect, status

IDLE_CONNECTIONS = 900  # within the usual limit on descriptors


def two_workers(rig: Rig) -> Iterator[Figure]:
    cases = [long_cases.wythoff_pair(rig.random, 100_000) for _ in range(100)]
    requests = [str(case) for case in cases]
    two, one = (Server(rig.daemon(f"workers = {count};").socket) for count in (2, 1))
    replies = two.load(requests).lines
    for case, reply in zip(cases, replies, strict=True):
        case.check(reply)

    def seconds_each(server: Server) -> float:
        run = server.load(requests, window=len(requests))
        expect(run.lines, replies)
        return run.seconds / len(requests)

    ours, theirs = rig.by_turns(7, partial(seconds_each, two), partial(seconds_each, one))
    workload = "a pipeline of 100,000-digit Wythoff pairs, 2 workers"
    yield Ratio(workload, "{:.0f}/s".format, 1 / ours, "1 worker", 1 / theirs, at_least=1.7)


def ping_under_load(rig: Rig) -> Iterator[Figure]:
    """A ping counts only if every worker is busy just after it."""
    daemon = rig.daemon()
    case = long_cases.wythoff_pair(rig.random, 10**7)
    requests = [str(case)] * 3 * CORES
    delays = []
    with ThreadPoolExecutor(1) as pool, daemon.connect() as connection:
        load = pool.submit(Server(daemon.socket).load, requests, len(requests))
        while not load.done():
            time.sleep(0.001)
            start = time.perf_counter()
            expect([connection.ask("ping")], ["ok pong"])
            delay = time.perf_counter() - start
            if connection.stats()["workers_busy"] >= CORES:
                delays.append(delay)
    for reply in set(load.result().lines):
        case.check(reply)
    workload = "p99 of `ping`, every worker busy with 10 million digits"
    yield Bounded(workload, seconds, statistics.quantiles(delays, n=100)[-1], below=0.005)


def at_rest(rig: Rig) -> Iterator[Figure]:
    daemon = rig.daemon()
    expect([daemon.ask("classify fibonacci 89")], ["ok P"])
    alone = status(daemon, "VmRSS") * 1024
    for _ in range(IDLE_CONNECTIONS):
        expect([rig.enter_context(daemon.connect()).ask("classify fibonacci 89")], ["ok P"])
    each = (status(daemon, "VmRSS") * 1024 - alone) / IDLE_CONNECTIONS
    yield Bounded("an idle daemon, resident", size, alone, below=5e6)
    yield Bounded("an idle connection, resident", size, each, below=4e3)


ROWS: dict[str, Row] = {
    "service-workers": two_workers,
    "service-ping": ping_under_load,
    "service-idle": at_rest,
}
