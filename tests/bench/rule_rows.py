"""Rules, solved from cold by one worker, beside the tables that one would write in C."""

from collections.abc import Callable, Iterator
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
    "rough": ("all((n+k) % p for p in [2, 3, 5])", 20000),
    "odious": ("popcount(k) % 2 == 1", 20000),
}
QUEEN = ("rule(a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b;"
         " (a-k, b-k) for k in 1..min(a, b)) 1000 1000")

FEW = "rule(n -> n-1; n-4; n-popcount(n) if n > 0) 100000000"
DIGITS = "rule(n -> n-d for d in digits(n) if d > 0) 20000000"
ENDS = ("rule(l, r -> (l+1, r) if l < r; (l, r-1) if l < r;"
        " (l+1, r-1) if r-l > 1 and l*r % 3) 0 8000")
SQUARES = "rule(n -> n-k*k for k in 1..n) 1000000"
THREE_PILES = (
    "total of=losing from=0 upto=1000 only(x <= y <= z) rule(x, y, z ->"
    " (x-k, y, z) for k in 1..x; (x, y-k, z) for k in 1..y; (x, y, z-k) for k in 1..z;"
    " (x-k, y-k, z) for k in 1..x; (x-k, y, z-k) for k in 1..x; (x, y-k, z-k) for k in 1..y;"
    " (x-k, y-k, z-k) for k in 1..x)"
)
CRAM_WIDTH = 6

# gcd(n, 1) is 1, but no law is proved of a rule with gcd, so these are searched.
HALVING = "value rule(n -> n-k for k in gcd(n, 1)..n/2) 4000000"
CHAIN = "value rule(n -> n - gcd(n, 1)) 4000000"
DIVISORS = "count upto=10^6 rule(n -> n-d for d in divisors(n) if d < n)"
MASK = "value rule(n, used=0 -> (n-k, used + 2^k) for k in 1..20 if not used>>k & 1) 210"


def solve(rig: Rig, request: str, answer: str) -> tuple[float, int]:
    """The seconds that a new daemon takes, and the bytes by which its peak rises."""
    daemon = rig.daemon("workers = 1;")
    idle = status(daemon, "VmHWM")
    run = Server(daemon.socket).load([request])
    expect(run.lines, [f"ok {answer}"])
    return run.seconds, (status(daemon, "VmHWM") - idle) * 1024


def beside_hand(title: str, table: str, position: str, most: float, rig: Rig) -> Iterator[Figure]:
    by_hand = partial(run_tool, "plain_rules", table, position.split()[-1])
    value = by_hand().lines[0]
    ours, theirs = rig.by_turns(
        3, lambda: solve(rig, f"value {position}", value)[0], lambda: by_hand().seconds
    )
    yield Ratio(title, seconds, ours, "the table by hand in C", theirs, at_most=most)


def beside_tool(title: str, ours: Callable[[], float], tool: tuple[str, int], most: float,
                rig: Rig) -> Iterator[Figure]:
    times = rig.by_turns(3, ours, lambda: run_tool("plain_rules", *tool).seconds)
    yield Ratio(title, seconds, times[0], "the search by hand in C", times[1], at_most=most)


def outcome_by_hand(table: str, last: int) -> str:
    return "PN"[int(run_tool("plain_rules", table, last).lines[0])]


def beside_masks(rig: Rig) -> Iterator[Figure]:
    """Cram: a state has a bit for each free square, and a move covers two that touch."""
    squares = 4 * CRAM_WIDTH
    across = [3 << i for i in range(squares) if (i + 1) % CRAM_WIDTH]
    down = [(1 + (1 << CRAM_WIDTH)) << i for i in range(squares - CRAM_WIDTH)]
    request = f"classify rule(m -> m-d for d in {across + down} if m & d == d) {2**squares - 1}"
    outcome = outcome_by_hand("cram", squares)
    return beside_tool("who wins at Cram on 4 by 6", lambda: solve(rig, request, outcome)[0],
                       ("cram", squares), 3, rig)


def beside_unused(rig: Rig) -> Iterator[Figure]:
    """The C knows that the takes fix the heap, so its array has only those as its index."""
    request = "classify rule(n, used=0 -> (n-k, used | 1<<k) for k in 1..22 if not used>>k & 1) 150"
    outcome = outcome_by_hand("unused", 150)
    return beside_tool("who wins if no take of 22 may be repeated",
                       lambda: solve(rig, request, outcome)[0], ("unused", 150), 3, rig)


def beside_misere(rig: Rig) -> Iterator[Figure]:
    heaps = range(100_000, 99_800, -1)
    requests = [f"classify misere rule(n -> n-d for d in divisors(n)) {heap}" for heap in heaps]
    first = "ok " + outcome_by_hand("misere", heaps[0])

    def ours() -> float:
        run = Server(rig.daemon("workers = 1;").socket).load(requests)
        expect(run.lines[:1], [first])
        return run.seconds

    return beside_tool("200 heaps near 10^5 in misere play, take a divisor", ours,
                       ("misere", heaps[0]), 3, rig)


def beside_three_piles(rig: Rig) -> Iterator[Figure]:
    total = run_tool("plain_rules", "three-piles", 1000).lines[0]
    return beside_tool("Project Euler 260", lambda: solve(rig, THREE_PILES, total)[0],
                       ("three-piles", 1000), 10, rig)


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
    "rule-queen": partial(beside_hand, "Wythoff's moves, piles of 1,000", "queen", QUEEN, 0.5),
    "rule-few": partial(beside_hand, "three moves a state, to 10^8", "few", FEW, 3),
    "rule-digits": partial(beside_hand, "take a digit, to 20 million", "digits", DIGITS, 3),
    "rule-ends": partial(beside_hand, "shorten a row of 8,000 at its ends", "ends", ENDS, 3),
    "rule-squares": partial(beside_hand, "take a square, to 10^6", "squares", SQUARES, 1),
    "rule-masks": beside_masks,
    "rule-unused": beside_unused,
    "rule-misere": beside_misere,
    "rule-three-piles": beside_three_piles,
    "rule-states": beside_plain_loop,
}
