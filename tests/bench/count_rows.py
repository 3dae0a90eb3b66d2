"""Counts of sums, over ranges that no table holds."""

from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from math import comb

from figures import Bounded, Figure, seconds
from rig import Rig, Row, Server, expect

PREPERIOD, PERIOD, MASKS = 71, 12, 16  # of Kayles
PRIME = 10**9 + 7


def parities(upto: int) -> Iterator[tuple[int, int]]:
    """For each mask, how many heaps of Kayles have an even and an odd number of its bits."""
    values = [0]
    heaps: Counter[int] = Counter()
    for heap in range(1, PREPERIOD + PERIOD):
        rests = [heap - take for take in (1, 2) if take <= heap]
        options = {values[i] ^ values[rest - i] for rest in rests for i in range(rest + 1)}
        values.append(min(set(range(MASKS)) - options))
        heaps[values[heap]] += 1 if heap < PREPERIOD else (upto - heap) // PERIOD + 1
    for mask in range(MASKS):
        odd = sum(count for value, count in heaps.items() if (value & mask).bit_count() % 2)
        yield upto - odd, odd


def multisets(kinds: int, size: int) -> int:
    return comb(kinds + size - 1, size) if size else 1


def unordered() -> int:
    terms = (
        (-1) ** size * multisets(odd, size) * multisets(even, 1000 - size)
        for even, odd in parities(10**7)
        for size in range(1001)
    )
    return sum(terms) // MASKS


def modular() -> int:
    total = sum(pow(even - odd, 10**12, PRIME) for even, odd in parities(10**6))
    return total * pow(MASKS, -1, PRIME) % PRIME


def timed(request: str, count: Callable[[], int], rig: Rig) -> Iterator[Figure]:
    run = Server(rig.daemon().socket).load([request])
    expect(run.lines, [f"ok {Decimal(count())}"])  # str() refuses an int this long
    yield Bounded(f"`{request}`", seconds, run.seconds, 1)


ROWS: dict[str, Row] = {
    "count-unordered": partial(timed, "count heaps=1000 ordered=no upto=10^7 kayles", unordered),
    "count-modular": partial(timed, "count heaps=10^12 mod=10^9+7 upto=10^6 kayles", modular),
}
