"""Small requests, beside Redis and the echo floor, and the client beside other small programs."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from figures import Figure, Ratio, rate, seconds
from harness import GRUNDY, environment
from reference import BOUND, FIBONACCI, FIBONACCI_SET, LEAST, Position
from rig import Rig, Row, Server, expect

DISTINCT = 100_000
FILE_LINES = 5_000_000
ROUNDS = 7


def redis_command(*words: str) -> str:
    return f"*{len(words)}\r" + "".join(f"\n${len(word)}\r\n{word}\r" for word in words)


def checked_mix(rig: Rig, server: Server, verb: str, count: int) -> tuple[list[str], list[str]]:
    """Distinct requests, and the replies to them, each of which has been checked."""
    positions = [Position.draw(rig.random) for _ in range(count)]
    requests = [f"{verb} {position}" for position in positions]
    replies = server.load(requests, window=1000).lines
    if verb == "classify":
        expect(replies, [position.outcome() for position in positions])
    else:
        for position, reply in zip(positions, replies, strict=True):
            position.check_move(reply)
    return requests, replies


def timer(
    server: Server, requests: list[str], replies: list[str], window: int, connections: int = 1
) -> Callable[[], float]:
    """Gives the seconds for one request. A wide window goes through them all several times."""
    passes = 5 if window > 1 else 1

    def seconds_each() -> float:
        run = server.load(requests * passes, window, connections)
        expect(run.lines[server.reply_lines - 1 :: server.reply_lines], replies * passes)
        return run.seconds / (len(requests) * passes)

    return seconds_each


def beside_redis(verb: str, window: int, target: float, rig: Rig) -> Iterator[Figure]:
    """Redis is at its best: it has one key, and the key and its value are a byte each."""
    daemon, redis = Server(rig.daemon().socket), rig.redis()
    requests, replies = checked_mix(rig, daemon, verb, DISTINCT if window > 1 else DISTINCT // 5)
    Server(redis, 7).load([redis_command("SET", "k", "P")])
    lookups = [redis_command("GET", "k")] * len(requests)
    ours, theirs, floor = rig.by_turns(
        ROUNDS,
        timer(daemon, requests, replies, window),
        timer(Server(redis, 5, 2), lookups, ["P"] * len(lookups), window),
        timer(Server(rig.echo()), requests, requests, window),
    )
    workload = f"`{verb}`, {window:,} in flight"
    yield Ratio(workload, rate, 1 / ours, "Redis `GET`, one hot key", 1 / theirs, at_least=target)
    yield Ratio("the same", rate, 1 / ours, "echo", 1 / floor)


def many_connections(rig: Rig) -> Iterator[Figure]:
    daemon = Server(rig.daemon().socket)
    mix = checked_mix(rig, daemon, "classify", DISTINCT)
    for each in 1, 1000:
        many, one = rig.by_turns(ROUNDS, timer(daemon, *mix, each, 64), timer(daemon, *mix, each))
        workload = f"`classify`, 64 connections, each with {each:,} in flight"
        yield Ratio(workload, rate, 1 / many, f"one, with {each:,}", 1 / one, at_least=1)


def program_timer(
    rig: Rig, command: Sequence[str | Path], input: Path, output: str
) -> Callable[[], float]:
    """Gives the seconds from start to exit, between two files."""
    written = rig.folder / "output"
    env = environment()
    files = [
        (os.POSIX_SPAWN_OPEN, 0, input, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, written, os.O_WRONLY | os.O_CREAT, 0o600),
    ]

    def seconds_taken() -> float:
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawnp(command[0], command, env, file_actions=files), 0)
        taken = time.perf_counter() - start
        assert status == 0, f"{command[0]} failed"
        expect([written.read_text()], [output])
        written.unlink()
        return taken

    return seconds_taken


def client_file(rig: Rig) -> Iterator[Figure]:
    heaps = rig.random.sample(range(LEAST, BOUND), FILE_LINES)
    for heap in FIBONACCI:
        if LEAST <= heap < BOUND:
            heaps[rig.random.randrange(FILE_LINES)] = heap
    file = rig.folder / "heaps"
    file.write_text("".join(f"{heap}\n" for heap in heaps))
    outcomes = "".join("P\n" if heap in FIBONACCI_SET else "N\n" for heap in heaps)
    residues = "".join(f"{float(heap) % 5:.0f}\n" for heap in heaps)  # awk's numbers are doubles
    grundy = [GRUNDY, "-s", rig.daemon().socket, "classify", "fibonacci"]
    ours, theirs = rig.by_turns(
        5,
        program_timer(rig, grundy, file, outcomes),
        program_timer(rig, ["mawk", "{print $1%5}"], file, residues),
    )
    workload = "`grundy classify fibonacci`, 5 million lines"
    yield Ratio(workload, seconds, ours, "`mawk '{print $1%5}'`", theirs, at_most=1)


def client_start(rig: Rig) -> Iterator[Figure]:
    grundy = [GRUNDY, "-s", rig.daemon().socket, "classify", "fibonacci", "89"]
    ours, theirs = rig.by_turns(
        200,
        program_timer(rig, grundy, Path(os.devnull), "P\n"),
        program_timer(rig, ["redis-cli", "-s", rig.redis(), "ping"], Path(os.devnull), "PONG\n"),
    )
    workload = "`grundy classify fibonacci 89`, start to exit"
    yield Ratio(workload, seconds, ours, "`redis-cli ping`", theirs, at_most=1)


ROWS: dict[str, Row] = {
    "small-classify": partial(beside_redis, "classify", 1000, 2),
    "small-move": partial(beside_redis, "move", 1000, 1.2),
    "small-single": partial(beside_redis, "classify", 1, 1.2),
    "small-connections": many_connections,
    "client-file": client_file,
    "client-start": client_start,
}
