"""Rules, solved from cold by one worker, beside the tables that one would write in C."""

from collections.abc import Iterator
from functools import partial

from figures import Bounded, Figure, Ratio, seconds, size
from rig import Rig, Row, Server, expect, run_tool, status
from table_rows import PLAIN_HEAPS

SPLIT = "rule(n -> [i, n-3-i] for i in 0..(n-3)/2) 30000"
UNEVEN = "rule(n -> [i, n-i] for i in 1..n if 2*i < n and (n+i) % 5 != 0) 30000"
FILTERS = {
    "residue": ("k % 3 != 0", 20000),
    "bits": ("n & k == 0", 20000),
    "divides": ("n % k == 0 and k < n", 20000),
    "coprime": ("gcd(n, k) == 1", 5000),
    "mixed": ("(n*k + 1) % 7 < 3 or k % 10 == 0", 20000),
    "odious": ("popcount(k) % 2 == 1", 20000),
}
QUEEN = ("rule(a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b;"
         " (a-k, b-k) for k in 1..min(a, b)) 550 550")

HALVING = "value rule(n -> n-k for k in 1..n/2) 4000000"
CHAIN = "value rule(n -> n-1) 4000000"
DIVISORS = "count upto=10^6 rule(n -> n-d for d in divisors(n) if d < n)"
MASK = "value rule(n, used=0 -> (n-k, used + 2^k) for k in 1..20 if not used>>k & 1) 210"


def solve(rig: Rig, request: str, answer: str) -> tuple[float, int]:
    """The seconds that a new daemon takes, and the bytes by which its peak rises."""
    daemon = rig.daemon("workers = 1;")
    idle = status(daemon, "VmHWM")
    run = Server(daemon.socket).load([request])
    expect(run.lines, [f"ok {answer}"])
    return run.seconds, (status(daemon, "VmHWM") - idle) * 1024


def beside_hand(title: str, table: str, position: str, most: int, rig: Rig) -> Iterator[Figure]:
    by_hand = partial(run_tool, "plain_rules", table, position.split()[-1])
    value = by_hand().lines[0]
    ours, theirs = rig.by_turns(
        3, lambda: solve(rig, f"value {position}", value)[0], lambda: by_hand().seconds
    )
    yield Ratio(title, seconds, ours, "the table by hand in C", theirs, at_most=most)


def beside_filter(name: str, rig: Rig) -> Iterator[Figure]:
    test, last = FILTERS[name]
    position = f"rule(n -> n-k for k in 1..n if {test}) {last}"
    return beside_hand(f"take k if `{test}`, to {last:,}", name, position, 3, rig)


def beside_plain_loop(rig: Rig) -> Iterator[Figure]:
    """Halving gives an even heap the value n/2, and the odd heaps of the divisor game lose."""
    cases = [
        ("take at most half, to 4 million", HALVING, "2000000", 4_000_000, 8),
        ("take one, 4 million moves long", CHAIN, "0", 4_000_000, 8),
        ("take a divisor, `count upto=10^6`", DIVISORS, "500000", 0, 0),
        ("never the same take of 20 twice, 2^20 states", MASK, "0", 2**20, 64),
    ]
    peaks: dict[str, int] = {}

    def timer(request: str, answer: str) -> float:
        taken, peaks[request] = solve(rig, request, answer)
        return taken

    *ours, theirs = rig.by_turns(
        3,
        *(partial(timer, request, answer) for _, request, answer, _, _ in cases),
        lambda: run_tool("plain_mex", "officers", PLAIN_HEAPS).seconds,
    )
    for (title, request, _, states, most_bytes), taken in zip(cases, ours):
        yield Ratio(title, seconds, taken, "the plain loop to 2^17", theirs, at_most=1)
        if states:
            yield Bounded("its memory for each state", size, peaks[request] / states, most_bytes)


ROWS: dict[str, Row] = {
    "rule-split": partial(beside_hand, "take 3 and split, to 30,000", "split", SPLIT, 2),
    "rule-uneven": partial(beside_hand, "a split with a filter, to 30,000", "uneven", UNEVEN, 2),
    **{f"rule-{name}": partial(beside_filter, name) for name in FILTERS},
    "rule-queen": partial(beside_hand, "Wythoff's moves, piles of 550", "queen", QUEEN, 5),
    "rule-states": beside_plain_loop,
}
