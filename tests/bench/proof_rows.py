"""Laws, found and proved from cold by one worker, beside a table that one would write in C."""

from collections.abc import Iterator
from functools import partial

from figures import Figure, Ratio, seconds
from rig import Rig, Row, Server, run_tool
from table_rows import PLAIN_HEAPS

HUGE = "10^1000"

# Each is a title, a position that is N, and the most that it may take beside the table.
QUICK = [
    ("nim with three heaps",
     "rule(a, b, c -> (i, b, c) for i in 0..a-1; (a, i, c) for i in 0..b-1;"
     f" (a, b, i) for i in 0..c-1) {HUGE} 1 2", 0.02),
    ("the candy game",
     "rule(a, b -> (i, p-i) for p in [a, b] for i in 1..p/2; [] if min(a, b) == 1)"
     f" {HUGE} {HUGE}", 0.05),
    ("Fibonacci nim", f"rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m)) {HUGE}", 0.05),
    ("Wythoff's game",
     "rule(a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b;"
     f" (a-k, b-k) for k in 1..min(a, b)) {HUGE} {HUGE}", 0.05),
    ("take 1 to 22 from one of two heaps",
     f"rule(a, b -> (a-k, b) for k in 1..22; (a, b-k) for k in 1..22) {HUGE} 0", 0.2),
]

LAWLESS = f"rule(n, m=n-1 -> (n-k, 3*k) for k in 1..min(n, m)) {HUGE}"


def classify(rig: Rig, position: str, reply: str) -> float:
    """The seconds that a new daemon takes."""
    run = Server(rig.daemon("workers = 1;").socket).load([f"classify {position}"])
    if not run.lines[0].startswith(reply):
        raise RuntimeError(f"{position} gave {run.lines[0]}")
    return run.seconds


def proofs(rig: Rig) -> Iterator[Figure]:
    *ours, theirs = rig.by_turns(
        3,
        *(partial(classify, rig, position, "ok N") for _, position, _ in QUICK),
        lambda: run_tool("plain_rules", "queen", 550).seconds,
    )
    for (title, _, most), taken in zip(QUICK, ours):
        yield Ratio(f"{title}, at 10^1000", seconds, taken, "Wythoff's table to 550 in C", theirs,
                    at_most=most)


def failure(rig: Rig) -> Iterator[Figure]:
    ours, theirs = rig.by_turns(
        1,
        partial(classify, rig, LAWLESS, "err limit"),
        lambda: run_tool("plain_mex", "officers", PLAIN_HEAPS).seconds,
    )
    yield Ratio("a hunt that finds no law", seconds, ours, "the plain loop to 2^17", theirs,
                at_most=0.5)


ROWS: dict[str, Row] = {"law-proofs": proofs, "law-failure": failure}
