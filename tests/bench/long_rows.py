"""Numbers of a million digits beside the cost of reading them, and ten million beside those."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import long_cases
from figures import Figure, Ratio, seconds, size
from harness import Daemon
from long_cases import Case
from rig import Rig, Row, Server, run_tool, status

MILLION = 10**6

Maker = Callable[[Random, int], Case]

WORKLOADS: dict[str, tuple[str, Maker, float]] = {
    "candy": ("`classify`, candy", long_cases.candy, 0.1),
    "bachet": ("`classify`, Bachet", long_cases.bachet, 0.1),
    "kayles": ("`classify`, Kayles", long_cases.kayles, 0.1),
    "opening": ("`classify`, a random Fibonacci opening", long_cases.opening, 0.1),
    "fibonacci": ("`classify`, a Fibonacci number", long_cases.fibonacci_number, 3),
    "wythoff": ("`classify`, a Wythoff pair", long_cases.wythoff_pair, 3),
    "limited": ("`classify fibonacci N/LIMIT`", long_cases.limited, 0.1),
    "move": ("`move fibonacci N`", long_cases.move, 0.15),
    "zeckendorf": ("`zeckendorf as=bits`", long_cases.expansion, 20),
}


def answer(daemon: Daemon, case: Case) -> float:
    """The seconds from the first byte sent to the last received."""
    run = Server(daemon.socket).load([str(case)])
    case.check(run.lines[0])
    return run.seconds


def beside_reading(workload: str, make: Maker, target: float, rig: Rig) -> Iterator[Figure]:
    daemon = rig.daemon()
    cases = [make(rig.random, MILLION) for _ in range(9)]
    asked, read = iter(cases), iter(cases)
    ours, theirs = rig.by_turns(
        len(cases),
        lambda: answer(daemon, next(asked)),
        lambda: run_tool("set_str", input=next(read).numbers.split("/")[0]).seconds,
    )
    workload += ", 1 million digits"
    yield Ratio(workload, seconds, ours, "`mpz_set_str`", theirs, at_most=target)


def first_move(rig: Rig) -> Iterator[Figure]:
    """The first request to a daemon makes the table of weights, in place of converting the heap."""
    case = long_cases.move(rig.random, MILLION)
    ours, theirs = rig.by_turns(
        5,
        lambda: answer(rig.daemon(), case),
        lambda: run_tool("set_str", input=case.numbers).seconds,
    )
    workload = "`move fibonacci N`, 1 million digits, a new daemon"
    yield Ratio(workload, seconds, ours, "`mpz_set_str`", theirs, at_most=3)


def scaling(workload: str, make: Maker, rig: Rig) -> Iterator[Figure]:
    """The memory is how far the first request raises a new daemon's peak."""
    peaks: dict[int, int] = {}

    def timer(digits: int) -> Callable[[], float]:
        daemon = rig.daemon()
        idle = status(daemon, "VmHWM")

        def seconds_taken() -> float:
            taken = answer(daemon, make(rig.random, digits))
            peaks.setdefault(digits, (status(daemon, "VmHWM") - idle) * 1024)
            return taken

        return seconds_taken

    large, small = rig.by_turns(3, timer(10 * MILLION), timer(MILLION))
    workload += ", 10 million digits"
    yield Ratio(workload, seconds, large, "1 million", small, at_most=25)
    yield Ratio("its memory", size, peaks[10 * MILLION], "1 million", peaks[MILLION], at_most=12)


ROWS: dict[str, Row] = {
    **{f"long-{name}": partial(beside_reading, *row) for name, row in WORKLOADS.items()},
    "long-first": first_move,
    **{f"scale-{name}": partial(scaling, *row[:2]) for name, row in WORKLOADS.items()},
}
