"""Tables of values and misere quotients, built from cold by one worker."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from figures import Bounded, Figure, Ratio, seconds
from harness import Daemon
from rig import Rig, Row, Server, expect, run_tool

OUR_HEAPS = 2**20
PLAIN_HEAPS = 2**17
REQUEST_SECONDS = 60


def value_by_rule(game: str, values: list[int], heap: int) -> int:
    first, left = (0, heap - 1) if game == "officers" else (1, heap)
    options = {values[i] ^ values[left - i] for i in range(first, (heap + 1) // 2)}
    return next(value for value in count() if value not in options)


def values_upto(daemon: Daemon, game: str, last: int) -> list[int]:
    return [int(item.split()[-1]) for item in daemon.ask(f"values upto={last} {game}").split(" ; ")]


def beside_plain_loop(game: str, title: str, target: float, rig: Rig) -> Iterator[Figure]:
    """The table must start as the plain loop's does, and follow the rule at random later heaps."""
    values: list[int] = []

    def build() -> float:
        daemon = rig.daemon("workers = 1;")
        run = Server(daemon.socket).load([f"values from={OUR_HEAPS} max=1 {game}"])
        values[:] = values_upto(daemon, game, OUR_HEAPS)
        expect(run.lines, [f"ok {OUR_HEAPS} {value_by_rule(game, values, OUR_HEAPS)}"])
        for heap in rig.random.sample(range(PLAIN_HEAPS, OUR_HEAPS), 10):
            assert values[heap] == value_by_rule(game, values, heap), f"{game} {heap} is wrong"
        return run.seconds

    def build_plainly() -> float:
        run = run_tool("plain_mex", game, PLAIN_HEAPS)
        expect([str(value) for value in values[:PLAIN_HEAPS]], run.lines)
        return run.seconds

    ours, theirs = rig.by_turns(3, build, build_plainly)
    yield Ratio(f"{title} to 2^20", seconds, ours, "the plain loop to 2^17", theirs, at_most=target)


def no_sparse_space(rig: Rig) -> Iterator[Figure]:
    game = "octal:0.007"
    request = f"value scan={PLAIN_HEAPS + 1} {game} {PLAIN_HEAPS}"
    values: list[str] = []

    def build() -> float:
        daemon = rig.daemon("workers = 1;")
        run = Server(daemon.socket).load([request])
        values[:] = (*map(str, values_upto(daemon, game, PLAIN_HEAPS - 1)), *run.lines)
        return run.seconds

    def build_plainly() -> float:
        run = run_tool("plain_mex", game, PLAIN_HEAPS + 1)
        expect(values, [*run.lines[:-1], f"ok {run.lines[-1]}"])
        return run.seconds

    ours, theirs = rig.by_turns(3, build, build_plainly)
    yield Ratio(f"`{request}`", seconds, ours, "the plain loop to 2^17", theirs, at_most=0.33)


def long_period(code: str, preperiod: int, period: int, rig: Rig) -> Iterator[Figure]:
    request = f"period scan=3e7 octal:{code}"
    run = Server(rig.daemon().socket).load([request])
    refused = run.lines[0].startswith(("err limit", "err timeout"))
    if not refused:
        expect(run.lines, [f"ok preperiod={preperiod} period={period}"])
    yield Bounded(f"`{request}`", seconds, None if refused else run.seconds, REQUEST_SECONDS)


def quotient(words: str, answer: str, target: float, rig: Rig) -> Iterator[Figure]:
    def compute() -> float:
        run = Server(rig.daemon("workers = 1;").socket).load([f"quotient brief=yes {words}"])
        expect(run.lines, [f"ok {answer}"])
        return run.seconds

    ours, theirs = rig.by_turns(
        3, compute, lambda: run_tool("plain_mex", "officers", PLAIN_HEAPS).seconds)
    yield Ratio(f"`quotient {words}`", seconds, ours, "the plain loop to 2^17", theirs,
                at_most=target)


ROWS: dict[str, Row] = {
    "table-officers": partial(beside_plain_loop, "officers", "Officers", 0.5),
    "table-grundy": partial(beside_plain_loop, "grundy", "Grundy's game", 1),
    "table-007": no_sparse_space,
    "period-376": partial(long_period, "0.376", 2268248, 4),
    "period-354": partial(long_period, "0.354", 10061916, 1180),
    "quotient-07": partial(quotient, "upto=33 dawson-kayles", "order=638 losing=109 upto=33", 0.72),
    "quotient-4107": partial(
        quotient, "octal:0.4107", "order=506 losing=58 preperiod=66 period=24", 1.6),
    "quotient-644": partial(
        quotient, "octal:0.644", "order=172 losing=7 preperiod=3256 period=442", 0.4),
}
